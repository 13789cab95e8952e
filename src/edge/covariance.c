/* The mean product of residuals. Its spread is the variance of those products, which is one more
 * matrix product: of the squares. */
#include "base/numeric.h"
#include "edge/measure.h"

#include <math.h>

/* Fourth powers must stay within the range of a double. */
static const double largest_spread = 1e70;
static const double rounding = 1e-12;

typedef struct {
    Estimator estimator;
    gsl_matrix *values, *squares;
} Covariance;

VECTORISED static void finish(size_t count, double m, double unbiasing, double *estimate,
                              double *spread)
{
    const double share = 1 / m;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        estimate[i] *= share;
        const double square = spread[i] * share;
        const double variance = square - estimate[i] * estimate[i];
        spread[i] = variance < rounding * square ? 0 : variance * unbiasing;
    }
}

static void finish_block(const Estimator *estimator, size_t count, size_t m, const Planes *out)
{
    finish(count, (double)m, estimator->size / (estimator->size - 1), out->estimate, out->spread);
    if (out->key)
        wald_keys(count, out->estimate, out->spread, 1 / estimator->size, out->key);
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Covariance *self = (const Covariance *)estimator;
    block_products(self->values, block, out->estimate);
    block_products(self->squares, block, out->spread);
    finish_block(estimator, block_size(block), self->values->size2, out);
}

static void release(Estimator *estimator)
{
    Covariance *self = (Covariance *)estimator;
    gsl_matrix_free(self->values);
    gsl_matrix_free(self->squares);
    g_free(self);
}

static Estimator describe(size_t features, size_t m, double effective, Inference inference)
{
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    return (Estimator){ .features = features,
                        .effective = effective,
                        .size = calibrated ? effective : (double)m,
                        .reference = { KEY_IS_T, calibrated ? effective - 1 : INFINITY },
                        .fill = fill,
                        .free = release };
}

static bool square_features(Covariance *self, Error *err)
{
    const size_t m = self->values->size2;
    bool in_range = true;
#pragma omp parallel for reduction(&& : in_range)
    for (size_t f = 0; f < self->values->size1; f++) {
        const double *x = matrix_row(self->values, f);
        for (size_t i = 0; i < m; i++)
            matrix_row(self->squares, f)[i] = x[i] * x[i];
        const double length = vector_length(x, m);
        in_range = in_range && !(length > largest_spread || length < 1 / largest_spread);
    }
    return in_range || fail(err, "covariances of values beyond 1e70, or below 1e-70, cannot be "
                                 "tested; change the units, or use --edge pearson");
}

static Estimator *prepare(const Residuals *residuals, const Recipe *recipe, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    Covariance *self = NEW(Covariance, 1);
    self->estimator = describe(p, m, residuals_effective(residuals), recipe->inference);
    g_autoptr(Estimator) estimator = &self->estimator;
    self->values = residuals_weighted(residuals, recipe->inference, err);
    self->squares = matrix_new(p, m, err);
    if (!self->values || !self->squares || !square_features(self, err))
        return NULL;
    return g_steal_pointer(&estimator);
}

static void pair(double *x, double *y, size_t m, const Recipe *recipe, Estimator *out,
                 const Planes *planes)
{
    *out = describe(2, m, (double)m - 1, recipe->inference);
    const double weight = (double)m / (double)(m - 1);
    for (size_t i = 0; i < m; i++)
        x[i] *= y[i] * weight;
    *planes->estimate = vector_sum(x, m);
    *planes->spread = vector_dot(x, x, m);
    finish_block(out, 1, m, planes);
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
    .prepare = prepare,
    .pair = pair,
    .truth = truth,
};
