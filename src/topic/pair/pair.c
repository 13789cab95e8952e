#include "topic/pair/pair.h"

#include "words/wording.h"

#include <string.h>

enum { MOST_NEIGHBOURS = 50 };

bool pair_has_residuals(const Analysis *analysis)
{
    return analysis->fit->groups[0].adjusted || analysis->settings.measure->is_graphical;
}

EdgeReport pair_no_report(void)
{
    EdgeReport report = { .edge.estimate = NAN,
                          .uncertainty = { NAN, NAN, NAN, NAN, NAN },
                          .p_adjusted = NAN,
                          .kept = NAN,
                          .weight = NAN,
                          .frequency = NAN,
                          .p_equivalent = NAN,
                          .samples = NAN,
                          .truth = NAN };
    for (size_t g = 0; g < MOST_GROUPS; g++)
        report.edge.part[g] = NAN;
    return report;
}

EdgeReport pair_report(const Test *test, size_t from, size_t to, double level, size_t samples)
{
    EdgeReport report = pair_no_report();
    report.edge = source_edge(&test->source, from, to);
    report.uncertainty = test_uncertainty(test, &report.edge, test_coverage(test, level));
    report.samples = test->is_pairwise ? report.edge.samples : (double)samples;
    return report;
}

EdgeReport pair_present(const Analysis *analysis, const Edge *edge)
{
    if (analysis->verdict)
        return analysis_report(analysis, NULL, edge);
    EdgeReport report = pair_report(analysis->network->test, edge->from, edge->to,
                                    analysis->settings.level, fit_samples(analysis->fit));
    report.truth = truth_edge(analysis->truth, edge->from, edge->to);
    return report;
}

bool pair_marginal(const Analysis *analysis, size_t from, size_t to, EdgeReport *out, Error *err)
{
    const AnalysisSettings *settings = &analysis->settings;
    const Cohort *cohort = analysis->cohort;
    const Measure *measure = measure_marginal(settings->measure);
    const EstimatorOptions recipe = settings_recipe(settings);
    const size_t features[] = { from, to };
    Residuals groups[MOST_GROUPS] = { 0 };
    bool ok = true;
    for (size_t g = 0; ok && g < cohort->group_count; g++)
        ok = residuals_centred(cohort, features, 2, analysis->fit->groups[g].members, &groups[g],
                               err);
    const bool testable = !(measure->depends_on_n && recipe.for_contrast);
    g_autoptr(Test) test =
        ok ? network_test(design_of(cohort), measure, &recipe, groups, testable, err) : NULL;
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

static void add_strongest(GArray *neighbours, const Analysis *analysis, const Edge *own,
                          size_t most)
{
    g_autofree bool *taken = NEW(bool, cohort_features(analysis->cohort));
    taken[own->from] = taken[own->to] = true;
    /* A neighbour may come by either end, and the edge itself may be among them. */
    const Selection selection = { .ranking = BY_KEY, .most = 2 * most + 1, .touching = taken };
    EdgeList list = { 0 };
    analysis_select(analysis, &selection, &list, NULL, NULL);
    for (size_t e = 0; e < list.count && neighbours->len < most; e++) {
        const Edge *edge = &list.edges[e];
        const size_t other =
            edge->from == own->from || edge->from == own->to ? edge->to : edge->from;
        if (!taken[other] && edge->estimate != 0) {
            taken[other] = true;
            g_array_append_val(neighbours, other);
        }
    }
    g_free(list.edges);
}

GArray *pair_neighbours(const Analysis *analysis, const Edge *edge)
{
    GArray *neighbours = indices_new();
    const size_t p = cohort_features(analysis->cohort);
    size_t most = analysis->settings.measure->is_graphical ? MOST_NEIGHBOURS : 0;
    for (size_t g = 0; g < analysis->cohort->group_count; g++)
        most = MIN(most, analysis->fit->groups[g].members->len / 2);
    const bool all = p - 2 <= most;
    for (size_t f = 0; all && f < p; f++)
        if (f != edge->from && f != edge->to)
            g_array_append_val(neighbours, f);
    if (!all && most > 1)
        add_strongest(neighbours, analysis, edge, most / 2);
    return neighbours;
}

gsl_matrix *pair_residuals(const Residuals *group, size_t from, size_t to, const GArray *neighbours,
                           Error *err)
{
    const size_t m = group->values->size2;
    g_autoptr(ModelMatrix) model = model_matrix_of_rows(group->values, neighbours, err);
    gsl_matrix *pair = model ? matrix_new(2, m, err) : NULL;
    for (size_t end = 0; pair && end < 2; end++) {
        memcpy(matrix_row(pair, end), matrix_row(group->values, end ? to : from),
               m * sizeof(double));
        if (neighbours->len > 0)
            model_matrix_remove(model, matrix_row(pair, end));
    }
    return pair;
}

GArray *pair_samples(const Fit *fit, size_t from, size_t to)
{
    const Cohort *cohort = fit->cohort;
    g_autofree bool *fitted = NEW(bool, cohort->values->size2);
    for (size_t g = 0; g < cohort->group_count; g++) {
        const Residuals *group = &fit->groups[g];
        /* A feature's own fit may drop a sample that has a value. */
        for (size_t m = 0; m < group->members->len; m++)
            fitted[indices_at(group->members, m)] =
                !group->own_fits ||
                !isunordered(matrix_row(group->values, from)[m], matrix_row(group->values, to)[m]);
    }
    GArray *samples = indices_new();
    for (size_t i = 0; i < cohort->values->size2; i++)
        if (fitted[i] && !isnan(matrix_row(cohort->values, from)[i]) &&
            !isnan(matrix_row(cohort->values, to)[i]))
            g_array_append_val(samples, i);
    return samples;
}

gsl_matrix *pair_points_given(const Analysis *analysis, const Edge *edge, const GArray *neighbours,
                              Error *err)
{
    const Cohort *cohort = analysis->cohort;

    g_autoptr(gsl_matrix) points = matrix_new(2, cohort->values->size2, err);
    if (points)
        gsl_matrix_set_all(points, NAN);
    for (size_t g = 0; points && g < cohort->group_count; g++) {
        const Residuals *group = &analysis->fit->groups[g];
        g_autoptr(gsl_matrix) left =
            neighbours ? pair_residuals(group, edge->from, edge->to, neighbours, err) : NULL;
        if (neighbours && !left)
            return NULL;
        for (size_t end = 0; end < 2; end++) {
            const double *raw = matrix_row(cohort->values, end ? edge->to : edge->from);
            for (size_t m = 0; m < group->members->len; m++) {
                const size_t i = indices_at(group->members, m);
                matrix_row(points, end)[i] = left ? matrix_row(left, end)[m] : raw[i];
            }
        }
    }
    return g_steal_pointer(&points);
}

gsl_matrix *pair_points(const Analysis *analysis, const Edge *edge, bool residual, Error *err)
{
    g_autoptr(GArray) neighbours = residual ? pair_neighbours(analysis, edge) : NULL;
    return pair_points_given(analysis, edge, neighbours, err);
}

char *pair_suffix(const Analysis *analysis, size_t neighbours)
{
    if (!analysis->settings.measure->is_graphical)
        return g_strdup(analysis_removal(analysis) == REMOVES_CONSTANT ? " centred" : " residual");
    if (neighbours + 2 == cohort_features(analysis->cohort))
        return g_strdup(" given the rest");
    return g_strdup_printf(" given %zu neighbour%s", neighbours, text_plural(neighbours));
}

bool pair_may_explain(const Cohort *cohort, size_t variable)
{
    if (cohort->dataset->variables[variable].fault || variable == cohort->scope->group ||
        variable == cohort->scope->cluster)
        return false;
    double least = NAN;
    double most = NAN;
    for (size_t i = 0; i < cohort->scope->samples->len && !(least < most); i++) {
        least = fmin(least, cohort_covariate(cohort, variable, i));
        most = fmax(most, cohort_covariate(cohort, variable, i));
    }
    return least < most;
}

bool pair_check_defined(const Analysis *analysis, const Edge *edge, Error *err)
{
    g_autofree char *name = wording_edge(analysis->cohort, edge);
    return !isnan(edge->estimate) ||
           fail(err, "%s is undefined here, so nothing can move it; the notes on the data say why",
                name);
}
