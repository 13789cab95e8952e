/* The covariance: the mean product of two features' residuals. Its scaled variance is the variance
 * of those products, which takes one more matrix product, of the squared residuals.
 *
 * A sample that lacks the rare large products has both a low estimate and a low variance. So the
 * calibrated variance has a floor, which comes from each feature's own variance and kurtosis. */
#include "base/numeric.h"
#include "edge/measure.h"

#include <gsl/gsl_math.h>

/* Fourth powers must stay within the range of a double. */
static const double largest_length = 1e70;
static const double rounding = 1e-12;
static const double least_share = 0.9; /* of the scaled variance that independent features have */

/* Of one feature; both are 0 for classical inference. */
typedef struct {
    double variance;
    double tail; /* the SD times the root of the kurtosis in excess of the normal's, or 0 */
} Margin;

typedef struct {
    Estimator estimator;
    gsl_matrix *values, *squares;
    Margin *margins;
} Covariance;

static Margin margin_of(const double *x, size_t m, double weight, Inference inference)
{
    if (inference == INFERENCE_CLASSICAL)
        return (Margin){ 0, 0 };
    double squares = 0;
    double fourths = 0;
#pragma omp simd reduction(+ : squares, fourths)
    for (size_t i = 0; i < m; i++) {
        squares += x[i] * x[i];
        fourths += x[i] * x[i] * x[i] * x[i];
    }
    const double variance = squares / (double)m;
    return (Margin){ weight * variance,
                     sqrt(weight * at_least(fourths / squares - 3 * variance, 0)) };
}

/* Turns lists of Σ xy and Σ x²y² into estimates and scaled variances, in place. `own` times each of
 * `others` gives the product of that pair's margins. */
VECTORISED static void from_sums(const Estimator *estimator, size_t m, Margin own, size_t count,
                                 const Margin *others, double *estimate, double *scaled_variance)
{
    const double share = 1 / (double)m;
    const double lost =
        isinf(estimator->null_distribution.df) ? 1 : 2; /* classical, or calibrated */
    const double unbiasing = estimator->divisor / (estimator->divisor - lost);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        estimate[i] *= share;
        const double square = scaled_variance[i] * share;
        const double variance = square - estimate[i] * estimate[i];
        const double least = least_share * own.variance * others[i].variance +
                             own.tail * others[i].tail * fabs(estimate[i]);
        scaled_variance[i] =
            at_least(variance < rounding * square ? 0 : variance * unbiasing, least);
    }
}

static void add_keys(const Estimator *estimator, size_t count, const EstimatorPlanes *out)
{
    if (out->key)
        wald_keys(count, out->estimate, out->scaled_variance, 1 / estimator->divisor, out->key);
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Covariance *self = (const Covariance *)estimator;
    block_products(self->values, block, out->estimate);
    if (out->least_key < ESTIMATES_ONLY)
        block_products(self->squares, block, out->scaled_variance);
    else
        vector_fill(out->scaled_variance, block_size(block), 0);
    for (size_t row = 0; row < block->rows; row++)
        from_sums(estimator, self->values->size2, self->margins[block->row + row], block->columns,
                  self->margins + block->column, out->estimate + row * block->columns,
                  out->scaled_variance + row * block->columns);
    add_keys(estimator, block_size(block), out);
}

static void finish(const Estimator *estimator, const ListedPairs *pairs, const EstimatorPlanes *out)
{
    const Covariance *self = (const Covariance *)estimator;
    Margin products[MOST_PAIRS_LISTED];
    for (size_t k = 0; k < pairs->count; k++) {
        const Margin from = self->margins[pairs->from[k]];
        const Margin to = self->margins[pairs->to[k]];
        products[k] = (Margin){ from.variance * to.variance, from.tail * to.tail };
    }
    from_sums(estimator, self->values->size2, (Margin){ 1, 1 }, pairs->count, products,
              out->estimate, out->scaled_variance);
    add_keys(estimator, pairs->count, out);
}

static double tail(const Estimator *estimator, size_t feature)
{
    const Margin margin = ((const Covariance *)estimator)->margins[feature];
    return margin.tail / sqrt(margin.variance);
}

/* The skewness of the mean product, from the samples that have both features. */
static double skewness(const Estimator *estimator, size_t from, size_t to)
{
    const gsl_matrix *values = ((const Covariance *)estimator)->values;
    g_autofree double *x = NEW(double, 2 * values->size2);
    double *y = x + values->size2;
    size_t m = 0;
    for (size_t i = 0; i < values->size2; i++) {
        x[m] = matrix_row(values, from)[i];
        y[m] = matrix_row(values, to)[i];
        if (!isnan(x[m] + y[m]))
            m++;
    }
    if (m < values->size2) {
        vector_centre(x, m);
        vector_centre(y, m);
    }
    for (size_t i = 0; i < m; i++)
        x[i] *= y[i];
    const double length = vector_length(x, m);
    vector_centre(x, m);
    const double centred_length = vector_length(x, m);
    double cubes = 0;
    for (size_t i = 0; centred_length > sqrt(rounding) * length && i < m; i++)
        cubes += gsl_pow_3(x[i] / centred_length);
    return cubes;
}

static void release(Estimator *estimator)
{
    Covariance *self = (Covariance *)estimator;
    gsl_matrix_free(self->values);
    gsl_matrix_free(self->squares);
    g_free(self->margins);
    g_free(self);
}

static Estimator describe(size_t features, size_t m, double effective, Inference inference)
{
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    return (
        Estimator){ .features = features,
                    .effective = effective,
                    .divisor = calibrated ? effective : (double)m,
                    .null_distribution = { KEY_IS_T, .df = calibrated ? effective - 1 : INFINITY },
                    .fill = fill,
                    .free = release,
                    .skewness = calibrated ? skewness : NULL };
}

static bool square_features(Covariance *self, Inference inference, Error *err)
{
    const size_t m = self->values->size2;
    bool in_range = true;
#pragma omp parallel for reduction(&& : in_range) if (threads_are_worthwhile(self->values->size1 * m))
    for (size_t f = 0; f < self->values->size1; f++) {
        const double *x = matrix_row(self->values, f);
        for (size_t i = 0; i < m; i++)
            matrix_row(self->squares, f)[i] = x[i] * x[i];
        const double length = vector_length(x, m);
        self->margins[f] = margin_of(x, m, 1, inference);
        in_range = in_range && !(length > largest_length || length < 1 / largest_length);
    }
    return in_range || fail(err, "covariances of values beyond 1e70, or below 1e-70, cannot be "
                                 "tested; change the units, or use --edge pearson");
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    Covariance *self = NEW(Covariance, 1);
    self->estimator = describe(p, m, residuals_effective(residuals), options->inference);
    g_autoptr(Estimator) estimator = &self->estimator;
    self->values = residuals_weighted(residuals, options->inference, err);
    self->squares = matrix_new(p, m, err);
    self->margins = NEW(Margin, p);
    if (!self->values || !self->squares || !square_features(self, options->inference, err))
        return NULL;
    const bool has_floor = options->inference == INFERENCE_CALIBRATED;
    estimator->dot =
        (DotProducts){ self->values, 1 / (double)m, has_floor ? least_share : 0, finish, tail };
    /* Uneven weights raise the variance that independent features have. */
    for (size_t f = 0; residuals->balance.roots && f < p; f++)
        self->margins[f].variance *= sqrt(residuals->balance.design_effect);
    return g_steal_pointer(&estimator);
}

static void pair(double *x, double *y, size_t m, double effective, const EstimatorOptions *options,
                 Estimator *out, const EstimatorPlanes *planes)
{
    *out = describe(2, m, effective, options->inference);
    const double weight = (double)m / (double)(m - 1);
    const Margin first = margin_of(x, m, weight, options->inference);
    const Margin second = margin_of(y, m, weight, options->inference);
    for (size_t i = 0; i < m; i++)
        x[i] *= y[i] * weight;
    *planes->estimate = vector_sum(x, m);
    *planes->scaled_variance = vector_dot(x, x, m);
    from_sums(out, m, first, 1, &second, planes->estimate, planes->scaled_variance);
    add_keys(out, 1, planes);
}

static bool truth(gsl_matrix *covariance G_GNUC_UNUSED)
{
    return true;
}

const Measure covariance_measure = {
    .name = "covariance",
    .noun = "covariance",
    .means = "how much two features move together, in their own units",
    .scale = SCALE_LINEAR,
    .by_moments = true,
    .in_units = true,
    .prepare = prepare,
    .pair = pair,
    .truth = truth,
};
