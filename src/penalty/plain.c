/* No penalty: the inverse of the correlation matrix. */
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/graph.h"

#include <gsl/gsl_blas.h>
#include <math.h>

enum { SAMPLES_AT_ONCE = 512 };

static const char remedy[] =
    "choose --penalty shrinkage or glasso, or fewer features with --top-variance";

static bool check_size(size_t p, size_t n, size_t spent, Error *err)
{
    return p + spent <= n ||
           fail(err,
                "the correlation matrix is singular: %s features need at least %s samples "
                "without a penalty, and there are %s; %s",
                text_count(p).text, text_count(p + spent).text, text_count(n).text, remedy);
}

static Graph *fit(const GroupData *data, const Tuning *tuning G_GNUC_UNUSED,
                  const Graph *warm G_GNUC_UNUSED, Progress *progress, Error *err)
{
    if (!check_size(data->unit->size1, data->unit->size2, data->spent, err))
        return NULL;
    progress_begin(progress, "inverting the correlations", 0);
    g_autoptr(Graph) graph = graph_new(data->unit->size1, 0, LAMBDA_AUTO);
    graph->precision = dense_correlation(data->unit, err);
    if (!graph->precision || !progress_check(progress, err))
        return NULL;
    const size_t dependent = dense_factor(graph->precision);
    if (dependent < graph->features) {
        fail(err,
             "the correlation matrix is singular: %s is a copy or a combination of features "
             "before it; leave it out, or %s",
             group_data_name(data, dependent), remedy);
        return NULL;
    }
    dense_invert_factor(graph->precision);
    graph->scales = NEW(double, graph->features);
    for (size_t j = 0; j < graph->features; j++)
        graph->scales[j] = sqrt(matrix_row(graph->precision, j)[j]);
    dense_standardise(graph->precision);
    return g_steal_pointer(&graph);
}

/* The rows of Ω X, each over its scale. */
static gsl_matrix *residuals(const Graph *graph, const GroupData *data, Error *err)
{
    const size_t p = graph->features;
    const size_t n = data->unit->size2;
    g_autoptr(gsl_matrix) weights = matrix_new(p, p, err);
    gsl_matrix *left = weights ? matrix_new(p, n, err) : NULL;
    if (!left)
        return NULL;
    for (size_t j = 0; j < p; j++)
        for (size_t k = 0; k < p; k++)
            matrix_row(weights, j)[k] = matrix_row(graph->precision, j)[k] * graph->scales[k];
#pragma omp parallel for schedule(dynamic) if (n > SAMPLES_AT_ONCE)
    for (size_t first = 0; first < n; first += SAMPLES_AT_ONCE) {
        const size_t count = MIN(SAMPLES_AT_ONCE, n - first);
        gsl_matrix_const_view in = gsl_matrix_const_submatrix(data->unit, 0, first, p, count);
        gsl_matrix_view out = gsl_matrix_submatrix(left, 0, first, p, count);
        gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, weights, &in.matrix, 0, &out.matrix);
    }
    return left;
}

static double memory(size_t features, size_t samples G_GNUC_UNUSED)
{
    return dense_bytes(features, features);
}

const Penalty plain_penalty = {
    .name = "none",
    .noun = "the inverse of the correlation matrix, with no penalty",
    .means = "the plain inverse of the correlations; needs more samples than features",
    .has_test = true,
    .most_features = 10000,
    .check_size = check_size,
    .memory = memory,
    .fit = fit,
    .residuals = residuals,
};
