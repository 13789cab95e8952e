/* The cosine of two features' residuals. Its calibrated spread is the jackknife variance of r,
 * relative to what normal data would give.
 *
 * With x and y the unit residuals times √(m/(m − 1)), leaving out sample i turns r into
 * (r − xᵢyᵢ) aᵢbᵢ, where a = 1/√(1 − x²) and b likewise. With α = a − 1 and u = x²a² = a² − 1,
 * the sums of these values and of their squares are four more matrix products. */
#include "base/numeric.h"
#include "edge/measure.h"

#include <math.h>

enum { ALPHA, XA, XAA, U, JACKKNIFE_TERMS };

static const double perfect_within = 1e-13;
/* The products cancel, and a pair is summed directly, when r² or any x² is this close to 1. */
static const double delicate_within = 1e-4;
static const double nothing_left = 1e-11;

typedef struct {
    Estimator estimator;
    gsl_matrix *unit;
    gsl_matrix *terms[JACKKNIFE_TERMS]; /* NULL for classical inference */
    double *alpha_sum, *u_sum;          /* NaN for a delicate feature */
} Pearson;

VECTORISED static void snap(size_t count, double *r)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        r[i] = fabs(r[i]) > 1 - perfect_within ? copysign(1, r[i]) : r[i];
}

/* From the sum of the changes in r, and of their squares. */
static inline double relative_spread(double m, double r, double sum, double squares)
{
    const double variance = (squares - sum * sum * (1 / m)) * ((m - 1) / m);
    const double normal = at_least(1 - r * r, perfect_within);
    return (m - 3) * variance / (normal * normal);
}

static double direct_spread(const Pearson *self, size_t j, size_t k, double r)
{
    const double m = (double)self->unit->size2;
    const double *x = matrix_row(self->unit, j);
    const double *y = matrix_row(self->unit, k);
    const double stretch = m / (m - 1);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < self->unit->size2; i++) {
        const double x_left = 1 - stretch * x[i] * x[i];
        const double y_left = 1 - stretch * y[i] * y[i];
        /* If one sample holds all of a feature's variance, nothing correlates without it. */
        const bool varies = x_left > nothing_left && y_left > nothing_left;
        const double without = varies ? (r - stretch * x[i] * y[i]) / sqrt(x_left * y_left) : 0;
        sum += without - r;
        squares += (without - r) * (without - r);
    }
    return squares < nothing_left * nothing_left ? 1 : relative_spread(m, r, sum, squares);
}

/* One row of the block; NaN where the pair is delicate. Returns how many are. */
VECTORISED static size_t product_spreads(const Pearson *self, const Block *block, size_t row,
                                         const double *r, const double *products, double *spread)
{
    const size_t plane = block_size(block);
    const double m = (double)self->unit->size2;
    const double own_alpha = self->alpha_sum[block->row + row];
    const double own_u = self->u_sum[block->row + row];
    const double *alpha_sum = self->alpha_sum + block->column;
    const double *u_sum = self->u_sum + block->column;
    size_t delicate = 0;
#pragma omp simd reduction(+ : delicate)
    for (size_t c = 0; c < block->columns; c++) {
        const double xy = products[XA * plane + c];
        const double uv = products[U * plane + c];
        const double ab = own_alpha + alpha_sum[c] + products[ALPHA * plane + c]; /* Σ ab − 1 */
        const double ab_squares = own_u + u_sum[c] + uv - 2 * ab;
        const double squares =
            r[c] * r[c] * ab_squares - 2 * r[c] * (products[XAA * plane + c] - xy) + uv;
        const double value = relative_spread(m, r[c], r[c] * ab - xy, squares);
        spread[c] = 1 - r[c] * r[c] < delicate_within ? NAN : value;
        delicate += spread[c] != spread[c];
    }
    return delicate;
}

static void fill(const Estimator *estimator, const Block *block, double *estimate, double *spread,
                 double *scratch)
{
    const Pearson *self = (const Pearson *)estimator;
    block_products(self->unit, block, estimate);
    snap(block_size(block), estimate);
    if (!self->terms[0]) {
        vector_fill(spread, block_size(block), 1);
        return;
    }
    for (size_t t = 0; t < JACKKNIFE_TERMS; t++)
        block_products(self->terms[t], block, scratch + t * block_size(block));
    for (size_t row = 0; row < block->rows; row++) {
        const size_t at = row * block->columns;
        if (product_spreads(self, block, row, estimate + at, scratch + at, spread + at) == 0)
            continue;
        for (size_t c = 0; c < block->columns; c++)
            if (isnan(spread[at + c]) && !isnan(estimate[at + c]))
                spread[at + c] =
                    direct_spread(self, block->row + row, block->column + c, estimate[at + c]);
    }
}

static void prepare_jackknife(Pearson *self, size_t f)
{
    const size_t m = self->unit->size2;
    const double stretch = sqrt((double)m / (double)(m - 1));
    bool delicate = false;
    for (size_t i = 0; i < m; i++) {
        const double x = stretch * matrix_row(self->unit, f)[i];
        const double a = 1 / sqrt(at_least(1 - x * x, delicate_within));
        delicate |= 1 - x * x < delicate_within;
        matrix_row(self->terms[ALPHA], f)[i] = x * x * a * a / (a + 1);
        matrix_row(self->terms[XA], f)[i] = x * a;
        matrix_row(self->terms[XAA], f)[i] = x * a * a;
        matrix_row(self->terms[U], f)[i] = x * x * a * a;
    }
    self->alpha_sum[f] = delicate ? NAN : vector_sum(matrix_row(self->terms[ALPHA], f), m);
    self->u_sum[f] = vector_sum(matrix_row(self->terms[U], f), m);
}

static void release(Estimator *estimator)
{
    Pearson *self = (Pearson *)estimator;
    gsl_matrix_free(self->unit);
    for (size_t t = 0; t < JACKKNIFE_TERMS; t++)
        gsl_matrix_free(self->terms[t]);
    g_free(self->alpha_sum);
    g_free(self->u_sum);
    g_free(self);
}

static bool allocate(Pearson *self, size_t p, size_t m, bool calibrated, Error *err)
{
    self->alpha_sum = NEW(double, p);
    self->u_sum = NEW(double, p);
    for (size_t t = 0; calibrated && t < JACKKNIFE_TERMS; t++) {
        self->terms[t] = matrix_new(p, m, err);
        if (!self->terms[t])
            return false;
    }
    self->unit = matrix_new(p, m, err);
    return self->unit != NULL;
}

static Estimator *prepare(const Residuals *residuals, Inference inference, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    const double effective =
        calibrated ? residuals_effective(residuals) : (double)(m - residuals_terms(residuals));
    Pearson *self = NEW(Pearson, 1);
    self->estimator = (Estimator){ .features = p,
                                   .size = effective - 2,
                                   .least_spread = 1,
                                   .df = effective - 1,
                                   .scratch_planes = calibrated ? JACKKNIFE_TERMS : 0,
                                   .fill = fill,
                                   .free = release };
    g_autoptr(Estimator) estimator = &self->estimator;
    if (!allocate(self, p, m, calibrated, err))
        return NULL;
#pragma omp parallel for
    for (size_t f = 0; f < p; f++) {
        double *x = matrix_row(self->unit, f);
        residuals_copy(residuals, inference, f, x);
        const double length = vector_length(x, m);
        for (size_t i = 0; i < m; i++)
            x[i] /= length;
        if (calibrated)
            prepare_jackknife(self, f);
    }
    return g_steal_pointer(&estimator);
}

static double truth(const gsl_matrix *covariance, size_t j, size_t k)
{
    return gsl_matrix_get(covariance, j, k) /
           sqrt(gsl_matrix_get(covariance, j, j) * gsl_matrix_get(covariance, k, k));
}

const Measure pearson_measure = {
    .name = "pearson",
    .noun = "Pearson correlation",
    .means = "how closely two features follow a straight line, from −1 to 1",
    .scale = SCALE_FISHER,
    .prepare = prepare,
    .truth = truth,
};
