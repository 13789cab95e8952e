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
    double unbiasing; /* of the products' variance */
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

static void fill(const Estimator *estimator, const Block *block, double *estimate, double *spread,
                 double *scratch G_GNUC_UNUSED)
{
    const Covariance *self = (const Covariance *)estimator;
    block_products(self->values, block, estimate);
    block_products(self->squares, block, spread);
    finish(block_size(block), (double)self->values->size2, self->unbiasing, estimate, spread);
}

static void release(Estimator *estimator)
{
    Covariance *self = (Covariance *)estimator;
    gsl_matrix_free(self->values);
    gsl_matrix_free(self->squares);
    g_free(self);
}

static bool load_features(Covariance *self, const Residuals *residuals, Inference inference,
                          Error *err)
{
    const size_t m = residuals->values->size2;
    bool in_range = true;
#pragma omp parallel for reduction(&& : in_range)
    for (size_t f = 0; f < residuals->values->size1; f++) {
        double *x = matrix_row(self->values, f);
        residuals_copy(residuals, inference, f, x);
        for (size_t i = 0; i < m; i++)
            matrix_row(self->squares, f)[i] = x[i] * x[i];
        const double length = vector_length(x, m);
        in_range = in_range && !(length > largest_spread || length < 1 / largest_spread);
    }
    return in_range || fail(err, "covariances of values beyond 1e70, or below 1e-70, cannot be "
                                 "tested; change the units, or use --edge pearson");
}

static Estimator *prepare(const Residuals *residuals, Inference inference, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    const double size = calibrated ? residuals_effective(residuals) : (double)m;
    Covariance *self = NEW(Covariance, 1);
    self->estimator = (Estimator){ .features = p,
                                   .size = size,
                                   .df = calibrated ? size - 1 : INFINITY,
                                   .fill = fill,
                                   .free = release };
    g_autoptr(Estimator) estimator = &self->estimator;
    self->unbiasing = size / (size - 1);
    self->values = matrix_new(p, m, err);
    self->squares = matrix_new(p, m, err);
    if (!self->values || !self->squares || !load_features(self, residuals, inference, err))
        return NULL;
    return g_steal_pointer(&estimator);
}

static double truth(const gsl_matrix *covariance, size_t j, size_t k)
{
    return gsl_matrix_get(covariance, j, k);
}

const Measure covariance_measure = {
    .name = "covariance",
    .noun = "covariance",
    .means = "how much two features move together, in their own units",
    .scale = SCALE_LINEAR,
    .prepare = prepare,
    .truth = truth,
};
