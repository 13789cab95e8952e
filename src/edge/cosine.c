/* With x and y the unit residuals times √(m/(m − 1)), leaving out sample i turns r into
 * (r − xᵢyᵢ) aᵢbᵢ, where a = 1/√(1 − x²) and b likewise. With α = a − 1 and u = x²a² = a² − 1,
 * the sums of these values and of their squares are four more matrix products. */
#include "edge/cosine.h"

#include "base/numeric.h"

#include <float.h>

enum { ALPHA, XA, XAA, U, JACKKNIFE_TERMS };

/* The products cancel, and a pair is summed directly, when r² or any x² is this close to 1. */
static const double delicate_within = 1e-4;
static const double nothing_left = 1e-11;

/* On the excess of a spread over 1, by the share of the samples' worth that a fit has spent. The
 * values were chosen on the grid of tests/bench/calibration.c. */
static const double surcharge_rate = 6;
static const double most_surcharge = 0.5;

typedef struct {
    Estimator estimator;
    gsl_matrix *unit;
    gsl_matrix *terms[JACKKNIFE_TERMS]; /* NULL for classical inference */
    double *alpha_sum, *u_sum;          /* NaN for a delicate feature */
} Cosine;

VECTORISED static void snap(size_t count, double *r)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        r[i] = cosine_snap(r[i]);
}

/* From the sum of the changes in r, and of their squares. */
static inline double relative_spread(double m, double r, double sum, double squares)
{
    const double variance = (squares - sum * sum * (1 / m)) * ((m - 1) / m);
    const double normal = at_least(1 - r * r, COSINE_PERFECT_WITHIN);
    return (m - 3) * variance / (normal * normal);
}

VECTORISED static double direct_spread(const double *x, const double *y, size_t count, double r)
{
    const double m = (double)count;
    const double stretch = m / (m - 1);
    double sum = 0;
    double squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < count; i++) {
        const double x_left = 1 - stretch * x[i] * x[i];
        const double y_left = 1 - stretch * y[i] * y[i];
        const double without = (r - stretch * x[i] * y[i]) / sqrt(x_left * y_left);
        /* If one sample holds all of a feature's variance, nothing correlates without it. */
        const double change =
            ((x_left < y_left ? x_left : y_left) > nothing_left ? without : 0) - r;
        sum += change;
        squares += change * change;
    }
    return squares < nothing_left * nothing_left ? 1 : relative_spread(m, r, sum, squares);
}

/* One row of the block; NaN where the pair is delicate. Returns how many are. */
VECTORISED static size_t product_spreads(const Cosine *self, const Block *block, size_t row,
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

static void jackknife(const Cosine *self, const Block *block, const Planes *out)
{
    for (size_t t = 0; t < JACKKNIFE_TERMS; t++)
        block_products(self->terms[t], block, out->scratch + t * block_size(block));
    for (size_t row = 0; row < block->rows; row++) {
        const double *r = out->estimate + row * block->columns;
        double *spread = out->spread + row * block->columns;
        if (product_spreads(self, block, row, r, out->scratch + row * block->columns, spread) == 0)
            continue;
        for (size_t c = block_first_column(block, row); c < block->columns; c++)
            if (isnan(spread[c]) && !isnan(r[c]))
                spread[c] = direct_spread(matrix_row(self->unit, block->row + row),
                                          matrix_row(self->unit, block->column + c),
                                          self->unit->size2, r[c]);
    }
}

/* A fit leans toward the far-out samples, so its residuals understate heavy tails. */
VECTORISED static void restore_tails(size_t count, double surcharge, double *spread)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        spread[i] += surcharge * at_least(spread[i] - 1, 0);
}

/* The usual t of a correlation, shrunk by the spread where that exceeds normal data's. */
VECTORISED static void t_keys(size_t count, double df, const double *r, const double *spread,
                              double *key)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        key[i] = fabs(r[i]) *
                 sqrt(df / (at_least(1 - r[i] * r[i], DBL_EPSILON) * at_least(spread[i], 1)));
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Cosine *self = (const Cosine *)estimator;
    block_products(self->unit, block, out->estimate);
    snap(block_size(block), out->estimate);
    if (self->terms[0])
        jackknife(self, block, out);
    else
        vector_fill(out->spread, block_size(block), 1);
    const double spent = 1 - estimator->effective / (double)(self->unit->size2 - 1);
    if (self->terms[0] && spent > 1e-9)
        restore_tails(block_size(block), fmin(surcharge_rate * spent, most_surcharge), out->spread);
    if (out->key)
        t_keys(block_size(block), estimator->reference.df, out->estimate, out->spread, out->key);
}

VECTORISED static void prepare_jackknife(Cosine *self, size_t f)
{
    const size_t m = self->unit->size2;
    const double stretch = sqrt((double)m / (double)(m - 1));
    const double *unit = matrix_row(self->unit, f);
    double *alpha = matrix_row(self->terms[ALPHA], f);
    double *xa = matrix_row(self->terms[XA], f);
    double *xaa = matrix_row(self->terms[XAA], f);
    double *u = matrix_row(self->terms[U], f);
    size_t delicate = 0;
#pragma omp simd reduction(+ : delicate)
    for (size_t i = 0; i < m; i++) {
        const double x = stretch * unit[i];
        const double a = 1 / sqrt(at_least(1 - x * x, delicate_within));
        delicate += 1 - x * x < delicate_within;
        alpha[i] = x * x * a * a / (a + 1);
        xa[i] = x * a;
        xaa[i] = x * a * a;
        u[i] = x * x * a * a;
    }
    self->alpha_sum[f] = delicate ? NAN : vector_sum(alpha, m);
    self->u_sum[f] = vector_sum(u, m);
}

static void release(Estimator *estimator)
{
    Cosine *self = (Cosine *)estimator;
    gsl_matrix_free(self->unit);
    for (size_t t = 0; t < JACKKNIFE_TERMS; t++)
        gsl_matrix_free(self->terms[t]);
    g_free(self->alpha_sum);
    g_free(self->u_sum);
    g_free(self);
}

static Estimator describe(size_t features, double effective)
{
    return (Estimator){ .features = features,
                        .effective = effective,
                        .size = effective - 2,
                        .least_spread = 1,
                        .reference = { KEY_IS_T, effective - 1 },
                        .fill = fill,
                        .free = release };
}

Estimator *cosine_new(gsl_matrix *values, double effective, Inference inference, Error *err)
{
    if (!values)
        return NULL;
    const size_t p = values->size1;
    Cosine *self = NEW(Cosine, 1);
    *self = (Cosine){ describe(p, effective), values, { NULL }, NEW(double, p), NEW(double, p) };
    g_autoptr(Estimator) estimator = &self->estimator;
    estimator->scratch_planes = inference == INFERENCE_CALIBRATED ? JACKKNIFE_TERMS : 0;
    for (size_t t = 0; t < estimator->scratch_planes; t++) {
        self->terms[t] = matrix_new(p, values->size2, err);
        if (!self->terms[t])
            return NULL;
    }
#pragma omp parallel for if (threads_pay(p * values->size2))
    for (size_t f = 0; f < p; f++) {
        vector_normalise(matrix_row(values, f), values->size2);
        if (self->terms[0])
            prepare_jackknife(self, f);
    }
    return g_steal_pointer(&estimator);
}

const gsl_matrix *cosine_units(const Estimator *cosine)
{
    return ((const Cosine *)cosine)->unit;
}

void cosine_pair(double *x, double *y, size_t m, const Recipe *recipe, Estimator *out,
                 const Planes *planes)
{
    *out = describe(2, (double)m - 1);
    vector_normalise(x, m);
    vector_normalise(y, m);
    const double r = *planes->estimate = cosine_snap(vector_dot(x, y, m));
    *planes->spread = recipe->inference == INFERENCE_CALIBRATED ? direct_spread(x, y, m, r) : 1;
    if (planes->key)
        t_keys(1, out->reference.df, planes->estimate, planes->spread, planes->key);
}
