/* corrlens compare */
#include "cli/verbs.h"

bool verb_compare(const Request *request G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
