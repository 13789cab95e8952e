/* Mutual information in nats, from the table of two features' equal-frequency bins. Its test is
 * the G test; the calibrated one has Williams's correction for small cells. */
#include "edge/measure.h"
#include "edge/ranks.h"

#include <math.h>
#include <string.h>

typedef struct {
    double used;       /* bins that hold a sample; NaN if the feature is unusable */
    double sum;        /* of c ln c over them */
    double unevenness; /* m Σ 1/c − 1 */
} Margin;

typedef struct {
    Estimator estimator;
    Inference inference;
    size_t samples, bins;
    uint8_t *codes; /* features × samples */
    Margin *margins;
    double *c_ln_c; /* for each count c */
} Information;

static double joint_sum(const Information *self, const uint16_t *rows, const uint8_t *columns,
                        uint32_t *counts)
{
    for (size_t i = 0; i < self->samples; i++)
        counts[rows[i] + columns[i]]++;
    double sum = 0;
    for (size_t cell = 0; cell < self->bins * self->bins; cell++)
        sum += self->c_ln_c[counts[cell]];
    memset(counts, 0, self->bins * self->bins * sizeof *counts);
    return sum;
}

static void test(const Information *self, const Margin *x, const Margin *y, const Planes *out,
                 size_t at)
{
    const double m = (double)self->samples;
    const double df = (x->used - 1) * (y->used - 1);
    double g = 2 * fmin(self->estimator.effective + 1, m) * out->estimate[at];
    if (self->inference == INFERENCE_CALIBRATED)
        g /= 1 + x->unevenness * y->unevenness / (6 * m * df);
    out->statistic[at] = g;
    out->key[at] = df > 0 ? tail_chi_square_surprisal(g, df) : NAN;
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Information *self = (const Information *)estimator;
    const size_t m = self->samples;
    g_autofree uint32_t *counts = NEW(uint32_t, self->bins * self->bins);
    g_autofree uint16_t *rows = NEW(uint16_t, m);
    for (size_t row = 0; row < block->rows; row++) {
        const Margin *x = &self->margins[block->row + row];
        for (size_t i = 0; i < m; i++)
            rows[i] = (uint16_t)(self->codes[(block->row + row) * m + i] * self->bins);
        for (size_t c = block_first_column(block, row); c < block->columns; c++) {
            const Margin *y = &self->margins[block->column + c];
            const size_t at = row * block->columns + c;
            const double joint =
                joint_sum(self, rows, self->codes + (block->column + c) * m, counts);
            const double information = (joint - x->sum - y->sum + self->c_ln_c[m]) / (double)m;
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
        const Run run = ranks_runs(ranks, f)[i];
        const size_t bin = ((size_t)run.low + run.high) * self->bins / (2 * m);
        self->codes[f * m + i] = (uint8_t)bin;
        counts[bin]++;
    }
    Margin margin = { 0, 0, -1 };
    for (size_t bin = 0; bin < self->bins; bin++) {
        margin.used += counts[bin] > 0;
        margin.sum += self->c_ln_c[counts[bin]];
        margin.unevenness += counts[bin] > 0 ? (double)m / (double)counts[bin] : 0;
    }
    self->margins[f] = ranks->usable[f] ? margin : (Margin){ NAN, NAN, NAN };
}

size_t mi_usual_bins(size_t m)
{
    size_t bins = 2;
    while ((bins + 1) * (bins + 1) * (bins + 1) <= m && bins < MOST_BINS)
        bins++;
    return bins;
}

static Estimator *prepare(const Residuals *residuals, const Recipe *recipe, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, recipe->inference, true, err);
    if (!ranks)
        return NULL;
    const size_t p = ranks->features;
    const size_t m = ranks->samples;
    Information *self = NEW(Information, 1);
    *self = (Information){
        .estimator = { .features = p,
                       .effective = estimator_effective(residuals, recipe->inference),
                       .size = NAN,
                       .reference = { KEY_IS_SURPRISAL, NAN },
                       .has_statistic = true,
                       .is_slow = true,
                       .fill = fill,
                       .free = release },
        .inference = recipe->inference,
        .samples = m,
        .bins = recipe->bins ? recipe->bins : mi_usual_bins(m),
        .codes = NEW(uint8_t, p * m),
        .margins = NEW(Margin, p),
        .c_ln_c = NEW(double, m + 1),
    };
    for (size_t c = 1; c <= m; c++)
        self->c_ln_c[c] = (double)c * log((double)c);
#pragma omp parallel for
    for (size_t f = 0; f < p; f++)
        bin_feature(self, ranks, f);
    ranks_note(ranks, residuals, &self->estimator);
    ranks_withhold_sparse(ranks, residuals, recipe, &self->estimator);
    /* With fewer than two samples to a cell, G is far from its reference, corrected or not. */
    if (recipe->bins && recipe->inference == INFERENCE_CALIBRATED &&
        2 * self->bins * self->bins > m) {
        self->estimator.reference.kind = KEY_IS_UNTESTED;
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
    .prepare = prepare,
    .truth_by_quadrature = joint_mi,
};
