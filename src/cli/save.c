/* corrlens save */
#include "cli/verbs.h"

bool verb_save(const Request *request G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
