/* corrlens report */
#include "cli/verbs.h"

bool verb_report(const Request *request G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
