/* corrlens lesson */
#include "cli/verbs.h"

bool verb_lesson(char *const *arguments G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
