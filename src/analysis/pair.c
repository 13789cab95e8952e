#include "analysis/pair.h"

#include <string.h>

enum { MOST_NEIGHBOURS = 50 };

bool pair_has_residuals(const Analysis *analysis)
{
    return analysis->fit->groups[0].adjusted || analysis->settings.measure->is_graphical;
}

EdgeReport pair_no_report(void)
{
    return (EdgeReport){ .edge = { .estimate = NAN, .part = { NAN, NAN } },
                         .uncertainty = { NAN, NAN, NAN, NAN, NAN },
                         .p_adjusted = NAN,
                         .kept = NAN,
                         .weight = NAN,
                         .frequency = NAN,
                         .p_equivalent = NAN,
                         .samples = NAN,
                         .truth = NAN };
}

EdgeReport pair_report(const Test *test, size_t from, size_t to, double level, size_t samples)
{
    EdgeReport report = pair_no_report();
    report.edge = source_edge(&test->source, from, to);
    report.uncertainty = test_uncertainty(test, &report.edge, test_coverage(test, level));
    report.samples = test->is_pairwise ? report.edge.samples : (double)samples;
    return report;
}

bool pair_marginal(const Analysis *analysis, size_t from, size_t to, EdgeReport *out, Error *err)
{
    const Settings *settings = &analysis->settings;
    const Cohort *cohort = analysis->cohort;
    const Measure *measure = settings->measure->is_graphical ? &pearson_measure : settings->measure;
    const Recipe recipe = settings_recipe(settings);
    const size_t features[] = { from, to };
    Residuals groups[MOST_GROUPS] = { 0 };
    bool ok = true;
    for (size_t g = 0; ok && g < cohort->group_count; g++)
        ok = residuals_centred(cohort, features, 2, analysis->fit->groups[g].members, &groups[g],
                               err);
    const bool testable = !(measure->depends_on_n && recipe.for_contrast);
    g_autoptr(Test) test =
        ok ? network_test_groups(measure, &recipe, groups, cohort->group_count, testable, err)
           : NULL;
    if (test) {
        g_autoptr(Truth) truth = truth_new(settings, cohort, measure, false);
        *out = pair_report(test, 0, 1, settings->level, fit_samples(analysis->fit));
        out->truth = truth_edge(truth, from, to);
        out->edge.from = (uint32_t)from;
        out->edge.to = (uint32_t)to;
    }
    for (size_t g = 0; g < MOST_GROUPS; g++)
        residuals_clear(&groups[g]);
    return test != NULL;
}

GArray *pair_neighbours(const Analysis *analysis, size_t from, size_t to)
{
    GArray *neighbours = indices_new();
    const size_t p = cohort_features(analysis->cohort);
    size_t most = analysis->settings.measure->is_graphical ? MOST_NEIGHBOURS : 0;
    for (size_t g = 0; g < analysis->cohort->group_count; g++)
        most = MIN(most, analysis->fit->groups[g].members->len / 2);
    const bool all = p - 2 <= most;
    for (size_t f = 0; all && f < p; f++)
        if (f != from && f != to)
            g_array_append_val(neighbours, f);
    g_autofree bool *taken = NEW(bool, p);
    taken[from] = taken[to] = true;
    const EdgeList *held = &analysis->network->strongest;
    for (size_t e = 0; !all && e < held->count && neighbours->len < most / 2; e++) {
        const Edge *edge = &held->edges[e];
        const bool starts = edge->from == from || edge->from == to;
        const size_t other = starts ? edge->to : edge->from;
        if ((starts || edge->to == from || edge->to == to) && !taken[other] &&
            edge->estimate != 0) {
            taken[other] = true;
            g_array_append_val(neighbours, other);
        }
    }
    return neighbours;
}

gsl_matrix *pair_residuals(const Residuals *group, size_t from, size_t to, const GArray *neighbours,
                           Error *err)
{
    const size_t m = group->values->size2;
    g_autoptr(Design) design = design_of_rows(group->values, neighbours, err);
    gsl_matrix *pair = design ? matrix_new(2, m, err) : NULL;
    for (size_t end = 0; pair && end < 2; end++) {
        memcpy(matrix_row(pair, end), matrix_row(group->values, end ? to : from),
               m * sizeof(double));
        if (neighbours->len > 0)
            design_remove(design, matrix_row(pair, end));
    }
    return pair;
}
