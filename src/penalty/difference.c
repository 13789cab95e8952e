/* The difference of two precision matrices, estimated without either (Yuan et al. 2017). Only
 * the difference need be sparse. */
#include "base/numeric.h"
#include "base/tail.h"
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/dtrace.h"
#include "penalty/lambda_path.h"
#include "penalty/method.h"

#include <math.h>

/* How many edges noise alone may be expected to give at the automatic lambda. */
static const double false_edges = 0.1;

const char difference_needs_groups[] =
    "--penalty difference estimates how two groups differ, and neither's own network; choose a "
    "--group, or --penalty glasso";

/* The variance of a correlation between unrelated features. */
static double noise_variance(const GroupData *data)
{
    return dense_inflation(data->unit) / (double)group_data_df(data);
}

/* An entry leaves zero once the groups' correlations differ by lambda. */
static double lambda_of(const GroupData *both, const Tuning *tuning)
{
    if (tuning->rule == LAMBDA_GIVEN)
        return tuning->lambda;
    const double level = 1 - false_edges / (double)dense_triangle(both[0].unit->size1);
    return tail_quantile(level, INFINITY) *
           sqrt(noise_variance(&both[0]) + noise_variance(&both[1]));
}

static Dtrace *prepare(const GroupData *both, const Tuning *tuning, Progress *progress, Error *err)
{
    if (tuning->rule != LAMBDA_AUTO && tuning->rule != LAMBDA_GIVEN) {
        fail_usage(err, "--penalty difference takes --lambda auto or a number");
        return NULL;
    }
    progress_begin(progress, "estimating the difference", 0);
    return method_check_tuning(tuning, err) ? dtrace_new(both, progress, err) : NULL;
}

static Graph *fit_both(const GroupData *both, const Tuning *tuning, const Graph *warm G_GNUC_UNUSED,
                       Progress *progress, Error *err)
{
    g_autoptr(Dtrace) dtrace = prepare(both, tuning, progress, err);
    Graph *graph = dtrace ? dtrace_solve(dtrace, lambda_of(both, tuning), err) : NULL;
    if (!graph)
        return NULL;
    graph->rule = tuning->rule;
    dtrace_note_copies(dtrace, graph);
    if (graph->edges == 0)
        method_note_empty(graph, dtrace_first_lambda(dtrace));
    else
        strings_add(graph->notes, "A precision entry has the opposite sign to its partial "
                                  "correlation, so a positive difference is a fall in that.");
    return graph;
}

/* The path ends early where there is no estimate. */
static LambdaPath *trace_both(const GroupData *both, const Tuning *tuning, Progress *progress,
                              Error *err)
{
    g_autoptr(Dtrace) dtrace = prepare(both, tuning, progress, err);
    if (!dtrace)
        return NULL;
    const LambdaGrid grid = lambda_grid_past(
        at_least(dtrace_first_lambda(dtrace), LAMBDA_GRID_LEAST_FIRST), lambda_of(both, tuning));
    g_autoptr(LambdaPath) path = lambda_path_new(&grid, "edges");
    progress_begin(progress, "following lambda", grid.count);
    for (size_t step = 0; step < grid.count; step++) {
        g_autoptr(Graph) graph = dtrace_solve(dtrace, lambda_grid_at(&grid, step), err);
        if (!graph && step > 0 && !progress_cancelled(progress))
            break;
        if (!graph || !lambda_path_trace(path, graph, progress, err))
            return NULL;
        lambda_path_add(path, graph, NAN);
        progress_advance(progress, 1);
    }
    lambda_path_finish(path);
    return g_steal_pointer(&path);
}

static Graph *refuse_fit(const GroupData *data G_GNUC_UNUSED, const Tuning *tuning G_GNUC_UNUSED,
                         const Graph *warm G_GNUC_UNUSED, Progress *progress G_GNUC_UNUSED,
                         Error *err)
{
    fail_usage(err, "%s", difference_needs_groups);
    return NULL;
}

static LambdaPath *refuse_path(const GroupData *data, const Tuning *tuning, Progress *progress,
                               Error *err)
{
    refuse_fit(data, tuning, NULL, progress, err);
    return NULL;
}

/* The caller adds this up over the two groups, so it is half of the whole. */
static double memory(size_t features, size_t samples G_GNUC_UNUSED)
{
    return dtrace_bytes(features) / 2;
}

const Penalty difference_penalty = {
    .name = "difference",
    .noun = "the lasso-penalised D-trace loss, which fits the difference directly",
    .means = "a lasso on the difference of two groups' precision matrices; assumes few changes",
    .is_sparse = true,
    .is_difference = true,
    .most_features = 4000,
    .memory = memory,
    .fit = refuse_fit,
    .path = refuse_path,
    .fit_both = fit_both,
    .path_both = trace_both,
};
