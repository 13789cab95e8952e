/* The lasso step of the debiased edges: which features each is regressed on. infer/debiased.h does
 * the rest.
 *
 * A lasso in a small group misses neighbours that it finds in a large one, and a contrast would
 * take that for a difference. So both groups get the same neighbours: those of a lasso on the two
 * together, and those of each group's own, whose lambda is larger as its noise is. */
#include "penalty/dense.h"
#include "penalty/graph.h"

#include <math.h>

/* The automatic lambda, √(2 log p / n), is about a feature's largest correlation by chance. */
static Tuning resolve(const GroupData *data, const Tuning *tuning)
{
    Tuning resolved = *tuning;
    resolved.and_rule = false;
    if (tuning->rule == LAMBDA_AUTO) {
        resolved.rule = LAMBDA_GIVEN;
        resolved.lambda = sqrt(2 * log((double)data->unit->size1) / (double)group_data_df(data));
    }
    return resolved;
}

static Graph *fit(const GroupData *data, const Tuning *tuning, const Graph *warm,
                  Progress *progress, Error *err)
{
    const Tuning resolved = resolve(data, tuning);
    Graph *graph = nodewise_penalty.fit(data, &resolved, warm, progress, err);
    if (graph) {
        graph->rule = tuning->rule;
        /* Those notes are about the lasso's own edges, which are not the ones reported. */
        g_ptr_array_set_size(graph->notes, 0);
    }
    return graph;
}

static LambdaPath *trace(const GroupData *data, const Tuning *tuning, Progress *progress,
                         Error *err)
{
    const Tuning resolved = resolve(data, tuning);
    return nodewise_penalty.path(data, &resolved, progress, err);
}

static double share_of(const GroupData *both, size_t group)
{
    return (double)group_data_df(&both[group]) /
           (double)(group_data_df(&both[0]) + group_data_df(&both[1]));
}

/* The groups' samples side by side, scaled so that their correlation matrix is the weighted mean of
 * the groups' own. */
static gsl_matrix *pool(const GroupData *both, Error *err)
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

static bool add_own_terms(Graph *graph, const GroupData *both, size_t group, Progress *progress,
                          Error *err)
{
    const Tuning tuning = { .rule = LAMBDA_GIVEN,
                            .lambda = graph->lambda / sqrt(share_of(both, group)) };
    g_autoptr(Graph) own = fit(&both[group], &tuning, NULL, progress, err);
    for (size_t j = 0; own && j < graph->features; j++)
        regression_unite(&graph->regressions[j], &own->regressions[j]);
    return own != NULL;
}

static Graph *fit_both(const GroupData *both, const Tuning *tuning, const Graph *warm,
                       Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) unit = pool(both, err);
    if (!unit)
        return NULL;
    g_autoptr(Graph) graph =
        fit(&(GroupData){ unit, both[0].spent + both[1].spent, NULL }, tuning, warm, progress, err);
    if (!graph || !add_own_terms(graph, both, 0, progress, err) ||
        !add_own_terms(graph, both, 1, progress, err))
        return NULL;
    return g_steal_pointer(&graph);
}

static LambdaPath *trace_both(const GroupData *both, const Tuning *tuning, Progress *progress,
                              Error *err)
{
    g_autoptr(gsl_matrix) unit = pool(both, err);
    return unit ? trace(&(GroupData){ unit, both[0].spent + both[1].spent, NULL }, tuning, progress,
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
