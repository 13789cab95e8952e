/* Mutual information in nats, from the table of two features' equal-frequency bins. Its test is the
 * G test, with G = 2 n MI. The calibrated test has the correction of Williams (1976) for small
 * cells, and a correction for continuity where a feature has only two bins. */
#include "base/numeric.h"
#include "edge/measure.h"
#include "edge/ranks.h"

#include <math.h>
#include <string.h>

enum { WORD_BITS = 64, BANDS = 3, WIDTH = BANDS * LANES };

typedef struct {
    double used;       /* bins that hold a sample; NaN if the feature is unusable */
    double sum;        /* of c ln c over them */
    double unevenness; /* m Σ 1/c − 1 */
    size_t fullest;    /* the largest c */
} Margin;

typedef struct {
    Estimator estimator;
    Inference inference;
    size_t samples, bins;
    size_t count_bits; /* enough for any cell; 0 if a row of the table would not fit one word */
    uint8_t *codes;    /* features × samples */
    uint32_t *orders;  /* features × samples: the samples, sorted by bin */
    uint32_t *ends;    /* features × bins: where each bin ends in `orders` */
    Margin *margins;
    double *c_ln_c; /* c ln c, for any c that fits in count_bits */
} Information;

/* Sets Σ c ln c over each pair's table. */
static void sum_by_pair(const Information *self, const Block *block, double *out)
{
    const size_t m = self->samples;
    const size_t cells = self->bins * self->bins;
    g_autofree uint32_t *counts = NEW(uint32_t, cells);
    g_autofree uint16_t *starts = NEW(uint16_t, m);
    for (size_t row = 0; row < block->rows; row++) {
        for (size_t i = 0; i < m; i++)
            starts[i] = (uint16_t)(self->codes[(block->row + row) * m + i] * self->bins);
        for (size_t c = block_first_column(block, row); c < block->columns; c++) {
            const uint8_t *codes = self->codes + (block->column + c) * m;
            for (size_t i = 0; i < m; i++)
                counts[starts[i] + codes[i]]++;
            double sum = 0;
            for (size_t cell = 0; cell < cells; cell++)
                sum += self->c_ln_c[counts[cell]];
            memset(counts, 0, cells * sizeof *counts);
            out[row * block->columns + c] = sum;
        }
    }
}

/* A word holds the counts of a whole row of a table, so one addition enters a sample in the tables
 * of several pairs. `ones` is [sample][BANDS], with a count of 1 in the sample's bin. */
VECTORISED static void sum_bands(const Information *self, size_t feature, LaneWords *ones,
                                 size_t count, double *out)
{
    const uint32_t *order = self->orders + feature * self->samples;
    const uint64_t mask = ((uint64_t)1 << self->count_bits) - 1;
    const double *of = self->c_ln_c;
    Lanes sums[BANDS] = { { 0 } };
    for (size_t bin = 0, place = 0; bin < self->bins; bin++) {
        LaneWords rows[BANDS] = { { 0 } };
        for (const size_t end = self->ends[feature * self->bins + bin]; place < end; place++)
#pragma GCC unroll 3
            for (size_t b = 0; b < BANDS; b++)
#pragma omp simd
                for (size_t l = 0; l < LANES; l++)
                    rows[b][l] += ones[(size_t)order[place] * BANDS + b][l];
        for (size_t cell = 0; cell < self->bins; cell++)
#pragma GCC unroll 3
            for (size_t b = 0; b < BANDS; b++)
#pragma omp simd
                for (size_t l = 0; l < LANES; l++)
                    sums[b][l] += of[rows[b][l] >> cell * self->count_bits & mask];
    }
    memcpy(out, sums, count * sizeof *out);
}

/* Gives the same bits as sum_by_pair, for WIDTH columns at a time. */
static void sum_by_band(const Information *self, const Block *block, double *out)
{
    const size_t m = self->samples;
    g_autofree double *space = NEW(double, m *WIDTH + LANES);
    LaneWords *ones = (LaneWords *)cache_aligned(space);
    for (size_t first = 0; first < block->columns; first += WIDTH) {
        const size_t count = MIN(WIDTH, block->columns - first);
        const uint8_t *codes = self->codes + (block->column + first) * m;
        for (size_t l = 0; l < count; l++)
            for (size_t i = 0; i < m; i++)
                ones[i * BANDS + l / LANES][l % LANES] = (uint64_t)1
                                                         << codes[l * m + i] * self->count_bits;
        for (size_t row = 0; row < block->rows && block_first_column(block, row) < first + count;
             row++)
            sum_bands(self, block->row + row, ones, count, out + row * block->columns + first);
    }
}

/* A feature's counts are coarsest where it has only two bins. As Yates (1934) did, this moves the
 * root of G toward zero by half a count, in SDs of a count of the 2 × 2 table with those margins.
 */
static double allow_for_continuity(double g, const Margin *x, const Margin *y, double m)
{
    if (x->used > 2 && y->used > 2)
        return g;
    const double a = (double)x->fullest;
    const double b = (double)y->fullest;
    const double sd = sqrt(a * (m - a) * b * (m - b) / (m * m * (m - 1)));
    const double root = at_least(sqrt(g) - 0.5 / sd, 0);
    return root * root;
}

static void test(const Information *self, const Margin *x, const Margin *y,
                 const EstimatorPlanes *out, size_t at)
{
    const double m = (double)self->samples;
    const double df = (x->used - 1) * (y->used - 1);
    double g = 2 * fmin(self->estimator.effective + 1, m) * out->estimate[at];
    if (self->inference == INFERENCE_CALIBRATED)
        g = allow_for_continuity(g / (1 + x->unevenness * y->unevenness / (6 * m * df)), x, y, m);
    out->statistic[at] = g;
    out->key[at] = df > 0 ? tail_chi_square_surprisal(g, df) : NAN;
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Information *self = (const Information *)estimator;
    const size_t m = self->samples;
    (self->count_bits && block->columns >= LANES ? sum_by_band : sum_by_pair)(self, block,
                                                                              out->estimate);
    for (size_t row = 0; row < block->rows; row++) {
        const Margin *x = &self->margins[block->row + row];
        for (size_t c = block_first_column(block, row); c < block->columns; c++) {
            const Margin *y = &self->margins[block->column + c];
            const size_t at = row * block->columns + c;
            const double information =
                (out->estimate[at] - x->sum - y->sum + self->c_ln_c[m]) / (double)m;
            out->estimate[at] = information < 1e-14 ? 0 : information;
            if (out->key)
                test(self, x, y, out, at);
        }
    }
}

static void release(Estimator *estimator)
{
    Information *self = (Information *)estimator;
    g_free(self->codes);
    g_free(self->orders);
    g_free(self->ends);
    g_free(self->margins);
    g_free(self->c_ln_c);
    g_free(self);
}

/* Tied samples all go to the bin of their mid-rank. */
static void bin_feature(Information *self, const Ranks *ranks, size_t f)
{
    const size_t m = self->samples;
    size_t counts[MOST_BINS] = { 0 };
    for (size_t i = 0; i < m; i++) {
        const TieRun run = ranks_runs(ranks, f)[i];
        const size_t bin = ((size_t)run.low + run.high) * self->bins / (2 * m);
        self->codes[f * m + i] = (uint8_t)bin;
        counts[bin]++;
    }
    Margin margin = { 0, 0, -1, 0 };
    for (size_t bin = 0, end = 0; bin < self->bins; bin++) {
        end += counts[bin];
        self->ends[f * self->bins + bin] = (uint32_t)end;
        margin.fullest = MAX(margin.fullest, counts[bin]);
        margin.used += counts[bin] > 0;
        margin.sum += self->c_ln_c[counts[bin]];
        margin.unevenness += counts[bin] > 0 ? (double)m / (double)counts[bin] : 0;
    }
    self->margins[f] = ranks->usable[f] ? margin : (Margin){ NAN, NAN, NAN, 0 };
}

/* A cell's count is at most its bin's. Those of an unusable feature may overflow, but its edges are
 * NaN anyway. */
static size_t choose_count_bits(const Information *self)
{
    size_t fullest = 1;
    for (size_t f = 0; f < self->estimator.features; f++)
        fullest = MAX(fullest, self->margins[f].fullest);
    const size_t bits = g_bit_storage(fullest);
    return bits * self->bins <= WORD_BITS ? bits : 0;
}

size_t mi_usual_bins(size_t m)
{
    size_t bins = 2;
    while ((bins + 1) * (bins + 1) * (bins + 1) <= m && bins < MOST_BINS)
        bins++;
    return bins;
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, options->inference, true, err);
    if (!ranks)
        return NULL;
    const size_t p = ranks->features;
    const size_t m = ranks->samples;
    const size_t bins = options->bins ? options->bins : mi_usual_bins(m);
    Information *self = NEW(Information, 1);
    *self = (Information){
        .estimator = { .features = p,
                       .effective = estimator_effective(residuals, options->inference),
                       .divisor = NAN,
                       .null_distribution = { KEY_IS_SURPRISAL, .df = NAN },
                       .has_statistic = true,
                       .fill = fill,
                       .free = release },
        .inference = options->inference,
        .samples = m,
        .bins = bins,
        .codes = NEW(uint8_t, p * m),
        .ends = NEW(uint32_t, p * bins),
        .margins = NEW(Margin, p),
        .c_ln_c = NEW(double, 2 * m),
    };
    for (size_t c = 1; c <= m; c++)
        self->c_ln_c[c] = (double)c * log((double)c);
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++)
        bin_feature(self, ranks, f);
    self->count_bits = choose_count_bits(self);
    self->estimator.is_slow = !self->count_bits || m > SLOW_FROM_SAMPLES;
    ranks_withhold_distorted(ranks, residuals, &self->estimator);
    if (self->count_bits)
        self->orders = g_steal_pointer(&ranks->orders);
    /* With fewer than two samples to a cell, G is far from chi-squared, even when corrected. */
    if (options->bins && options->inference == INFERENCE_CALIBRATED &&
        2 * self->bins * self->bins > m) {
        self->estimator.null_distribution.kind = KEY_IS_UNTESTED;
        strings_add(self->estimator.notes,
                    "No p-values: %zu samples are too few for %zu × %zu bins.", m, self->bins,
                    self->bins);
    }
    return &self->estimator;
}

const Measure mi_measure = {
    .name = "mi",
    .noun = "mutual information",
    .means = "what one feature's bin tells of the other's, in nats",
    .scale = SCALE_LINEAR,
    .depends_on_n = true,
    .takes_bins = true,
    .prepare = prepare,
    .truth_by_quadrature = joint_mi,
};
