#include "infer/gapped.h"

#include "base/numeric.h"
#include "edge/ties.h"

#include <string.h>

/* A sum of squares that centring cuts to this share has lost too many digits. */
static const double fragile_below = 1e-4;
static const double nothing_left = 1e-11; /* of a variance, without one sample */
/* A calibrated covariance's scaled variance is at least this share of var(x) var(y). */
static const double least_share = 0.9;

struct Gapped {
    gsl_matrix *rows;        /* from gapped_row */
    gsl_matrix *unit, *mask; /* centred and of length 1, with 0 in the gaps; 1 where present */
    gsl_matrix *by_sample;   /* samples × features: `unit`, but with NaN in the gaps */
    double *lengths, *worth; /* of each row */
    double *present;         /* how many values each has */
    double *tie_reach;       /* its ties may matter to a pair whose 1 − r² is below this */
    GPtrArray *gaps;         /* the places of each one's */
};

static size_t count_present(const double *x, size_t m)
{
    return vector_count_reaching(x, m, 0);
}

double gapped_row(const Residuals *residuals, Inference inference, size_t row, double *out)
{
    const size_t m = residuals->members->len;
    if (!residuals->adjusted && residuals->crossfit) {
        residuals_raw(residuals, row, out);
        return 1;
    }
    memcpy(out, matrix_row(residuals->values, row), m * sizeof *out);
    const double present = (double)count_present(out, m);
    if (!residuals->crossfit || present < 2)
        return 1;
    const OwnFit *own = residuals->own_fits
                            ? &residuals->own_fits[residuals_feature(residuals, row)]
                            : &(OwnFit){ 0 };
    const double *weights = own->weights ? own->weights : residuals->crossfit->weights;
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    for (size_t i = 0; i < m; i++)
        out[i] *= (calibrated ? weights[i] : 1) * sqrt((present - 1) / present);
    const double own_effective = calibrated ? own->effective : present - (double)own->terms;
    return (own->weights ? own_effective : estimator_effective(residuals, inference)) /
           (present - 1);
}

static void mask_row(Gapped *self, size_t f)
{
    const size_t m = self->rows->size2;
    const double *row = matrix_row(self->rows, f);
    double *unit = matrix_row(self->unit, f);
    double *mask = matrix_row(self->mask, f);
    for (size_t i = 0; i < m; i++) {
        mask[i] = !isnan(row[i]);
        unit[i] = isnan(row[i]) ? 0 : row[i];
        if (isnan(row[i]))
            g_array_append_val(self->gaps->pdata[f], i);
    }
    const double mean = vector_sum(unit, m) / fmax(vector_sum(mask, m), 1);
    for (size_t i = 0; i < m; i++)
        unit[i] -= mask[i] * mean;
    self->lengths[f] = vector_length(unit, m);
    /* A constant feature gets NaN throughout, and so do its products. */
    self->present[f] = vector_sum(mask, m);
    for (size_t i = 0; i < m; i++) {
        unit[i] = unit[i] / self->lengths[f];
        matrix_row(self->by_sample, i)[f] = mask[i] > 0 ? unit[i] : NAN;
    }
}

/* Some of a feature's samples have fewer distinct orders than all do. The square root allows for
 * their logarithm being halved. */
static double tie_reach(const Gapped *self, const Residuals *residuals, size_t f)
{
    const size_t all = self->rows->size2;
    g_autofree double *raw = NEW(double, 2 * all);
    double *own = raw + all;
    residuals_raw(residuals, f, raw);
    size_t m = 0;
    for (size_t i = 0; i < all; i++) {
        raw[m] = raw[i];
        own[m] = matrix_row(self->rows, f)[i];
        m += isnan(own[m]) ? 0U : 1U;
    }
    const double df = ((double)m - 1) * self->worth[f] - 1;
    if (m < FEWEST_SHARED || df < 1 || ties_least_p(raw, m) > 0)
        return INFINITY;
    NearTies ties = { 0 };
    near_ties_add(&ties, own, m, self->lengths[f], df);
    if (residuals->adjusted)
        near_ties_add(&ties, raw, m, self->lengths[f], df);
    return sqrt(ties.reach);
}

Gapped *gapped_new(const Residuals *residuals, Inference inference, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->members->len;
    g_autoptr(Gapped) self = NEW(Gapped, 1);
    *self = (Gapped){ matrix_new(p, m, err),
                      matrix_new(p, m, err),
                      matrix_new(p, m, err),
                      matrix_new(m, p, err),
                      NEW(double, p),
                      NEW(double, p),
                      NEW(double, p),
                      NEW(double, p),
                      g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref) };
    for (size_t f = 0; f < p; f++)
        g_ptr_array_add(self->gaps, indices_new());
    if (!self->rows || !self->unit || !self->by_sample || !self->mask)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++) {
        self->worth[f] = gapped_row(residuals, inference, f, matrix_row(self->rows, f));
        mask_row(self, f);
        self->tie_reach[f] = inference == INFERENCE_CALIBRATED ? tie_reach(self, residuals, f) : 0;
    }
    return g_steal_pointer(&self);
}

void gapped_free(Gapped *gapped)
{
    if (!gapped)
        return;
    gsl_matrix_free(gapped->rows);
    gsl_matrix_free(gapped->unit);
    gsl_matrix_free(gapped->by_sample);
    gsl_matrix_free(gapped->mask);
    g_free(gapped->lengths);
    g_free(gapped->worth);
    g_ptr_array_unref(gapped->gaps);
    g_free(gapped->present);
    g_free(gapped->tie_reach);
    g_free(gapped);
}

static bool varies(const double *x, size_t m)
{
    for (size_t i = 1; i < m; i++)
        if (x[i] != x[0])
            return true;
    return false;
}

Shared gapped_pair(const Gapped *gapped, size_t from, size_t to, double *x, double *y)
{
    const double *first = matrix_row(gapped->rows, from);
    const double *second = matrix_row(gapped->rows, to);
    const size_t all = gapped->rows->size2;
    size_t m = 0;
    for (size_t i = 0; i < all; i++) {
        const double a = x[m] = first[i];
        const double b = y[m] = second[i];
        m += isunordered(a, b) ? 0U : 1U;
    }
    const double effective = ((double)m - 1) * MIN(gapped->worth[from], gapped->worth[to]);
    if (effective <= LEAST_EFFECTIVE || m < FEWEST_SHARED || !varies(x, m) || !varies(y, m))
        return (Shared){ m, 0 };
    vector_centre(x, m);
    vector_centre(y, m);
    return (Shared){ m, effective };
}

bool gapped_ties_matter(const Gapped *gapped, size_t from, size_t to, double r, double samples)
{
    const bool loses_half = 2 * samples < MAX(gapped->present[from], gapped->present[to]);
    return loses_half || 1 - r * r < MAX(gapped->tie_reach[from], gapped->tie_reach[to]);
}

/* What centres a unit feature on the samples that another has, and makes its squares there sum to
 * m/(m − 1). */
typedef struct {
    double mean, scale, samples;
} Standardiser;

static inline Standardiser standardiser(const Gapped *gapped, size_t f, size_t other)
{
    const GArray *gaps = gapped->gaps->pdata[other];
    double m = gapped->present[f];
    double sum = 0;
    double squares = 1;
    for (size_t k = 0; k < gaps->len; k++) {
        const double x = matrix_row(gapped->unit, f)[indices_at(gaps, k)];
        m -= matrix_row(gapped->mask, f)[indices_at(gaps, k)];
        sum -= x;
        squares -= x * x;
    }
    return (Standardiser){ sum / m, m / sqrt((m - 1) * (m * squares - sum * sum)), m };
}

/* The formulas are those of edge/cosine.c. A sample that lacks either feature changes nothing. */
VECTORISED static double masked_jackknife(const Gapped *gapped, size_t from, size_t to, double r,
                                          double *samples)
{
    const Standardiser first = standardiser(gapped, from, to);
    const Standardiser second = standardiser(gapped, to, from);
    const double *x = matrix_row(gapped->unit, from);
    const double *y = matrix_row(gapped->unit, to);
    const double *has_x = matrix_row(gapped->mask, from);
    const double *has_y = matrix_row(gapped->mask, to);
    const size_t all = gapped->unit->size2;
    double sum = 0;
    double squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < all; i++) {
        const double a = (x[i] - first.mean) * first.scale;
        const double b = (y[i] - second.mean) * second.scale;
        const double left = (1 - a * a) * (1 - b * b);
        const double without = (r - a * b) / sqrt(at_least(left, nothing_left));
        const double change = ((left > nothing_left ? without : 0) - r) * (has_x[i] * has_y[i]);
        sum += change;
        squares += change * change;
    }
    const double m = *samples = first.samples;
    return (m - 3) * (m - 1) * (m * squares - sum * sum) / (m * m * (1 - r * r) * (1 - r * r));
}

double gapped_jackknife(const Gapped *gapped, size_t from, size_t to, double r, Shared *shared)
{
    double m = 0;
    const double scaled_variance = masked_jackknife(gapped, from, to, r, &m);
    *shared = (Shared){ (size_t)m, (m - 1) * MIN(gapped->worth[from], gapped->worth[to]) };
    return scaled_variance;
}

/* Of the `count` features from `first`, the number, sum and sum of squares of the values that lie
 * in the gaps of feature `f`. They go in three planes, `stride` apart. */
VECTORISED static void sum_in_gaps(const Gapped *gapped, size_t f, size_t first, size_t count,
                                   size_t stride, double *out)
{
    for (size_t plane = 0; plane < 3; plane++)
        memset(out + plane * stride, 0, count * sizeof *out);
    const GArray *gaps = gapped->gaps->pdata[f];
    for (size_t g = 0; g < gaps->len; g++) {
        const double *values = matrix_row(gapped->by_sample, indices_at(gaps, g)) + first;
#pragma omp simd
        for (size_t k = 0; k < count; k++) {
            const double value = isnan(values[k]) ? 0 : values[k];
            out[k] += isnan(values[k]) ? 0 : 1;
            out[stride + k] += value;
            out[2 * stride + k] += value * value;
        }
    }
}

/* Turns one row's products into correlations. A unit feature's values sum to 0 and their squares to
 * 1, so its sums over the shared samples follow from those in the other's gaps. `of_columns` and
 * `of_rows` have those, and the latter's planes are transposed. The first of `of_columns` becomes
 * the root of the product of the centred sums of squares. */
VECTORISED static void correlate_shared(const Block *block, const double *present,
                                        double *of_columns, const double *of_rows, double *samples,
                                        double *products)
{
    const size_t size = block_size(block);
    const size_t rows = block->rows;
    const size_t columns = block->columns;
#pragma omp simd
    for (size_t c = 0; c < columns; c++) {
        samples[c] = present[c] - of_columns[c];
        const double share = 1 / samples[c];
        const double x = of_rows[size + c * rows];
        const double y = of_columns[size + c];
        const double xx = 1 - of_rows[2 * size + c * rows] - x * x * share;
        const double yy = 1 - of_columns[2 * size + c] - y * y * share;
        of_columns[c] = sqrt(at_least(xx * yy, 0));
        const double r = (products[c] - x * y * share) / of_columns[c];
        const double margin = -at_least(at_least(-xx, -yy), fabs(r) - 1);
        products[c] = margin > fragile_below ? r : NAN;
    }
}

/* One row's edges from its correlations. `worth` and `lengths` are the columns'. */
typedef struct {
    size_t count;
    double own_worth, own_length;
    const double *worth, *lengths, *samples, *spreads;
    double *estimate, *least_variance;
} GappedRow;

/* Fisher's z has a variance of at least 1/(ν − 2), and r's t test divides by (1 − r²)/(ν − 1). */
VECTORISED static void bound_correlations(const GappedRow *row, bool for_contrast)
{
#pragma omp simd
    for (size_t i = 0; i < row->count; i++) {
        const double effective = (row->samples[i] - 1) * -at_least(-row->own_worth, -row->worth[i]);
        const double r = row->estimate[i];
        row->least_variance[i] = (for_contrast ? 1 : 1 - r * r) / (effective - 1 - for_contrast);
        row->estimate[i] = effective > LEAST_EFFECTIVE ? r : NAN;
    }
}

VECTORISED static void scale_covariances(const GappedRow *row, double share)
{
#pragma omp simd
    for (size_t i = 0; i < row->count; i++) {
        const double sds =
            row->spreads[i] * row->own_length * row->lengths[i] / (row->samples[i] - 1);
        row->estimate[i] *= sds;
        row->least_variance[i] = share * sds * sds / (row->samples[i] - 1);
    }
}

void gapped_fill(const Gapped *gapped, Scale scale, const EstimatorOptions *options,
                 const Block *block, const GappedPlanes *out)
{
    const size_t size = block_size(block);
    block_products(gapped->unit, block, out->estimate);
    double *of_rows = out->scratch + 3 * size;
    for (size_t c = 0; c < block->columns; c++)
        sum_in_gaps(gapped, block->column + c, block->row, block->rows, size,
                    of_rows + c * block->rows);
    for (size_t r = 0; r < block->rows; r++) {
        const size_t start = r * block->columns;
        sum_in_gaps(gapped, block->row + r, block->column, block->columns, size,
                    out->scratch + start);
        correlate_shared(block, gapped->present + block->column, out->scratch + start, of_rows + r,
                         out->samples + start, out->estimate + start);
        const GappedRow row = { block->columns,
                                gapped->worth[block->row + r],
                                gapped->lengths[block->row + r],
                                gapped->worth + block->column,
                                gapped->lengths + block->column,
                                out->samples + start,
                                out->scratch + start,
                                out->estimate + start,
                                out->least_variance + start };
        bound_correlations(&row, options->for_contrast);
        if (scale == SCALE_LINEAR)
            scale_covariances(&row, options->inference == INFERENCE_CALIBRATED ? least_share : 0);
    }
}
