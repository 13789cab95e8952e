/* Neighbourhood selection (Meinshausen and Bühlmann 2006): a lasso of each feature on the others.
 *
 * A regression's variance is σ² = 1 − sᵀβ, its mean squared residual plus λ Σ|βₖ|. The deviance is
 * the sum of the logarithms of the mean squared residuals. The length of a residual divided by λ
 * only grows as λ falls, which gives LassoMethod's floor on the deviance. */
#include "base/numeric.h"
#include "penalty/dense.h"
#include "penalty/lambda_search.h"
#include "penalty/lasso.h"

#include <float.h>
#include <math.h>

enum { FEATURES_AT_ONCE = 16 };

static bool regress(const LassoProblem *problem, Lasso *lasso, size_t j, Regression *regression,
                    double *deviance)
{
    const double *target = matrix_row(problem->correlation, j);
    const double tolerance = MIN(1e-5 * problem->lambda, 1e-9);
    if (!lasso_solve(lasso, j, target, tolerance, regression))
        return false;
    const double explained = regression_apply(regression, target);
    const double residual = 1 - 2 * explained + regression_apply(regression, lasso_fitted(lasso));
    regression->variance = at_least(1 - explained, DBL_EPSILON);
    *deviance = log(at_least(residual, DBL_EPSILON));
    progress_advance(problem->report, 1);
    return true;
}

static bool solve(const LassoProblem *problem, Graph *graph, Error *err)
{
    const size_t p = graph->features;
    g_autofree double *deviances = NEW(double, p);
    atomic_bool stopped = false;
#pragma omp parallel if (p > FEATURES_AT_ONCE)
    {
        g_autoptr(Lasso) lasso = lasso_new(problem->correlation, problem->lambda);
#pragma omp for schedule(dynamic, FEATURES_AT_ONCE)
        for (size_t j = 0; j < p; j++)
            if (stopped || progress_cancelled(problem->cancel) ||
                !regress(problem, lasso, j, &graph->regressions[j], &deviances[j]))
                stopped = true;
    }
    graph->deviance = graph->deviance_floor = vector_sum(deviances, p);
    return !stopped || method_fail(problem->lambda, problem->cancel, err);
}

/* EBIC is the sum of the regressions' own (Chen and Chen 2008). Where they could fit the samples
 * exactly it falls without end, so it is trusted only while they use at most half of the degrees
 * of freedom. */
static double complexity(const Graph *graph, double samples, double gamma)
{
    const double p = (double)graph->features;
    double terms = 0;
    for (size_t j = 0; j < graph->features; j++)
        terms += (double)graph->regressions[j].count;
    if (p >= samples && terms / p > (samples - 1) / 2)
        return NAN;
    return terms * (log(samples) + 2 * gamma * log(p - 1));
}

static const LassoMethod method = { .phase = "fitting a lasso to each feature",
                                    .solve = solve,
                                    .floor_slope = 2,
                                    .complexity = complexity };

static Graph *fit(const GroupData *data, const Tuning *tuning, const Graph *warm,
                  Progress *progress, Error *err)
{
    return lambda_search_fit(&method, data, tuning, warm, progress, err);
}

static LambdaPath *trace(const GroupData *data, const Tuning *tuning, Progress *progress,
                         Error *err)
{
    return lambda_search_path(&method, data, tuning, progress, err);
}

static double memory(size_t features, size_t samples)
{
    return dense_bytes(features, features) + method_term_bytes(features, samples);
}

const Penalty nodewise_penalty = {
    .name = "nodewise",
    .noun = "a lasso of each feature on the others",
    .means = "a lasso of each feature on all the others; an edge is a selected predictor",
    .is_sparse = true,
    .takes_rule = true,
    .most_features = 15000,
    .memory = memory,
    .fit = fit,
    .path = trace,
};
