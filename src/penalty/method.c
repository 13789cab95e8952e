#include "penalty/method.h"

#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/walk.h"

#include <math.h>

/* Below this, rounding would decide which edges are zero. */
static const double least_lambda = 1e-8;

Graph *method_solve(const LassoMethod *method, const Problem *problem, Error *err)
{
    const size_t p = problem->correlation->size1;
    g_autoptr(Graph) graph = graph_new(p, problem->lambda, LAMBDA_GIVEN);
    graph->and_rule = problem->and_rule;
    graph->regressions = regressions_new(p, problem->warm ? problem->warm->regressions : NULL);
    if (!progress_check(problem->cancel, err) || !method->solve(problem, graph, err))
        return NULL;
    g_autoptr(GArray) edges = graph_lasso_edges(graph);
    graph->edges = edges->len;
    return g_steal_pointer(&graph);
}

bool method_fail(const Problem *problem, Error *err)
{
    return progress_check(problem->cancel, err) &&
           fail(err,
                "the lasso did not converge at lambda %.3g; give a larger --lambda, or fewer "
                "features with --top-variance",
                problem->lambda);
}

double method_term_bytes(size_t features, size_t samples)
{
    return 3 * (double)features * (double)MIN(features, samples) * sizeof(Term);
}

bool method_check_tuning(const Tuning *tuning, Error *err)
{
    return tuning->rule != LAMBDA_GIVEN ||
           (tuning->lambda >= least_lambda && isfinite(tuning->lambda)) ||
           fail_usage(
               err, "a lasso needs a --lambda of at least %g, not %g; for less use --penalty none",
               least_lambda, tuning->lambda);
}

void method_note_empty(Graph *graph, double first_lambda)
{
    if (graph->edges == 0)
        strings_add(graph->notes, "The graph is empty: the first edge enters below lambda %.3g.",
                    first_lambda);
}

static Graph *fit_given(const LassoMethod *method, const Sample *sample, const Tuning *tuning,
                        const Graph *warm, Progress *progress, Error *err)
{
    const size_t p = sample->unit->size1;
    progress_begin(progress, method->phase, p);
    g_autoptr(gsl_matrix) correlation = dense_correlation(sample->unit, err);
    if (!correlation)
        return NULL;
    const Problem problem = { .correlation = correlation,
                              .lambda = tuning->lambda,
                              .and_rule = tuning->and_rule,
                              .warm =
                                  warm && warm->regressions && warm->features == p ? warm : NULL,
                              .cancel = progress,
                              .report = progress };
    Graph *graph = method_solve(method, &problem, err);
    if (graph)
        method_note_empty(graph, dense_largest(correlation));
    return graph;
}

Graph *method_fit(const LassoMethod *method, const Sample *sample, const Tuning *tuning,
                  const Graph *warm, Progress *progress, Error *err)
{
    if (!method_check_tuning(tuning, err))
        return NULL;
    return tuning->rule == LAMBDA_GIVEN ? fit_given(method, sample, tuning, warm, progress, err)
                                        : walk_lambdas(method, sample, tuning, progress, err);
}

Path *method_path(const LassoMethod *method, const Sample *sample, const Tuning *tuning,
                  Progress *progress, Error *err)
{
    if (!method_check_tuning(tuning, err))
        return NULL;
    g_autoptr(Graph) graph = walk_lambdas(method, sample, tuning, progress, err);
    return graph ? g_steal_pointer(&graph->path) : NULL;
}
