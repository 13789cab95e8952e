/* The jackknife (Tukey 1958) without refitting. Let x and y be the unit residuals times √(m/(m −
 * 1)). Leaving out sample i turns r into (r − xᵢyᵢ) aᵢbᵢ, where a = 1/√(1 − x²) and b likewise for
 * y.
 *
 * For partial correlations, leaving it out changes the inverse by the formula of Sherman and
 * Morrison (1950). With h its leverage among all the features, let x and y be the unit residuals
 * over √(1 − h). Then r becomes (r + xᵢyᵢ) aᵢbᵢ, where a = 1/√(1 + x²).
 *
 * The calibrated test also allows for near ties (ties.h) and for samples that differ in noise
 * (noise.h). The jackknife and the ties can only lower a key, so they are looked at just for the
 * pairs whose key reaches least_key without them. */
#include "edge/cosine.h"

#include "base/numeric.h"

#include <float.h>

static const double nothing_left = 1e-11;

typedef struct {
    double sign;  /* of xᵢyᵢ */
    double scale; /* makes the scaled variance near 1 for normal data */
} Jackknife;

static const Jackknife marginal_form = { -1, 1 };

typedef struct {
    Estimator estimator;
    gsl_matrix *unit;
    double *space, *terms; /* for each feature, a and then xa; NULL for classical inference */
    Jackknife form;
} Cosine;

VECTORISED static void snap(size_t count, double *r)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        r[i] = cosine_snap(r[i]);
}

/* Terms are padded to whole cache lines, by samples that change nothing. */
VECTORISED static void jackknife_terms(const double *unit, size_t m, double *a)
{
    const double stretch = sqrt((double)m / (double)(m - 1));
    double *xa = a + lanes_padded(m);
    vector_fill(a + m, lanes_padded(m) - m, 1);
    vector_fill(xa + m, lanes_padded(m) - m, 0);
#pragma omp simd
    for (size_t i = 0; i < m; i++) {
        const double x = stretch * unit[i];
        /* If one sample holds all of a feature's variance, nothing correlates without it. */
        a[i] = 1 - x * x > nothing_left ? 1 / sqrt(1 - x * x) : 0;
        xa[i] = x * a[i];
    }
}

/* Lists the scaled variances of the pairs, whose correlations are listed in `r`. */
VECTORISED static void jackknife(const double *terms, size_t samples, Jackknife form,
                                 const ListedPairs *pairs, const double *r, double *out)
{
    const size_t length = lanes_padded(samples);
    double sums[MOST_PAIRS_LISTED];
    for (size_t k = 0; k < pairs->count; k++) {
        const double *own = terms + 2 * length * pairs->from[k];
        const double *other = terms + 2 * length * pairs->to[k];
        const double signed_r = form.sign * r[k]; /* each change is found times the sign */
        double sum = 0;
        double squares = 0;
#pragma omp simd reduction(+ : sum, squares)
        for (size_t i = 0; i < length; i++) {
            const double change =
                signed_r * (own[i] * other[i] - 1) + own[length + i] * other[length + i];
            sum += change;
            squares += change * change;
        }
        sums[k] = sum;
        out[k] = squares;
    }
    const double m = (double)samples;
    const double factor = form.scale * (m - 3) * (m - 1) / (m * m);
#pragma omp simd
    for (size_t k = 0; k < pairs->count; k++) {
        const double normal = at_least(1 - r[k] * r[k], COSINE_PERFECT_WITHIN);
        const double scaled_variance =
            factor * (m * out[k] - sums[k] * sums[k]) / (normal * normal);
        out[k] = out[k] < nothing_left * nothing_left ? 1 : scaled_variance;
    }
}

static double *terms_of(const Cosine *self, size_t feature)
{
    return self->terms + 2 * lanes_padded(self->unit->size2) * feature;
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

/* Lists the pairs' calibrated scaled variances, and their keys unless `keys` is NULL. */
static void calibrate(const Cosine *self, const ListedPairs *pairs, const double *r,
                      double *variances, double *keys)
{
    const Estimator *estimator = &self->estimator;
    const double df = estimator->effective - 1;
    const double noise = estimator->noise;
    jackknife(self->terms, self->unit->size2, self->form, pairs, r, variances);
    double most[MOST_PAIRS_LISTED];
    for (size_t k = 0; k < pairs->count; k++) {
        most[k] = INFINITY;
        variances[k] = at_least(variances[k], noise);
        near_ties_allow(&estimator->ties[pairs->from[k]], &estimator->ties[pairs->to[k]], df, r[k],
                        &variances[k], &most[k]);
    }
    if (!keys)
        return;
    t_keys(pairs->count, df, r, variances, keys);
#pragma omp simd
    for (size_t k = 0; k < pairs->count; k++)
        keys[k] = keys[k] > most[k] ? most[k] : keys[k];
}

/* The same for some pairs of a row, given the block's plane of estimates. */
static void calibrate_in_row(const Cosine *self, const RowPairs *row, const double *estimates,
                             double *variances, double *keys)
{
    ListedPairs pairs;
    pairs.count = row->count;
    for (size_t i = 0; i < row->count; i++) {
        pairs.from[i] = (uint32_t)(row->block->row + row->row);
        pairs.to[i] = (uint32_t)row->block->column + row->columns[i];
    }
    double r[LONGEST_SIDE];
    calibrate(self, &pairs, row_pairs_gather(row, estimates, r), variances, keys);
}

static void exact_variances(const Estimator *estimator, const RowPairs *pairs,
                            const double *estimates, double *out)
{
    calibrate_in_row((const Cosine *)estimator, pairs, estimates, out, NULL);
}

static void calibrate_row(const Cosine *self, const Block *block, size_t row,
                          const EstimatorPlanes *out)
{
    RowPairs pairs;
    row_pairs_find(&pairs, block, row, out->key, out->least_key);
    double variances[LONGEST_SIDE];
    double keys[LONGEST_SIDE];
    calibrate_in_row(self, &pairs, out->estimate, variances, out->key ? keys : NULL);
    row_pairs_scatter(&pairs, variances, out->scaled_variance);
    if (out->key)
        row_pairs_scatter(&pairs, keys, out->key);
}

/* The test that allows only for the table's noise. Calibrating it can only lower a key. */
static void test_plainly(const Estimator *estimator, size_t count, const EstimatorPlanes *out)
{
    vector_fill(out->scaled_variance, count, estimator->noise);
    if (out->key)
        t_keys(count, estimator->effective - 1, out->estimate, out->scaled_variance, out->key);
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Cosine *self = (const Cosine *)estimator;
    block_products(self->unit, block, out->estimate);
    snap(block_size(block), out->estimate);
    test_plainly(estimator, block_size(block), out);
    for (size_t row = 0; self->terms && out->least_key < ESTIMATES_ONLY && row < block->rows; row++)
        calibrate_row(self, block, row, out);
}

static void finish(const Estimator *estimator, const ListedPairs *pairs, const EstimatorPlanes *out)
{
    const Cosine *self = (const Cosine *)estimator;
    snap(pairs->count, out->estimate);
    if (self->terms && out->least_key < ESTIMATES_ONLY)
        calibrate(self, pairs, out->estimate, out->scaled_variance, out->key);
    else
        test_plainly(estimator, pairs->count, out);
}

static void release(Estimator *estimator)
{
    Cosine *self = (Cosine *)estimator;
    gsl_matrix_free(self->unit);
    g_free(self->space);
    g_free(self->estimator.ties);
    g_free(self);
}

static Estimator describe(size_t features, double effective, double noise)
{
    Estimator estimator = { .features = features,
                            .effective = effective,
                            .divisor = effective - 2,
                            .least_scaled_variance = 1,
                            .noise = noise,
                            .fill = fill,
                            .free = release };
    estimator.null_distribution = (NullDistribution){ KEY_IS_T, .df = estimator_df(&estimator) };
    return estimator;
}

static void prepare_feature(Cosine *self, const Residuals *residuals, size_t f)
{
    const size_t m = self->unit->size2;
    const double df = self->estimator.effective - 1;
    double *x = matrix_row(self->unit, f);
    vector_normalise(x, m);
    if (!self->terms)
        return;
    jackknife_terms(x, m, terms_of(self, f));
    near_ties_add(&self->estimator.ties[f], x, m, 1, df);
    if (residuals && residuals->adjusted)
        estimator_add_raw_ties(&self->estimator, f, residuals, f);
}

static Estimator *build(gsl_matrix *values, const Residuals *residuals, double effective,
                        const EstimatorOptions *options, Error *err)
{
    if (!values)
        return NULL;
    const size_t p = values->size1;
    const size_t m = values->size2;
    /* Uneven weights make samples differ in noise, by a known amount. */
    const double noise = at_least(estimator_noise(values, effective, options, err),
                                  residuals ? residuals->balance.design_effect : 0);
    Cosine *self = NEW(Cosine, 1);
    *self = (Cosine){ .estimator = describe(p, effective, noise),
                      .unit = values,
                      .form = marginal_form };
    g_autoptr(Estimator) estimator = &self->estimator;
    estimator->dot = (DotProducts){ .vectors = values, .factor = 1, .finish = finish };
    if (options->inference == INFERENCE_CALIBRATED) {
        estimator->exact_variances = exact_variances;
        self->estimator.ties = NEW(NearTies, p);
        self->space = NEW_LARGE(double, 2 * p * lanes_padded(m) + 8, err);
        if (!self->space || isnan(noise))
            return NULL;
        self->terms = cache_aligned(self->space);
    }
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++)
        prepare_feature(self, residuals, f);
    return g_steal_pointer(&estimator);
}

Estimator *cosine_new(gsl_matrix *values, double effective, Inference inference, Error *err)
{
    return build(values, NULL, effective, &(EstimatorOptions){ .inference = inference }, err);
}

Estimator *cosine_of(gsl_matrix *scores, const Residuals *residuals,
                     const EstimatorOptions *options, Error *err)
{
    return build(scores, residuals, estimator_effective(residuals, options->inference), options,
                 err);
}

/* Feature j's row of the inverse times the data is uⱼ/(xⱼ·uⱼ), for its unit residuals uⱼ. */
static double *leverages(const gsl_matrix *unit, const gsl_matrix *residuals)
{
    const size_t m = unit->size2;
    double *h = NEW(double, m);
    vector_fill(h, m, 1 / (double)m);
    for (size_t f = 0; f < unit->size1; f++) {
        const double *x = matrix_row(unit, f);
        const double *u = matrix_row(residuals, f);
        const double share = 1 / vector_dot(x, u, m);
        for (size_t i = 0; i < m; i++)
            h[i] += share * x[i] * u[i];
    }
    return h;
}

static void partial_terms(const double *unit, const double *h, size_t m, double *a)
{
    for (size_t i = 0; i < m; i++) {
        const double x = unit[i] / sqrt(at_least(1 - h[i], nothing_left));
        a[i] = 1 / sqrt(1 + x * x);
        a[lanes_padded(m) + i] = x * a[i];
    }
}

/* A regression absorbs a noisy sample, so unequal noise is looked for in the features.
 * With a share s of the degrees of freedom left, normal data have a variance 1/s times a marginal
 * correlation's, and the jackknife overstates that by 1/s again. */
Estimator *cosine_of_partials(gsl_matrix *residuals, const gsl_matrix *unit, double effective,
                              Inference inference, Error *err)
{
    const double before = effective + (double)unit->size1 - 2;
    EstimatorOptions options = { .inference = inference };
    options.noise = estimator_noise(unit, before, &options, err);
    g_autoptr(Estimator) estimator = build(residuals, NULL, effective, &options, err);
    if (!estimator || inference != INFERENCE_CALIBRATED)
        return g_steal_pointer(&estimator);
    Cosine *self = (Cosine *)estimator;
    const size_t m = unit->size2;
    self->form = (Jackknife){ 1, (effective / before) * (effective / before) };
    g_autofree double *h = leverages(unit, residuals);
    for (size_t f = 0; f < unit->size1; f++)
        partial_terms(matrix_row(residuals, f), h, m, terms_of(self, f));
    return isnan(options.noise) ? NULL : g_steal_pointer(&estimator);
}

const gsl_matrix *cosine_units(const Estimator *cosine)
{
    return ((const Cosine *)cosine)->unit;
}

static double jackknife_pair(const double *x, const double *y, size_t m, double r)
{
    static const ListedPairs only = { 1, { 0 }, { 1 } };
    g_autofree double *space = g_new(double, 4 * lanes_padded(m) + 8);
    double *terms = cache_aligned(space);
    jackknife_terms(x, m, terms);
    jackknife_terms(y, m, terms + 2 * lanes_padded(m));
    double scaled_variance = NAN;
    jackknife(terms, m, marginal_form, &only, &r, &scaled_variance);
    return scaled_variance;
}

static void allow_for_pair_ties(const double *x, const double *y, size_t m,
                                const Estimator *estimator, const EstimatorPlanes *planes)
{
    const double df = estimator->null_distribution.df;
    NearTies ties[2] = { 0 };
    near_ties_add(&ties[0], x, m, 1, estimator->effective - 1);
    near_ties_add(&ties[1], y, m, 1, estimator->effective - 1);
    near_ties_allow(&ties[0], &ties[1], estimator->effective - 1, *planes->estimate,
                    planes->scaled_variance, planes->key);
    if (planes->key)
        *planes->key = ties_limit_t(*planes->key, df, fmax(ties_least_p(x, m), ties_least_p(y, m)));
}

void cosine_pair(double *x, double *y, size_t m, double effective, const EstimatorOptions *options,
                 Estimator *out, const EstimatorPlanes *planes)
{
    const bool calibrated = options->inference == INFERENCE_CALIBRATED;
    *out = describe(2, effective, calibrated ? fmax(options->noise, 1) : 1);
    vector_normalise(x, m);
    vector_normalise(y, m);
    const double r = *planes->estimate = cosine_snap(vector_dot(x, y, m));
    *planes->scaled_variance = calibrated ? at_least(jackknife_pair(x, y, m, r), out->noise) : 1;
    if (planes->key)
        t_keys(1, out->effective - 1, &r, planes->scaled_variance, planes->key);
    if (calibrated && 1 - r * r < near_ties_reach(m, out->effective - 1))
        allow_for_pair_ties(x, y, m, out, planes);
}
