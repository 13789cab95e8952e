/* The graphical lasso: minimises tr SΘ − log det Θ + λ Σ|Θⱼₖ| over j ≠ k.
 *
 * Θ is block diagonal, with a block for each connected component of the correlations beyond λ
 * (Witten, Friedman and Simon 2011). At t λ the matrix S + t (Θ⁻¹ − S) is feasible for the dual and
 * no smaller than t Θ⁻¹, and the deviance is never below the dual's log det; hence the floor. */
#include "base/numeric.h"
#include "penalty/component.h"
#include "penalty/dense.h"
#include "penalty/lambda_search.h"

#include <math.h>

/* Lists the component of feature `first`, labels it first + 1, and returns its size. */
static size_t find_members(const LassoProblem *problem, size_t first, size_t *labels,
                           size_t *members)
{
    const size_t p = problem->correlation->size1;
    size_t size = 0;
    members[size++] = first;
    labels[first] = first + 1;
    for (size_t next = 0; next < size; next++) {
        const double *row = matrix_row(problem->correlation, members[next]);
        for (size_t k = first + 1; k < p; k++) {
            if (fabs(row[k]) > problem->lambda && !labels[k]) {
                labels[k] = first + 1;
                members[size++] = k;
            }
        }
    }
    for (size_t k = first, listed = 0; listed < size; k++)
        if (labels[k] == first + 1)
            members[listed++] = k;
    return size;
}

static bool solve(const LassoProblem *problem, Graph *graph, Error *err)
{
    g_autofree size_t *labels = NEW(size_t, graph->features);
    g_autofree size_t *members = NEW(size_t, graph->features);
    for (size_t j = 0; j < graph->features; j++) {
        if (labels[j])
            continue;
        Component component = { .size = find_members(problem, j, labels, members),
                                .members = members };
        if (!component_solve(&component, problem, graph->regressions, err))
            return false;
        graph->deviance += component.deviance;
        graph->deviance_floor -= component.log_det;
    }
    return true;
}

/* EBIC's penalty, from Foygel and Drton (2010). */
static double complexity(const Graph *graph, double samples, double gamma)
{
    return (double)graph->edges * (log(samples) + 4 * gamma * log((double)graph->features));
}

static const LassoMethod method = { .phase = "fitting the graphical lasso",
                                    .solve = solve,
                                    .floor_slope = 1,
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

/* The correlations, three matrices for a component that may hold every feature, and the terms. */
static double memory(size_t features, size_t samples)
{
    return 4 * dense_bytes(features, features) + method_term_bytes(features, samples);
}

const Penalty glasso_penalty = {
    .name = "glasso",
    .noun = "the graphical lasso",
    .means = "the graphical lasso: one penalised likelihood that sets weak edges to exactly 0",
    .is_sparse = true,
    .most_features = 5000,
    .memory = memory,
    .fit = fit,
    .path = trace,
};
