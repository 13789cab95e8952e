/* The lasso step of the debiased edges: which features each is regressed on. infer/debiased.h does
 * the rest.
 *
 * A lasso in a small group misses neighbours that it finds in a large one, and a contrast would
 * take that for a difference. So both groups get the same neighbours: those of a lasso on the two
 * together, and those of each group's own, whose lambda is larger as its noise is. */
#include "penalty/dense.h"
#include "penalty/graph.h"

#include <math.h>

/* The automatic lambda, √(2 log p / n), is about the largest correlation that noise gives a
 * feature.
 */
static Tuning resolve(const Sample *sample, const Tuning *tuning)
{
    Tuning resolved = *tuning;
    resolved.and_rule = false;
    if (tuning->rule == LAMBDA_AUTO) {
        resolved.rule = LAMBDA_GIVEN;
        resolved.lambda = sqrt(2 * log((double)sample->unit->size1) / (double)sample_df(sample));
    }
    return resolved;
}

static Graph *fit(const Sample *sample, const Tuning *tuning, const Graph *warm, Progress *progress,
                  Error *err)
{
    const Tuning resolved = resolve(sample, tuning);
    Graph *graph = nodewise_penalty.fit(sample, &resolved, warm, progress, err);
    if (graph) {
        graph->rule = tuning->rule;
        /* They speak of the lasso's edges, which are not the result. */
        g_ptr_array_set_size(graph->notes, 0);
    }
    return graph;
}

static LambdaPath *trace(const Sample *sample, const Tuning *tuning, Progress *progress, Error *err)
{
    const Tuning resolved = resolve(sample, tuning);
    return nodewise_penalty.path(sample, &resolved, progress, err);
}

static double share_of(const Sample *both, size_t group)
{
    return (double)sample_df(&both[group]) / (double)(sample_df(&both[0]) + sample_df(&both[1]));
}

/* The samples side by side, so that their correlation matrix is the groups' weighted mean. */
static gsl_matrix *pool(const Sample *both, Error *err)
{
    const size_t p = both[0].unit->size1;
    gsl_matrix *unit = matrix_new(p, both[0].unit->size2 + both[1].unit->size2, err);
    for (size_t g = 0; unit && g < 2; g++) {
        gsl_matrix_view part =
            gsl_matrix_submatrix(unit, 0, g * both[0].unit->size2, p, both[g].unit->size2);
        gsl_matrix_memcpy(&part.matrix, both[g].unit);
        gsl_matrix_scale(&part.matrix, sqrt(share_of(both, g)));
    }
    return unit;
}

static bool add_own_terms(Graph *graph, const Sample *both, size_t group, Progress *progress,
                          Error *err)
{
    const Tuning tuning = { .rule = LAMBDA_GIVEN,
                            .lambda = graph->lambda / sqrt(share_of(both, group)) };
    g_autoptr(Graph) own = fit(&both[group], &tuning, NULL, progress, err);
    for (size_t j = 0; own && j < graph->features; j++)
        regression_unite(&graph->regressions[j], &own->regressions[j]);
    return own != NULL;
}

static Graph *fit_both(const Sample *both, const Tuning *tuning, const Graph *warm,
                       Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) unit = pool(both, err);
    if (!unit)
        return NULL;
    g_autoptr(Graph) graph =
        fit(&(Sample){ unit, both[0].spent + both[1].spent, NULL }, tuning, warm, progress, err);
    if (!graph || !add_own_terms(graph, both, 0, progress, err) ||
        !add_own_terms(graph, both, 1, progress, err))
        return NULL;
    return g_steal_pointer(&graph);
}

static LambdaPath *trace_both(const Sample *both, const Tuning *tuning, Progress *progress,
                              Error *err)
{
    g_autoptr(gsl_matrix) unit = pool(both, err);
    return unit ? trace(&(Sample){ unit, both[0].spent + both[1].spent, NULL }, tuning, progress,
                        err)
                : NULL;
}

static double memory(size_t features, size_t samples)
{
    return nodewise_penalty.memory(features, samples) + 6 * dense_bytes(features, samples);
}

const Penalty debiased_penalty = {
    .name = "debiased",
    .noun = "a nodewise lasso, debiased by refitting the selected neighbours",
    .means = "a nodewise lasso with its bias removed, so it has p-values; assumes few true edges",
    .has_test = true,
    .most_features = 15000,
    .memory = memory,
    .fit = fit,
    .path = trace,
    .fit_both = fit_both,
    .path_both = trace_both,
};
