/* Distance correlation (Székely, Rizzo and Bakirov 2007). The test takes n times its unbiased
 * version (Székely and Rizzo 2014), plus 1, to be chi-squared on 1 degree of freedom.
 *
 * With aᵢⱼ = |xᵢ − xⱼ| and bᵢⱼ likewise for y, both follow from Σ aᵢⱼbᵢⱼ and the row sums. Only the
 * first is costly. It is a matrix product over all pairs of samples when they are few, and
 * otherwise takes O(n log n) with a tree of partial sums (Huo and Székely 2016). */
#include "base/numeric.h"
#include "edge/measure.h"
#include "edge/ranks.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_math.h>
#include <string.h>

enum { MOST_SAMPLES_BY_PRODUCT = 320, PANEL = 384 };

/* With fewer, the statistic exceeds the chi-squared 5% point up to 10% of the time. */
enum { FEWEST_FOR_CHI_SQUARE = 16 };

/* For one feature: the sum of its distances, and 1/√ of its biased and unbiased distance
 * variances. */
typedef struct {
    double total, biased, unbiased;
    double cubes; /* |Σ x³| at length 1; 0 for classical inference */
} DistanceTotals;

typedef struct {
    Estimator estimator;
    Ranks *ranks; /* its values centred, and of length 1 */
    gsl_matrix *row_sums;
    DistanceTotals *own;
} Dcor;

/* For `count` features from `first`, fills a row of the panel with the distances from samples i, i
 * + 1, ... to each later sample, for as many as fit. Sets `length` to the distances in a row, and
 * returns the first sample that did not fit. */
VECTORISED static size_t write_distances(const gsl_matrix *values, size_t first, size_t count,
                                         size_t i, double *panel, size_t *length)
{
    const size_t m = values->size2;
    size_t end = i;
    for (*length = 0; end < m && *length + (m - 1 - end) <= PANEL; end++)
        *length += m - 1 - end;
    for (size_t f = 0; f < count; f++) {
        const double *x = matrix_row(values, first + f);
        double *out = panel + f * PANEL;
        for (size_t from = i; from < end; out += m - 1 - from, from++) {
            const double origin = x[from];
#pragma omp simd
            for (size_t j = 0; j < m - 1 - from; j++)
                out[j] = fabs(x[from + 1 + j] - origin);
        }
    }
    return end;
}

/* The distances are made a panel at a time, so that memory stays proportional to the data. */
static void cross_by_products(const Dcor *self, const Block *block, double *out)
{
    const gsl_matrix *values = self->ranks->values;
    g_autofree double *rows = NEW(double, (block->rows + block->columns) * PANEL);
    double *columns = rows + block->rows * PANEL;
    for (size_t i = 0, length = 0; i < values->size2;) {
        const double keep = i > 0;
        write_distances(values, block->row, block->rows, i, rows, &length);
        i = write_distances(values, block->column, block->columns, i, columns, &length);
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)block->rows, (int)block->columns,
                    (int)length, 2, rows, PANEL, columns, PANEL, keep, out, (int)block->columns);
    }
}

/* Sums of 1, x, y and xy. */
typedef struct {
    double of[4];
} Moments;

/* Takes the samples in rising order of x. Then |Δx Δy| is Δx Δy for the earlier samples that are
 * lower in y, and −Δx Δy for the rest. At each level of the tree a node is either read or added to,
 * which is done without a branch. */
VECTORISED static double cross_by_tree(const Dcor *self, size_t a, size_t b, Moments *tree,
                                       size_t leaves)
{
    const size_t m = self->ranks->samples;
    const double *x = matrix_row(self->ranks->values, a);
    const double *y = matrix_row(self->ranks->values, b);
    memset(tree, 0, leaves * sizeof *tree);
    double concordant = 0;
    for (size_t at = 0; at < m; at++) {
        const uint32_t i = ranks_order(self->ranks, a)[at];
        const Moments own = { { 1, x[i], y[i], x[i] * y[i] } };
        Moments below = { { 0 } };
        for (size_t node = leaves + ranks_runs(self->ranks, b)[i].low; node > 1; node /= 2) {
            const double is_right = (double)(int)(node & 1);
            double *left = tree[node / 2].of;
#pragma omp simd
            for (size_t k = 0; k < 4; k++) {
                below.of[k] += is_right * left[k];
                left[k] += (1 - is_right) * own.of[k];
            }
        }
        concordant +=
            own.of[3] * below.of[0] - y[i] * below.of[1] - x[i] * below.of[2] + below.of[3];
    }
    return 4 * concordant - 2 * (double)m * vector_dot(x, y, m);
}

static void cross_by_trees(const Dcor *self, const Block *block, double *out)
{
    const size_t leaves = (size_t)1 << g_bit_storage(self->ranks->samples - 1);
    g_autofree Moments *tree = NEW(Moments, leaves);
    for (size_t row = 0; row < block->rows; row++)
        for (size_t c = block_first_column(block, row); c < block->columns; c++)
            out[row * block->columns + c] =
                cross_by_tree(self, block->row + row, block->column + c, tree, leaves);
}

/* The squared distance covariance from Σ aᵢⱼbᵢⱼ, Σ aᵢ.bᵢ. and a..b.., up to a factor that cancels
 * in a correlation. */
static inline double biased(double m, double cross, double rows, double totals)
{
    return cross - rows * (2 / m) + totals * (1 / (m * m));
}

static inline double unbiased(double m, double cross, double rows, double totals)
{
    return cross - rows * (2 / (m - 2)) + totals * (1 / ((m - 1) * (m - 2)));
}

/* Finishes one row of the block. On entry `estimate` holds Σ aᵢⱼbᵢⱼ, and `scaled_variance` holds Σ
 * aᵢ.bᵢ. */
VECTORISED static void finish_distances(const Dcor *self, const Block *block, size_t row,
                                        const EstimatorPlanes *out)
{
    const double m = (double)self->ranks->samples;
    const double samples = MIN(self->estimator.effective + 1, m);
    const DistanceTotals a = self->own[block->row + row];
    const DistanceTotals *b = self->own + block->column;
    const size_t at = row * block->columns;
    double *cross = out->estimate + at;
    const double *rows = out->scaled_variance + at;
    if (out->key) {
        double *statistic = out->statistic + at;
        double *key = out->key + at;
#pragma omp simd
        for (size_t c = 0; c < block->columns; c++) {
            const double corrected =
                unbiased(m, cross[c], rows[c], a.total * b[c].total) * a.unbiased * b[c].unbiased;
            statistic[c] = samples * corrected + 1;
            key[c] = sqrt(at_least(statistic[c], 0));
        }
    }
#pragma omp simd
    for (size_t c = 0; c < block->columns; c++) {
        const double square =
            biased(m, cross[c], rows[c], a.total * b[c].total) * a.biased * b[c].biased;
        cross[c] = square > 1 - 1e-13 ? 1 : sqrt(at_least(square, 0));
    }
}

/* The root of the statistic acts as a correlation's z, which between skewed features has the
 * skewness γ = √m Σx³ Σy³ over all permutations (Pitman 1937). A gamma variable of that skewness
 * has the deviance 2 (bz − ln(1 + bz))/b² at z, for b = γ/2, and its root is the calibrated key. */
static void allow_for_skew(const Dcor *self, const Block *block, size_t row,
                           const EstimatorPlanes *out)
{
    const double own = sqrt((double)self->ranks->samples) * self->own[block->row + row].cubes / 2;
    RowPairs pairs;
    row_pairs_find(&pairs, block, row, out->key, out->least_key);
    for (size_t i = 0; i < pairs.count; i++) {
        double *key = &out->key[row_pairs_place(&pairs, i)];
        const double bz = own * self->own[block->column + pairs.columns[i]].cubes * *key;
        if (bz > 1e-6)
            *key *= sqrt(2 * (bz - log1p(bz))) / bz;
    }
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Dcor *self = (const Dcor *)estimator;
    const bool few = self->ranks->samples <= MOST_SAMPLES_BY_PRODUCT && estimator->features > 2;
    (few ? cross_by_products : cross_by_trees)(self, block, out->estimate);
    block_products(self->row_sums, block, out->scaled_variance);
    for (size_t row = 0; row < block->rows; row++)
        finish_distances(self, block, row, out);
    for (size_t row = 0; out->key && row < block->rows; row++)
        allow_for_skew(self, block, row, out);
}

static void release(Estimator *estimator)
{
    Dcor *self = (Dcor *)estimator;
    ranks_free(self->ranks);
    gsl_matrix_free(self->row_sums);
    g_free(self->own);
    g_free(self);
}

static void prepare_feature(Dcor *self, size_t f, Inference inference)
{
    const size_t m = self->ranks->samples;
    double *x = matrix_row(self->ranks->values, f);
    double *sums = matrix_row(self->row_sums, f);
    vector_centre(x, m);
    vector_normalise(x, m);
    double below = 0;
    double cubes = 0;
    for (size_t at = 0; at < m; at++) {
        const uint32_t i = ranks_order(self->ranks, f)[at];
        cubes += gsl_pow_3(x[i]);
        sums[i] = (2 * (double)at - (double)m) * x[i] - 2 * below;
        below += x[i];
    }
    const double n = (double)m;
    const double total = self->ranks->usable[f] ? vector_sum(sums, m) : NAN;
    const double rows = vector_dot(sums, sums, m);
    /* The unbiased variance is zero when all samples but one or two are equal. */
    const double variance = unbiased(n, 2 * n, rows, total * total);
    self->own[f] = (DistanceTotals){ total, 1 / sqrt(biased(n, 2 * n, rows, total * total)),
                                     variance > 1e-9 * n ? 1 / sqrt(variance) : 0,
                                     inference == INFERENCE_CALIBRATED ? fabs(cubes) : 0 };
}

static void withhold_if_few(Estimator *estimator, const Residuals *residuals,
                            const EstimatorOptions *options)
{
    if (options->inference != INFERENCE_CALIBRATED || options->for_contrast ||
        residuals->values->size2 >= FEWEST_FOR_CHI_SQUARE)
        return;
    g_autofree bool *withheld = NEW(bool, estimator->features);
    for (size_t f = 0; f < estimator->features; f++) {
        withheld[f] = true;
        estimator_limit_key(estimator, f, NAN);
    }
    estimator_note(estimator, residuals, withheld,
                   "with no p-values, as the samples are too few for this test (spearman has one)");
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    Dcor *self = NEW(Dcor, 1);
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    self->estimator = (Estimator){ .features = p,
                                   .effective = estimator_effective(residuals, options->inference),
                                   .divisor = NAN,
                                   .null_distribution = { KEY_IS_T, .df = INFINITY },
                                   .has_statistic = true,
                                   .is_slow = m > MOST_SAMPLES_BY_PRODUCT,
                                   .fill = fill,
                                   .free = release };
    g_autoptr(Estimator) estimator = &self->estimator;
    self->ranks = ranks_new(residuals, options->inference, true, err);
    self->row_sums = matrix_new(p, m, err);
    self->own = NEW(DistanceTotals, p);
    if (!self->ranks || !self->row_sums)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++)
        prepare_feature(self, f, options->inference);
    ranks_withhold_distorted(self->ranks, residuals, estimator);
    withhold_if_few(estimator, residuals, options);
    estimator_limit_by_ties(estimator, residuals, options);
    return g_steal_pointer(&estimator);
}

/* For a bivariate normal of correlation r (Székely, Rizzo and Bakirov 2007, theorem 7). */
static double of_normal(double r)
{
    return sqrt(fmax(r * asin(r) + sqrt(1 - r * r) - r * asin(r / 2) - sqrt(4 - r * r) + 1, 0) /
                (1 + M_PI / 3 - M_SQRT3));
}

static bool truth(gsl_matrix *covariance)
{
    return truth_from_correlations(covariance, of_normal);
}

const Measure dcor_measure = {
    .name = "dcor",
    .noun = "distance correlation",
    .means = "dependence of any shape, from 0 to 1; it has no sign",
    .scale = SCALE_LINEAR,
    .within_one = true,
    .depends_on_n = true,
    .prepare = prepare,
    .truth = truth,
    .truth_needs_normal = true,
    .truth_by_quadrature = joint_dcor,
};
