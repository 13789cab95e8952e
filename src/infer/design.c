#include "infer/design.h"

/* A cohort gets the first kind that suits it. One of them must suit any that cohort_new makes. */
static const DesignKind *const kinds[] = { &slope_design, &one_group_design, &two_groups_design,
                                           &several_groups_design };

Design design_of(const Cohort *cohort)
{
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
        if (kinds[k]->suits(cohort))
            return (Design){ kinds[k], cohort->group_count, cohort->groups };
    g_assert_not_reached();
}
