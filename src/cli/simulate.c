/* corrlens simulate */
#include "cli/verbs.h"

bool verb_simulate(const Request *request G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
