/* corrlens pair */
#include "cli/verbs.h"

bool verb_pair(const Request *request G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
