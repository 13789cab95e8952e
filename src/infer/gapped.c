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
    gsl_matrix *rows; /* from gapped_row */
    gsl_matrix *unit; /* centred and of length 1, with 0 in the gaps */
    /* `unit` with NaN in the gaps, in two layouts. Each feature of `by_feature` is padded with NaN
     * to whole cache lines, within the allocation `space`. */
    gsl_matrix *by_sample;
    double *space, *by_feature;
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

static double *padded_row(const Gapped *gapped, size_t f)
{
    return gapped->by_feature + f * lanes_padded(gapped->rows->size2);
}

static void mask_row(Gapped *self, size_t f)
{
    const size_t m = self->rows->size2;
    const double *row = matrix_row(self->rows, f);
    double *unit = matrix_row(self->unit, f);
    for (size_t i = 0; i < m; i++) {
        unit[i] = isnan(row[i]) ? 0 : row[i];
        if (isnan(row[i]))
            g_array_append_val(self->gaps->pdata[f], i);
    }
    self->present[f] = (double)count_present(row, m);
    const double mean = vector_sum(unit, m) / fmax(self->present[f], 1);
    for (size_t i = 0; i < m; i++)
        unit[i] -= isnan(row[i]) ? 0 : mean;
    self->lengths[f] = vector_length(unit, m);
    vector_fill(padded_row(self, f), lanes_padded(m), NAN);
    /* A constant feature gets NaN throughout, and so do its products. */
    for (size_t i = 0; i < m; i++) {
        unit[i] = unit[i] / self->lengths[f];
        matrix_row(self->by_sample, i)[f] = padded_row(self, f)[i] = isnan(row[i]) ? NAN : unit[i];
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
    *self = (Gapped){ .rows = matrix_new(p, m, err),
                      .unit = matrix_new(p, m, err),
                      .by_sample = matrix_new(m, p, err),
                      .space = NEW_LARGE(double, p *lanes_padded(m) + LANES, err),
                      .lengths = NEW(double, p),
                      .worth = NEW(double, p),
                      .present = NEW(double, p),
                      .tie_reach = NEW(double, p),
                      .gaps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref) };
    for (size_t f = 0; f < p; f++)
        g_ptr_array_add(self->gaps, indices_new());
    if (!self->rows || !self->unit || !self->by_sample || !self->space)
        return NULL;
    self->by_feature = cache_aligned(self->space);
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
    g_free(gapped->space);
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

static double effective_samples(const Gapped *gapped, size_t from, size_t to, double samples)
{
    return (samples - 1) * MIN(gapped->worth[from], gapped->worth[to]);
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
    const double effective = effective_samples(gapped, from, to, (double)m);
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

Shared gapped_shared(const Gapped *gapped, const GappedRow *row, size_t column)
{
    const double m = row->samples[column];
    return (Shared){ (size_t)m, effective_samples(gapped, row->from, row->first + column, m) };
}

/* What turns a unit feature into the x of edge/cosine.c for one pair: it is centred on the shared
 * samples, and its squares there sum to m/(m − 1). */
typedef struct {
    const double *values;
    double mean, scale;
} PairEnd;

/* Sums the changes in r from leaving out each sample, and their squares. A sample that lacks either
 * feature changes nothing. */
static inline void sum_changes(PairEnd x, PairEnd y, size_t length, double r, double *sum,
                               double *sum_of_squares)
{
    Lanes sums = { 0 };
    Lanes squares = { 0 };
    for (size_t i = 0; i < length; i += LANES) {
#pragma omp simd
        for (size_t l = 0; l < LANES; l++) {
            const double a = (x.values[i + l] - x.mean) * x.scale;
            const double b = (y.values[i + l] - y.mean) * y.scale;
            const double left = (1 - a * a) * (1 - b * b);
            const double without = (r - a * b) / sqrt(left);
            const double change = isnan(left) ? 0 : (left > nothing_left ? without : 0) - r;
            sums[l] += change;
            squares[l] += change * change;
        }
    }
    *sum = lanes_sum(sums);
    *sum_of_squares = lanes_sum(squares);
}

/* The formulas are those of edge/cosine.c. Each step has a loop of its own, so that no pair waits
 * for the roots and divisions of the step before. */
VECTORISED static void masked_jackknife(const Gapped *gapped, const RowPairs *pairs, GappedRow *row)
{
    const size_t count = pairs->count;
    double scales[2][LONGEST_SIDE];
    double sums[LONGEST_SIDE];
    double squares[LONGEST_SIDE];
    for (size_t end = 0; end < 2; end++) {
#pragma omp simd
        for (size_t k = 0; k < count; k++) {
            const double m = row->samples[pairs->columns[k]];
            scales[end][k] = sqrt(m / ((m - 1) * row->squares[end][pairs->columns[k]]));
        }
    }
    for (size_t k = 0; k < count; k++) {
        const size_t c = pairs->columns[k];
        sum_changes((PairEnd){ padded_row(gapped, row->from), row->means[0][c], scales[0][k] },
                    (PairEnd){ padded_row(gapped, row->first + c), row->means[1][c], scales[1][k] },
                    lanes_padded(gapped->rows->size2), row->estimate[c], &sums[k], &squares[k]);
    }
    for (size_t k = 0; k < count; k++) {
        const size_t c = pairs->columns[k];
        const double m = row->samples[c];
        const double normal = 1 - row->estimate[c] * row->estimate[c];
        row->jackknife[c] =
            (m - 3) * (m - 1) * (m * squares[k] - sums[k] * sums[k]) / (m * m * normal * normal);
    }
}

void gapped_jackknife(const Gapped *gapped, const RowPairs *pairs, GappedRow *row)
{
    masked_jackknife(gapped, pairs, row);
}

/* For each of the `count` features from `first`: the number, the sum and the sum of squares of its
 * values that lie in the gaps of feature `f`. */
VECTORISED static void sum_in_gaps(const Gapped *gapped, size_t f, size_t first, size_t count,
                                   double *number, double *sum, double *squares)
{
    memset(number, 0, count * sizeof *number);
    memset(sum, 0, count * sizeof *sum);
    memset(squares, 0, count * sizeof *squares);
    const GArray *gaps = gapped->gaps->pdata[f];
    for (size_t g = 0; g < gaps->len; g++) {
        const double *values = matrix_row(gapped->by_sample, indices_at(gaps, g)) + first;
#pragma omp simd
        for (size_t k = 0; k < count; k++) {
            const double value = isnan(values[k]) ? 0 : values[k];
            number[k] += isnan(values[k]) ? 0 : 1;
            sum[k] += value;
            squares[k] += value * value;
        }
    }
}

/* After the products come the sums and the squares of the rows' features in the columns' gaps.
 * Those two planes are transposed. */
void gapped_multiply(const Gapped *gapped, const Block *block, double *planes)
{
    const size_t size = block_size(block);
    double unused[LONGEST_SIDE];
    block_products(gapped->unit, block, planes);
    for (size_t c = 0; c < block->columns; c++)
        sum_in_gaps(gapped, block->column + c, block->row, block->rows, unused,
                    planes + size + c * block->rows, planes + 2 * size + c * block->rows);
}

/* A unit feature's values sum to 0 and their squares to 1, so its sums over the shared samples
 * follow from those in the other's gaps. */
VECTORISED static void correlate_shared(const Gapped *gapped, const Block *block,
                                        const double *planes, size_t row, GappedRow *out)
{
    sum_in_gaps(gapped, out->from, out->first, out->count, out->samples, out->means[1],
                out->squares[1]);
    const size_t rows = block->rows;
    const size_t count = out->count;
    const double *present = gapped->present + out->first;
    const double *products = planes + row * count;
    const double *own_sums = planes + block_size(block) + row;
    const double *own_squares = own_sums + block_size(block);
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        out->samples[c] = present[c] - out->samples[c];
        const double share = 1 / out->samples[c];
        const double x = own_sums[c * rows];
        const double y = out->means[1][c];
        const double xx = out->squares[0][c] = 1 - own_squares[c * rows] - x * x * share;
        const double yy = out->squares[1][c] = 1 - out->squares[1][c] - y * y * share;
        out->means[0][c] = -x * share;
        out->means[1][c] = -y * share;
        const double r = (products[c] - x * y * share) / sqrt(xx * yy);
        const double margin = -at_least(at_least(-xx, -yy), fabs(r) - 1);
        out->estimate[c] = margin > fragile_below ? r : NAN;
    }
}

/* Fisher's z has a variance of at least 1/(ν − 2), and r's t test divides by (1 − r²)/(ν − 1). */
VECTORISED static void bound_correlations(const Gapped *gapped, bool for_contrast, GappedRow *row)
{
    const size_t count = row->count;
    const double own_worth = gapped->worth[row->from];
    const double *worth = gapped->worth + row->first;
    const double lost = for_contrast ? 2 : 1;
    const double explained = for_contrast ? 0 : 1;
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const double effective = (row->samples[c] - 1) * -at_least(-own_worth, -worth[c]);
        const double r = row->estimate[c];
        row->least_variance[c] = (1 - explained * r * r) / (effective - lost);
        row->estimate[c] = effective > LEAST_EFFECTIVE ? r : NAN;
    }
}

VECTORISED static void scale_covariances(const Gapped *gapped, double share, GappedRow *row)
{
    const size_t count = row->count;
    const double own_length = gapped->lengths[row->from];
    const double *lengths = gapped->lengths + row->first;
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const double sds = sqrt(row->squares[0][c] * row->squares[1][c]) * own_length * lengths[c] /
                           (row->samples[c] - 1);
        row->estimate[c] *= sds;
        row->least_variance[c] = share * sds * sds / (row->samples[c] - 1);
    }
}

void gapped_estimate(const Gapped *gapped, Scale scale, const EstimatorOptions *options,
                     const Block *block, const double *planes, size_t row, GappedRow *out)
{
    out->from = block->row + row;
    out->first = block->column;
    out->count = block->columns;
    correlate_shared(gapped, block, planes, row, out);
    bound_correlations(gapped, options->for_contrast, out);
    if (scale == SCALE_LINEAR)
        scale_covariances(gapped, options->inference == INFERENCE_CALIBRATED ? least_share : 0,
                          out);
}
