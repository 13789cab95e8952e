#include "analysis/pair.h"

#include "infer/tail.h"

bool pair_marginal(const Analysis *analysis, size_t from, size_t to, EdgeReport *out, Error *err)
{
    const Settings *settings = &analysis->settings;
    const Cohort *cohort = analysis->cohort;
    const size_t features[] = { from, to };
    Residuals groups[MOST_GROUPS] = { 0 };
    bool ok = true;
    for (size_t g = 0; ok && g < cohort->group_count; g++)
        ok = residuals_centred(cohort, features, 2, analysis->fit->groups[g].members, &groups[g],
                               err);
    g_autoptr(Test) test =
        ok ? test_new(settings->measure, settings->inference, groups, cohort->group_count, err)
           : NULL;
    if (test) {
        g_autoptr(Truth) truth = truth_new(settings, cohort, false);
        const double quantile = tail_quantile(settings->level, test->interval_df);
        *out = (EdgeReport){ .edge = source_edge(&test->source, 0, 1),
                             .p_adjusted = NAN,
                             .kept = NAN,
                             .truth = truth_edge(truth, settings->measure, from, to) };
        out->uncertainty = test_uncertainty(test, &out->edge, quantile);
        out->edge.from = (uint32_t)from;
        out->edge.to = (uint32_t)to;
    }
    for (size_t g = 0; g < MOST_GROUPS; g++)
        residuals_clear(&groups[g]);
    return test != NULL;
}
