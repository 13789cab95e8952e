#include "topic/edges/group_edges.h"

#include "topic/pair/pair.h"
#include "words/wording.h"

static const char moral[] = "That is no evidence that the groups differ.";

static void report_test(const Test *test, size_t from, size_t to, double level, EdgeReport *out)
{
    const Edge edge = source_edge(&test->source, from, to);
    out->uncertainty = test_uncertainty(test, &edge, test_coverage(test, level));
}

static void test_residuals(const Analysis *analysis, size_t group, const Residuals *pair,
                           EdgeReport *out)
{
    const AnalysisSettings *settings = &analysis->settings;
    EstimatorOptions recipe = settings_recipe(settings);
    recipe.for_contrast = false;
    recipe.noise = analysis->network->test->groups[group]->noise;
    g_autoptr(Test) test = network_test(design_part(design_of(pair->cohort), group),
                                        settings->measure, &recipe, pair, true, NULL);
    if (test)
        report_test(test, 0, 1, settings->level, out);
}

static void test_marginal(const Analysis *analysis, size_t part, const size_t *ends,
                          EdgeReport *out)
{
    const Residuals *group = &analysis->fit->groups[part];
    g_autoptr(GArray) none = indices_new();
    g_autoptr(gsl_matrix) values = pair_residuals(group, ends[0], ends[1], none, NULL);
    Residuals pair = *group;
    pair.features = ends;
    pair.values = values;
    if (values)
        test_residuals(analysis, part, &pair, out);
}

/* A graphical edge depends on all the features, so it comes from the network's own estimator. */
static void test_graphical(const Analysis *analysis, size_t group, const size_t *ends,
                           EdgeReport *out)
{
    const Test test = test_of_part(analysis->network->test, group);
    report_test(&test, ends[0], ends[1], analysis->settings.level, out);
}

static EdgeReport report_group(const Analysis *analysis, const Edge *edge, size_t group)
{
    const size_t ends[] = { edge->from, edge->to };
    EdgeReport report = pair_no_report();
    report.edge = (Edge){ edge->from, edge->to, .estimate = edge->part[group] };
    if (!test_has_p(analysis->network->test) || isnan(report.edge.estimate))
        return report;
    if (analysis->settings.measure->is_graphical)
        test_graphical(analysis, group, ends, &report);
    else
        test_marginal(analysis, group, ends, &report);
    return report;
}

GroupEdges group_edges(const Analysis *analysis, const Edge *edge)
{
    GroupEdges edges = { .parts = design_of(analysis->cohort).parts,
                         .contrast = analysis_report(analysis, NULL, edge) };
    for (size_t g = 0; g < edges.parts; g++)
        edges.groups[g] = report_group(analysis, edge, g);
    return edges;
}

/* The least p-value among the other groups; NaN if any of them has none. */
static double least_other_p(const GroupEdges *edges, size_t group)
{
    double least = INFINITY;
    for (size_t g = 0; g < edges->parts; g++) {
        const double p = edges->groups[g].uncertainty.p;
        if (g != group && (p < least || isnan(p)))
            least = p;
    }
    return least;
}

size_t group_edges_lone(const Analysis *analysis, const GroupEdges *edges)
{
    const double alpha = 1 - analysis->settings.level;
    for (size_t g = 0; g < edges->parts; g++)
        if (edges->groups[g].uncertainty.p < alpha && least_other_p(edges, g) >= alpha &&
            edges->contrast.uncertainty.p >= alpha)
            return g;
    return NOT_FOUND;
}

char *group_edges_caution(const Analysis *analysis, const GroupEdges *edges)
{
    const size_t lone = group_edges_lone(analysis, edges);
    if (lone == NOT_FOUND)
        return NULL;
    g_autofree char *name = wording_edge(analysis->cohort, &edges->contrast.edge);
    g_autofree char *group = wording_group(analysis->cohort, lone);
    return g_strdup_printf(
        LONE_MARK " %s is significant in %s only (p %s against %s), but the %s is not "
                  "(p %s). %s",
        name, group, text_probability(edges->groups[lone].uncertainty.p).text,
        text_probability(least_other_p(edges, lone)).text, design_words(analysis->cohort)->estimate,
        text_probability(edges->contrast.uncertainty.p).text, moral);
}

char *group_edges_general_caution(const Analysis *analysis)
{
    return g_strdup_printf(LONE_MARK " marks an edge that is significant (p < %.10g) in one group "
                                     "only, while the %s is not. %s",
                           1 - analysis->settings.level, design_words(analysis->cohort)->estimate,
                           moral);
}
