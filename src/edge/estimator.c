#include "edge/estimator.h"

#include "base/numeric.h"
#include "edge/noise.h"
#include "edge/ties.h"

#include <gsl/gsl_blas.h>
#include <math.h>
#include <string.h>

/* Applies two features' `most_keys` to their pair's scaled variance, and to its key. */
static inline double limited_variance(double scaled_variance, double own, double other)
{
    return isnan(own + other) ? NAN : scaled_variance;
}

static inline double limited_key(double key, double own, double other)
{
    const double most = own < other ? own : other;
    return isnan(own + other) ? NAN : (key > most ? most : key);
}

static void limit_row(const double *most_keys, const Block *block, size_t row,
                      const EstimatorPlanes *out)
{
    const double own = most_keys[block->row + row];
    const double *others = most_keys + block->column;
    double *scaled_variance = out->scaled_variance + row * block->columns;
#pragma omp simd
    for (size_t c = 0; c < block->columns; c++)
        scaled_variance[c] = limited_variance(scaled_variance[c], own, others[c]);
    if (!out->key)
        return;
    double *key = out->key + row * block->columns;
#pragma omp simd
    for (size_t c = 0; c < block->columns; c++)
        key[c] = limited_key(key[c], own, others[c]);
}

void estimator_finish(const Estimator *estimator, const ListedPairs *pairs,
                      const EstimatorPlanes *out)
{
    if (estimator->dot.finish)
        estimator->dot.finish(estimator, pairs, out);
    for (size_t k = 0; estimator->most_keys && k < pairs->count; k++) {
        const double own = estimator->most_keys[pairs->from[k]];
        const double other = estimator->most_keys[pairs->to[k]];
        out->scaled_variance[k] = limited_variance(out->scaled_variance[k], own, other);
        if (out->key)
            out->key[k] = limited_key(out->key[k], own, other);
    }
}

void estimator_fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    estimator->fill(estimator, block, out);
    for (size_t row = 0; estimator->most_keys && row < block->rows; row++)
        limit_row(estimator->most_keys, block, row, out);
}

Estimator estimator_around(const Estimator *inner,
                           void (*fill)(const Estimator *, const Block *, const EstimatorPlanes *),
                           void (*release)(Estimator *))
{
    Estimator outer = *inner;
    outer.fill = fill;
    outer.free = release;
    outer.exact_variances = NULL;
    outer.dot.vectors = NULL;
    return outer;
}

void estimator_free(Estimator *estimator)
{
    if (!estimator)
        return;
    g_clear_pointer(&estimator->notes, g_ptr_array_unref);
    g_free(estimator->most_keys);
    estimator->free(estimator);
}

void estimator_note(Estimator *estimator, const Residuals *residuals, const bool *flagged,
                    const char *what)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t f = 0; f < residuals->values->size1; f++)
        if (flagged[f])
            strings_add(names, "%s", residuals_name(residuals, f));
    if (!estimator->notes)
        estimator->notes = strings_new();
    notes_add_names(estimator->notes, names, "feature", what);
}

void estimator_limit_key(Estimator *estimator, size_t feature, double key)
{
    if (!estimator->most_keys) {
        estimator->most_keys = NEW(double, estimator->features);
        vector_fill(estimator->most_keys, estimator->features, INFINITY);
    }
    if (isnan(key) || key < estimator->most_keys[feature])
        estimator->most_keys[feature] = key;
}

void estimator_limit_by_ties(Estimator *estimator, const Residuals *residuals,
                             const EstimatorOptions *options)
{
    if (options->inference != INFERENCE_CALIBRATED || options->for_contrast)
        return;
    const size_t m = residuals->values->size2;
    g_autofree double *raw = NEW(double, m);
    double last_p = 0; /* features often share one, and a quantile is slow */
    double key = INFINITY;
    for (size_t f = 0; f < estimator->features; f++) {
        residuals_raw(residuals, f, raw);
        const double p = ties_least_p(raw, m);
        if (p == 0 || p >= 1)
            continue;
        key = p == last_p ? key : tail_quantile(1 - p, estimator->null_distribution.df);
        last_p = p;
        estimator_limit_key(estimator, f, key);
    }
}

void estimator_add_raw_ties(const Estimator *estimator, size_t row, const Residuals *residuals,
                            size_t feature)
{
    if (!estimator->ties)
        return;
    const size_t m = residuals->values->size2;
    g_autofree double *raw = NEW(double, m);
    residuals_raw(residuals, feature, raw);
    near_ties_add(&estimator->ties[row], raw, m,
                  vector_length(matrix_row(residuals->values, feature), m),
                  residuals_effective(residuals) - 1);
}

double estimator_noise(const gsl_matrix *scores, double effective, const EstimatorOptions *options,
                       Error *err)
{
    if (options->inference != INFERENCE_CALIBRATED)
        return 1;
    return options->noise > 0 ? options->noise : noise_inflation(scores, effective, err);
}

double estimator_effective(const Residuals *residuals, Inference inference)
{
    if (inference == INFERENCE_CALIBRATED)
        return residuals_effective(residuals);
    return (double)(residuals->values->size2 - residuals_terms(residuals));
}

void residuals_weigh(const Residuals *residuals, Inference inference, double *values)
{
    for (size_t i = 0; residuals->balance.roots && i < residuals->values->size2; i++)
        values[i] *= residuals->balance.roots[i];
    if (!residuals->crossfit || (inference == INFERENCE_CLASSICAL && residuals->adjusted))
        return;
    for (size_t i = 0; i < residuals->values->size2; i++)
        values[i] *= residuals->crossfit->weights[i];
}

gsl_matrix *residuals_weighted(const Residuals *residuals, Inference inference, Error *err)
{
    const size_t m = residuals->values->size2;
    gsl_matrix *values = matrix_new(residuals->values->size1, m, err);
    if (!values)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(values->size1 * m))
    for (size_t f = 0; f < values->size1; f++) {
        memcpy(matrix_row(values, f), matrix_row(residuals->values, f), m * sizeof(double));
        residuals_weigh(residuals, inference, matrix_row(values, f));
    }
    return values;
}

void block_products(const gsl_matrix *features, const Block *block, double *out)
{
    block_cross_products(features, features, block, out);
}

void block_cross_products(const gsl_matrix *of_rows, const gsl_matrix *of_columns,
                          const Block *block, double *out)
{
    const size_t n = of_rows->size2;
    /* Setting up a matrix product would cost a lone pair many times its arithmetic. */
    if (block_size(block) == 1) {
        *out =
            vector_dot(matrix_row(of_rows, block->row), matrix_row(of_columns, block->column), n);
        return;
    }
    gsl_matrix_const_view rows = gsl_matrix_const_submatrix(of_rows, block->row, 0, block->rows, n);
    gsl_matrix_const_view columns =
        gsl_matrix_const_submatrix(of_columns, block->column, 0, block->columns, n);
    gsl_matrix_view products = gsl_matrix_view_array(out, block->rows, block->columns);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, &rows.matrix, &columns.matrix, 0, &products.matrix);
}

void row_pairs_find(RowPairs *pairs, const Block *block, size_t row, const double *keys,
                    double least)
{
    const uint32_t first = (uint32_t)block_first_column(block, row);
    pairs->block = block;
    pairs->row = row;
    pairs->count = block->columns - MIN(first, block->columns);
    if (keys)
        pairs->count = vector_find_reaching(keys + row * block->columns + first, pairs->count,
                                            least, pairs->columns);
    for (uint32_t i = 0; i < pairs->count; i++)
        pairs->columns[i] = first + (keys ? pairs->columns[i] : i);
}

double *row_pairs_gather(const RowPairs *pairs, const double *plane, double *list)
{
    for (size_t i = 0; i < pairs->count; i++)
        list[i] = plane[row_pairs_place(pairs, i)];
    return list;
}

void row_pairs_scatter(const RowPairs *pairs, const double *list, double *plane)
{
    for (size_t i = 0; i < pairs->count; i++)
        plane[row_pairs_place(pairs, i)] = list[i];
}

VECTORISED static void divide_keys(size_t count, const double *estimate, const double *variance,
                                   double factor, double *key)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        key[i] = wald_key(estimate[i], variance[i] * factor);
}

void wald_keys(size_t count, const double *estimate, const double *variance, double factor,
               double *key)
{
    divide_keys(count, estimate, variance, factor, key);
}
