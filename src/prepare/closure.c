#include "prepare/closure.h"

#include <math.h>

/* People are numbered from 0, and a cohort without them has a unit for each sample. */
static size_t count_units(const Cohort *cohort)
{
    size_t count = 0;
    for (size_t i = 0; i < cohort->scope->samples->len; i++)
        count = MAX(count, (cohort->people ? cohort->people[i] : i) + 1);
    return count;
}

/* A bias is harmless while it is small beside a correlation's standard error, 1/√n. */
bool closure_prevents_tests(const Cohort *cohort)
{
    return cohort->group_count == 1 && cohort->closure * sqrt((double)count_units(cohort)) > 0.25;
}

/* That bias is already the worst pair's, in units of what is harmless. */
bool components_prevent_tests(const Cohort *cohort)
{
    return cohort->components && cohort->component_bias * sqrt((double)count_units(cohort)) > 1;
}
