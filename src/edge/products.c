/* The bound on the error. Let u = 2⁻²⁴. Rounding x and y to single precision and adding their m
 * products, in any order, errs by at most about (m + 2) u Σ|xᵢyᵢ| (Higham 2002, section 3.1), and
 * at length 1 that sum is at most 1. The squares are rounded once too, and none is negative.
 * `error` is twice the bound and 28 u more. That covers the bound's higher terms, underflow, the
 * rounding of the exact values, and a dozen further steps in single precision. */
#include "edge/products.h"

#include "base/numeric.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_statistics_double.h>
#include <stdalign.h>
#include <string.h>

/* A variance holds four scales, whose product must stay well within single precision. */
static const double widest_scale = 1e6;

static double *padded_row(const Products *self, size_t feature)
{
    return self->padded + feature * lanes_padded(self->samples);
}

VECTORISED static void round_unit(const double *x, size_t m, double length, float *unit,
                                  float *square)
{
    const double share = 1 / length;
#pragma omp simd
    for (size_t i = 0; i < m; i++)
        unit[i] = (float)(x[i] * share);
    for (size_t i = 0; square && i < m; i++)
        square[i] = (float)(x[i] * share * (x[i] * share));
}

static void copy_feature(const Products *self, const Estimator *estimator, size_t f)
{
    const size_t m = self->samples;
    const double *x = matrix_row(estimator->dot.vectors, f);
    memcpy(padded_row(self, f), x, m * sizeof *x);
    vector_fill(padded_row(self, f) + m, lanes_padded(m) - m, 0);
    const double length = vector_length(x, m);
    round_unit(x, m, length, self->units + f * m, self->squares ? self->squares + f * m : NULL);
    const bool is_untested = estimator->most_keys && isnan(estimator->most_keys[f]);
    self->tails[f] =
        estimator->dot.least_variance > 0 ? (float)estimator->dot.tail(estimator, f) : 0;
    const double scale = length * sqrt(estimator->dot.factor) / self->unit;
    const bool is_in_range = scale > 1 / widest_scale && scale < widest_scale;
    self->scales[f] = is_in_range && !is_untested ? (float)scale : NAN;
}

double products_usual_scale(const Estimator *estimator)
{
    enum { LOOKED_AT = 101 };
    const gsl_matrix *vectors = estimator->dot.vectors;
    double lengths[LOOKED_AT];
    for (size_t i = 0; i < LOOKED_AT; i++)
        lengths[i] =
            vector_length(matrix_row(vectors, i * vectors->size1 / LOOKED_AT), vectors->size2);
    const size_t count = vector_present(lengths, LOOKED_AT, lengths);
    const double median = gsl_stats_median(lengths, 1, count);
    return median > 0 ? median * sqrt(estimator->dot.factor) : 1;
}

Products *products_new(const Estimator *estimator, double unit, bool with_squares, Error *err)
{
    const size_t p = estimator->dot.vectors->size1;
    const size_t m = estimator->dot.vectors->size2;
    Products *self = NEW(Products, 1);
    *self = (Products){ .samples = m,
                        .unit = unit,
                        .error = (float)(m + 16) * FLT_EPSILON,
                        .scales = NEW(float, p),
                        .tails = NEW(float, p),
                        .units = NEW_LARGE(float, (with_squares ? 2 : 1) * p * m, err),
                        .space = NEW_LARGE(double, p *lanes_padded(m) + 8, err) };
    if (!self->units || !self->space) {
        products_free(self);
        return NULL;
    }
    self->squares = with_squares ? self->units + p * m : NULL;
    self->padded = cache_aligned(self->space);
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++)
        copy_feature(self, estimator, f);
    return self;
}

void products_free(Products *products)
{
    if (!products)
        return;
    g_free(products->scales);
    g_free(products->tails);
    g_free(products->units);
    g_free(products->space);
    g_free(products);
}

static void multiply_block(const float *features, size_t m, const Block *block, float *out)
{
    memset(out, 0, block_size(block) * sizeof *out); /* far quicker than OpenBLAS's own clearing */
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)block->rows, (int)block->columns,
                (int)m, 1, features + block->row * m, (int)m, features + block->column * m, (int)m,
                1, out, (int)block->columns);
}

void products_rough(const Products *products, const Block *block, float *out)
{
    multiply_block(products->units, products->samples, block, out);
}

void products_rough_squared(const Products *products, const Block *block, float *out)
{
    multiply_block(products->squares, products->samples, block, out);
}

/* These two leave each sum in LANES parts. A compiler's own reduction takes twice as long. */
VECTORISED static void sum_products(const Products *self, const ListedPairs *pairs, Lanes *sums)
{
    const size_t length = lanes_padded(self->samples);
    for (size_t k = 0; k < pairs->count; k++) {
        const double *x = padded_row(self, pairs->from[k]);
        const double *y = padded_row(self, pairs->to[k]);
        Lanes sum = { 0 };
        for (size_t i = 0; i < length; i += LANES)
            EACH_LANE (l)
                sum[l] += x[i + l] * y[i + l];
        EACH_LANE (l)
            sums[k][l] = sum[l];
    }
}

VECTORISED static void sum_squared_products(const Products *self, const ListedPairs *pairs,
                                            Lanes *restrict sums, Lanes *restrict squared)
{
    const size_t length = lanes_padded(self->samples);
    for (size_t k = 0; k < pairs->count; k++) {
        const double *x = padded_row(self, pairs->from[k]);
        const double *y = padded_row(self, pairs->to[k]);
        Lanes sum = { 0 };
        Lanes squares = { 0 };
        for (size_t i = 0; i < length; i += LANES)
            EACH_LANE (l) {
                const double product = x[i + l] * y[i + l];
                sum[l] += product;
                squares[l] += product * product;
            }
        EACH_LANE (l)
            sums[k][l] = sum[l];
        EACH_LANE (l)
            squared[k][l] = squares[l];
    }
}

void products_exact(const Products *products, const ListedPairs *pairs, double *sums,
                    double *squared)
{
    alignas(64) Lanes parts[2][MOST_PAIRS_LISTED];
    if (squared)
        sum_squared_products(products, pairs, parts[0], parts[1]);
    else
        sum_products(products, pairs, parts[0]);
    for (size_t k = 0; k < pairs->count; k++)
        sums[k] = lanes_sum(parts[0][k]);
    for (size_t k = 0; squared && k < pairs->count; k++)
        squared[k] = lanes_sum(parts[1][k]);
}
