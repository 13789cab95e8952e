/* Shrinkage (Schäfer and Strimmer 2005): the inverse of (1 − λ) R + λ I, for R = U Uᵀ.
 *
 * With more features than samples, let L Lᵀ = (1 − λ) UᵀU + λ I and V = √(1 − λ) U L⁻ᵀ. The inverse
 * is then (I − V Vᵀ)/λ, so a partial correlation is the dot product of two rows v of V, each
 * divided by √(1 − v·v). */
#include "base/gram.h"
#include "base/numeric.h"
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/graph.h"
#include "penalty/lambda_path.h"

#include <gsl/gsl_blas.h>
#include <math.h>

enum { PATH_STEPS = 25, BAND = 256 };

static const double path_end = 0.01;

typedef struct {
    const gsl_matrix *unit;
    gsl_matrix *gram; /* the smaller of U Uᵀ and UᵀU */
    double squares;   /* the mean of r² over the pairs */
    double noise;     /* the mean estimated variance of r */
} Moments;

static void moments_clear(Moments *moments)
{
    gsl_matrix_free(moments->gram);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Moments, moments_clear)

static bool is_wide(const gsl_matrix *unit)
{
    return unit->size1 > unit->size2;
}

static bool moments_take(Moments *moments, const GroupData *data, Error *err)
{
    const gsl_matrix *unit = data->unit;
    moments->unit = unit;
    moments->gram = is_wide(unit) ? gram_new(unit, err) : dense_correlation(unit, err);
    if (!moments->gram)
        return false;
    moments->squares = (gram_sum_of_squares(moments->gram) - (double)unit->size1) / 2 /
                       (double)dense_triangle(unit->size1);
    moments->noise =
        (dense_fourth_moment(unit) - moments->squares) / at_least((double)group_data_df(data), 1);
    return true;
}

/* The estimated mean squared error of a shrunken correlation. */
static double risk(const Moments *moments, double lambda)
{
    return (1 - lambda) * (1 - lambda) * moments->noise +
           lambda * lambda * (moments->squares - moments->noise);
}

static double least_risk_lambda(const Moments *moments)
{
    return moments->noise >= moments->squares ? 1 : at_least(moments->noise / moments->squares, 0);
}

static bool check_tuning(const Tuning *tuning, Error *err)
{
    if (tuning->rule == LAMBDA_EBIC || tuning->rule == LAMBDA_STARS)
        return fail_usage(err, "EBIC and StARS choose among sparse graphs, and shrinkage has none; "
                               "use --lambda auto or a number, or --penalty glasso");
    return tuning->rule == LAMBDA_AUTO || (tuning->lambda > 0 && tuning->lambda <= 1) ||
           fail_usage(err, "shrinkage needs a --lambda above 0 and at most 1, not %g",
                      tuning->lambda);
}

static gsl_matrix *shrunken_gram(const Moments *moments, double lambda, Error *err)
{
    gsl_matrix *shrunken = matrix_new(moments->gram->size1, moments->gram->size1, err);
    if (shrunken)
        dense_shrink(moments->gram, lambda, shrunken);
    return shrunken;
}

static void factor_band(const gsl_matrix *unit, const gsl_matrix *cholesky, size_t first,
                        Graph *graph)
{
    const size_t n = unit->size2;
    const size_t rows = MIN(BAND, unit->size1 - first);
    gsl_matrix_const_view source = gsl_matrix_const_submatrix(unit, first, 0, rows, n);
    gsl_matrix_view band = gsl_matrix_submatrix(graph->factor, first, 0, rows, n);
    gsl_matrix_memcpy(&band.matrix, &source.matrix);
    gsl_blas_dtrsm(CblasRight, CblasLower, CblasTrans, CblasNonUnit, sqrt(1 - graph->lambda),
                   cholesky, &band.matrix);
    for (size_t j = 0; j < rows; j++) {
        double *v = matrix_row(&band.matrix, j);
        cblas_dscal((int)n, 1 / sqrt(1 - vector_dot(v, v, n)), v, 1);
    }
}

static bool fail_singular(double lambda, Error *err)
{
    return fail(err,
                "the correlation matrix is still singular with a shrinkage of %.3g; "
                "give a larger --lambda",
                lambda);
}

static bool fit_wide(const Moments *moments, Graph *graph, const Progress *progress, Error *err)
{
    const gsl_matrix *unit = moments->unit;
    g_autoptr(gsl_matrix) cholesky = shrunken_gram(moments, graph->lambda, err);
    graph->factor = cholesky ? matrix_new(unit->size1, unit->size2, err) : NULL;
    if (!graph->factor)
        return false;
    if (graph->lambda < DENSE_LEAST_PIVOT || dense_factor(cholesky) < cholesky->size1)
        return fail_singular(graph->lambda, err);
#pragma omp parallel for schedule(dynamic) if (unit->size1 > BAND)
    for (size_t first = 0; first < unit->size1; first += BAND)
        if (!progress_cancelled(progress))
            factor_band(unit, cholesky, first, graph);
    return progress_check(progress, err);
}

static bool fit_narrow(const Moments *moments, Graph *graph, const Progress *progress, Error *err)
{
    graph->precision = shrunken_gram(moments, graph->lambda, err);
    if (!graph->precision || !progress_check(progress, err))
        return false;
    if (!dense_invert(graph->precision, NULL))
        return fail_singular(graph->lambda, err);
    dense_standardise(graph->precision);
    return true;
}

static Graph *fit_at(const Moments *moments, double lambda, const Progress *progress, Error *err)
{
    g_autoptr(Graph) graph = graph_new(moments->unit->size1, lambda, LAMBDA_GIVEN);
    if (!(is_wide(moments->unit) ? fit_wide : fit_narrow)(moments, graph, progress, err))
        return NULL;
    if (lambda == 1) {
        graph->edges = 0;
        strings_add(graph->notes, "A shrinkage of 1 leaves every partial correlation at 0.");
    }
    return g_steal_pointer(&graph);
}

static Graph *fit_tuned(Moments *moments, const GroupData *data, const Tuning *tuning,
                        const Progress *progress, Error *err)
{
    if (!check_tuning(tuning, err) || !moments_take(moments, data, err))
        return NULL;
    const double lambda = tuning->rule == LAMBDA_AUTO ? least_risk_lambda(moments) : tuning->lambda;
    Graph *graph = fit_at(moments, lambda, progress, err);
    if (graph)
        graph->rule = tuning->rule;
    return graph;
}

static Graph *fit(const GroupData *data, const Tuning *tuning, const Graph *warm G_GNUC_UNUSED,
                  Progress *progress, Error *err)
{
    progress_begin(progress, "shrinking the correlations", 0);
    g_auto(Moments) moments = { 0 };
    return fit_tuned(&moments, data, tuning, progress, err);
}

/* It traces the edges that are strongest at the present lambda, or else at the first below 1. */
static LambdaPath *trace(const GroupData *data, const Tuning *tuning, Progress *progress,
                         Error *err)
{
    progress_begin(progress, "following lambda", PATH_STEPS);
    g_auto(Moments) moments = { 0 };
    g_autoptr(Graph) graph = fit_tuned(&moments, data, tuning, progress, err);
    if (!graph)
        return NULL;
    const LambdaGrid grid = { 1, MIN(path_end, graph->lambda), PATH_STEPS };
    g_autoptr(LambdaPath) path = lambda_path_new(&grid, "estimated risk");
    if (!lambda_path_trace(path, graph, progress, err))
        return NULL;
    for (size_t step = 0; step < grid.count; step++) {
        graph_unref(graph);
        graph = fit_at(&moments, lambda_grid_at(&grid, step), progress, err);
        if (!graph || !lambda_path_trace(path, graph, progress, err))
            return NULL;
        lambda_path_add(path, graph, risk(&moments, graph->lambda));
        progress_advance(progress, 1);
    }
    lambda_path_finish(path);
    return g_steal_pointer(&path);
}

static double memory(size_t features, size_t samples)
{
    const size_t side = MIN(features, samples);
    return 2 * dense_bytes(side, side) + (features > samples ? dense_bytes(features, samples) : 0);
}

const Penalty shrinkage_penalty = {
    .name = "shrinkage",
    .noun = "the inverse of a correlation matrix shrunk toward the identity",
    .means = "pulls every correlation toward 0 before inverting; no edge is exactly 0",
    .most_features = SIZE_MAX,
    .memory = memory,
    .fit = fit,
    .path = trace,
};
