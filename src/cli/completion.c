/* corrlens completion */
#include "cli/verbs.h"

bool verb_completion(char *const *arguments G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
