/* The jackknife (Tukey 1958) without refitting. Let x and y be the unit residuals times √(m/(m −
 * 1)). Leaving out sample i turns r into (r − xᵢyᵢ) aᵢbᵢ, where a = 1/√(1 − x²) and b likewise for
 * y.
 *
 * The jackknife can only lower a key, so it is computed just for the pairs whose classical key
 * reaches least_key. */
#include "edge/cosine.h"

#include "base/numeric.h"

#include <float.h>

static const double nothing_left = 1e-11;

/* A scaled variance's excess over 1 is increased by `surcharge_rate` times the share of the degrees
 * of freedom that the fit has used, up to `most_surcharge`. The values were chosen on the grid of
 * tests/bench/calibration.c. */
static const double surcharge_rate = 6;
static const double most_surcharge = 0.5;

typedef struct {
    Estimator estimator;
    gsl_matrix *unit;
    double *space, *terms; /* for each feature, a and then xa; NULL for classical inference */
    double surcharge;
} Cosine;

VECTORISED static void snap(size_t count, double *r)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        r[i] = cosine_snap(r[i]);
}

/* Terms are padded to whole cache lines, by samples that change nothing. */
static inline size_t padded(size_t m)
{
    return (m + LANES - 1) / LANES * LANES;
}

VECTORISED static void jackknife_terms(const double *unit, size_t m, double *a)
{
    const double stretch = sqrt((double)m / (double)(m - 1));
    double *xa = a + padded(m);
    vector_fill(a + m, padded(m) - m, 1);
    vector_fill(xa + m, padded(m) - m, 0);
#pragma omp simd
    for (size_t i = 0; i < m; i++) {
        const double x = stretch * unit[i];
        /* If one sample holds all of a feature's variance, nothing correlates without it. */
        a[i] = 1 - x * x > nothing_left ? 1 / sqrt(1 - x * x) : 0;
        xa[i] = x * a[i];
    }
}

/* Lists the scaled variances of the pairs. `own` has the terms of their row's feature, and `others`
 * those of the features from the block's first column on. */
VECTORISED static void jackknife(const double *own, const double *others, size_t samples,
                                 const RowPairs *pairs, const double *estimates, double *out)
{
    const size_t length = padded(samples);
    const double m = (double)samples;
    const double factor = (m - 3) * (m - 1) / (m * m);
    for (size_t k = 0; k < pairs->count; k++) {
        const double *other = others + 2 * length * pairs->columns[k];
        const double r = estimates[row_pairs_place(pairs, k)];
        double sum = 0;
        double squares = 0;
#pragma omp simd reduction(+ : sum, squares)
        for (size_t i = 0; i < length; i++) {
            const double change = r * (own[i] * other[i] - 1) - own[length + i] * other[length + i];
            sum += change;
            squares += change * change;
        }
        const double normal = at_least(1 - r * r, COSINE_PERFECT_WITHIN);
        const double scaled_variance = factor * (m * squares - sum * sum) / (normal * normal);
        out[k] = squares < nothing_left * nothing_left ? 1 : scaled_variance;
    }
}

static double *terms_of(const Cosine *self, size_t feature)
{
    return self->terms + 2 * padded(self->unit->size2) * feature;
}

static void exact_variances(const Estimator *estimator, const RowPairs *pairs,
                            const double *estimates, double *out)
{
    const Cosine *self = (const Cosine *)estimator;
    jackknife(terms_of(self, pairs->block->row + pairs->row), terms_of(self, pairs->block->column),
              self->unit->size2, pairs, estimates, out);
    /* A fit leans toward the far-out samples, so its residuals understate heavy tails. */
#pragma omp simd
    for (size_t i = 0; i < pairs->count; i++)
        out[i] += self->surcharge * at_least(out[i] - 1, 0);
}

/* t = |r| √(df / (1 − r²)), divided by the root of the scaled variance where that exceeds 1. */
VECTORISED static void t_keys(size_t count, double df, const double *r,
                              const double *scaled_variance, double *key)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        key[i] =
            fabs(r[i]) *
            sqrt(df / (at_least(1 - r[i] * r[i], DBL_EPSILON) * at_least(scaled_variance[i], 1)));
}

static void calibrate(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    for (size_t row = 0; row < block->rows; row++) {
        RowPairs pairs;
        row_pairs_find(&pairs, block, row, out->key, out->least_key);
        double variances[LONGEST_SIDE];
        exact_variances(estimator, &pairs, out->estimate, variances);
        row_pairs_scatter(&pairs, variances, out->scaled_variance);
        const size_t start = row * block->columns;
        if (out->key && pairs.count > 0)
            t_keys(block->columns, estimator->null_distribution.df, out->estimate + start,
                   out->scaled_variance + start, out->key + start);
    }
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Cosine *self = (const Cosine *)estimator;
    block_products(self->unit, block, out->estimate);
    snap(block_size(block), out->estimate);
    vector_fill(out->scaled_variance, block_size(block), self->terms ? 0 : 1);
    if (out->key)
        t_keys(block_size(block), estimator->null_distribution.df, out->estimate,
               out->scaled_variance, out->key);
    if (self->terms && out->least_key < ESTIMATES_ONLY)
        calibrate(estimator, block, out);
}

static void release(Estimator *estimator)
{
    Cosine *self = (Cosine *)estimator;
    gsl_matrix_free(self->unit);
    g_free(self->space);
    g_free(self);
}

static Estimator describe(size_t features, double effective)
{
    return (Estimator){ .features = features,
                        .effective = effective,
                        .divisor = effective - 2,
                        .least_scaled_variance = 1,
                        .null_distribution = { KEY_IS_T, effective - 1 },
                        .fill = fill,
                        .free = release };
}

Estimator *cosine_new(gsl_matrix *values, double effective, Inference inference, Error *err)
{
    if (!values)
        return NULL;
    const size_t p = values->size1;
    const size_t m = values->size2;
    const double spent = 1 - effective / (double)(m - 1);
    Cosine *self = NEW(Cosine, 1);
    *self = (Cosine){ describe(p, effective), values, NULL, NULL,
                      spent > 1e-9 ? fmin(surcharge_rate * spent, most_surcharge) : 0 };
    g_autoptr(Estimator) estimator = &self->estimator;
    if (inference == INFERENCE_CALIBRATED) {
        estimator->exact_variances = exact_variances;
        self->space = NEW_LARGE(double, 2 * p * padded(m) + 8, err);
        if (!self->space)
            return NULL;
        self->terms = cache_aligned(self->space);
    }
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++) {
        vector_normalise(matrix_row(values, f), m);
        if (self->terms)
            jackknife_terms(matrix_row(values, f), m, terms_of(self, f));
    }
    return g_steal_pointer(&estimator);
}

const gsl_matrix *cosine_units(const Estimator *cosine)
{
    return ((const Cosine *)cosine)->unit;
}

void cosine_pair(double *x, double *y, size_t m, const EstimatorOptions *options, Estimator *out,
                 const EstimatorPlanes *planes)
{
    static const Block pair = { .rows = 1, .columns = 1 };
    static const RowPairs only = { .block = &pair, .count = 1 };
    *out = describe(2, (double)m - 1);
    vector_normalise(x, m);
    vector_normalise(y, m);
    const double r = *planes->estimate = cosine_snap(vector_dot(x, y, m));
    *planes->scaled_variance = 1;
    if (options->inference == INFERENCE_CALIBRATED) {
        g_autofree double *space = g_new(double, 4 * padded(m) + 8);
        double *terms[] = { cache_aligned(space), cache_aligned(space) + 2 * padded(m) };
        jackknife_terms(x, m, terms[0]);
        jackknife_terms(y, m, terms[1]);
        jackknife(terms[0], terms[1], m, &only, &r, planes->scaled_variance);
    }
    if (planes->key)
        t_keys(1, out->null_distribution.df, &r, planes->scaled_variance, planes->key);
}
