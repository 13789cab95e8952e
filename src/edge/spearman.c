/* The cosine of two features' ranks. Ranking residuals breaks ties in the covariates' order, so
 * adjusted ranks are adjusted once more. */
#include "base/numeric.h"
#include "edge/cosine.h"
#include "edge/measure.h"
#include "edge/ranks.h"

#include <gsl/gsl_math.h>
#include <string.h>

static const double classical_spread = 1.06; /* Fieller, Hartley and Pearson's */

typedef struct {
    Estimator estimator;
    Estimator *cosine;
    Inference inference;
    Ranks *ranks;       /* kept only for a calibrated contrast */
    double *rank_scale; /* the length of each feature's centred ranks; NaN if it has no test */
} Spearman;

/* Up to LANES features, side by side. Lanes past the last repeat it. */
typedef struct {
    size_t first, count;
    Lanes *units; /* for each sample */
} Band;

static void band_load(Band *band, const Spearman *self, size_t first, size_t left)
{
    band->first = first;
    band->count = MIN(left, LANES);
    for (size_t l = 0; l < LANES; l++) {
        const double *u = matrix_row(cosine_units(self->cosine), first + MIN(l, band->count - 1));
        for (size_t i = 0; i < self->ranks->samples; i++)
            band->units[i][l] = u[i];
    }
}

/* A sample also moves the rank of every other. Sets that part of each one's influence through x,
 * on x's correlations with the band. */
VECTORISED static void rank_influence(const Spearman *self, size_t x, const Band *band,
                                      const Lanes *correlations, Lanes *out)
{
    const size_t m = self->ranks->samples;
    const uint32_t *order = ranks_order(self->ranks, x);
    const Run *runs = ranks_runs(self->ranks, x);
    const double *u = matrix_row(cosine_units(self->cosine), x);
    const Lanes *v = band->units;
    const Lanes r = *correlations;
    const double share = 0.5 / self->rank_scale[x];
    Lanes sum = { 0 };
    Lanes before = sum; /* the present run of ties */
    for (size_t place = 0; place < m; place++) {
        const size_t i = order[place];
        sum += v[i] - r * u[i];
        if (place + 1 < runs[i].high)
            continue;
        out[i] = share * (before + sum);
        for (size_t tied = runs[i].low; tied < place; tied++)
            out[order[tied]] = out[i];
        before = sum;
    }
}

/* Raises the spreads of the band's pairs with one of the rows to those of the whole influence.
 * `parts` has the rank_influence of that row, and then of each column. */
VECTORISED static void raise_spreads(const Spearman *self, const Band *rows, size_t row,
                                     const Band *band, const Lanes *correlations,
                                     const Lanes *parts, double *spread)
{
    const size_t m = self->ranks->samples;
    const Lanes r = *correlations;
    const Lanes *of[LANES];
    for (size_t l = 0; l < LANES; l++)
        of[l] = parts + MIN(l + 1, band->count) * m;
    Lanes sum = { 0 };
    Lanes squares = { 0 };
    for (size_t i = 0; i < m; i++) {
        const double u = rows->units[i][row];
        const Lanes v = band->units[i];
        const Lanes theirs = { of[0][i][row], of[1][i][row], of[2][i][row], of[3][i][row],
                               of[4][i][row], of[5][i][row], of[6][i][row], of[7][i][row] };
        const Lanes influence = u * v - r / 2 * (u * u + v * v) - parts[i] - theirs;
        sum += influence;
        squares += influence * influence;
    }
    const Lanes found = ((double)m * squares - sum * sum) / ((1 - r * r) * (1 - r * r));
    for (size_t l = 0; l < band->count; l++)
        spread[l] = at_least(found[l], spread[l]);
}

/* `out` starts at the two bands' first pair. */
static void cross_bands(const Spearman *self, const Band *rows, const Band *columns, size_t stride,
                        const Planes *out, Lanes *parts)
{
    Lanes r = { 0 };
    for (size_t c = 0; c < columns->count; c++) {
        for (size_t row = 0; row < rows->count; row++)
            r[row] = out->estimate[row * stride + c];
        rank_influence(self, columns->first + c, rows, &r, parts + (c + 1) * self->ranks->samples);
    }
    for (size_t row = 0; row < rows->count; row++) {
        memcpy(&r, out->estimate + row * stride, columns->count * sizeof(double));
        rank_influence(self, rows->first + row, columns, &r, parts);
        raise_spreads(self, rows, row, columns, &r, parts, out->spread + row * stride);
    }
}

static void allow_for_ranks(const Spearman *self, const Block *block, const Planes *out)
{
    const size_t m = self->ranks->samples;
    g_autofree double *space = NEW(double, ((3 + MIN(block->columns, LANES)) * m + 1) * LANES);
    Band rows = { .units = (Lanes *)cache_aligned(space) };
    Band columns = { .units = rows.units + m };
    for (size_t row = 0; row < block->rows; row += LANES) {
        band_load(&rows, self, block->row + row, block->rows - row);
        for (size_t c = block->row == block->column ? row : 0; c < block->columns; c += LANES) {
            const size_t at = row * block->columns + c;
            band_load(&columns, self, block->column + c, block->columns - c);
            cross_bands(self, &rows, &columns, block->columns,
                        &(Planes){ .estimate = out->estimate + at, .spread = out->spread + at },
                        columns.units + m);
        }
    }
}

VECTORISED static void floor_spreads(size_t count, const double *r, double *spread)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        spread[i] = at_least(spread[i], 1 + r[i] * r[i] / 2);
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Spearman *self = (const Spearman *)estimator;
    self->cosine->fill(self->cosine, block, out);
    if (self->ranks && out->least_key < ESTIMATES_ONLY)
        allow_for_ranks(self, block, out);
    if (self->inference == INFERENCE_CLASSICAL)
        vector_fill(out->spread, block_size(block), classical_spread);
    else
        floor_spreads(block_size(block), out->estimate, out->spread);
}

static void release(Estimator *estimator)
{
    Spearman *self = (Spearman *)estimator;
    estimator_free(self->cosine);
    ranks_free(self->ranks);
    g_free(self->rank_scale);
    g_free(self);
}

/* Overwrites the feature's values by its adjusted ranks; returns the centred ranks' length. */
static double score_feature(const Ranks *ranks, const Residuals *residuals, Inference inference,
                            size_t f)
{
    const size_t m = ranks->samples;
    double *x = matrix_row(ranks->values, f);
    for (size_t i = 0; i < m; i++)
        x[i] = run_middle(ranks_runs(ranks, f)[i]) - (double)m / 2;
    const double length = vector_length(x, m);
    if (residuals->adjusted && residuals->crossfit) {
        crossfit_apply(residuals->crossfit, x);
        residuals_weigh(residuals, inference, x);
    }
    if (!ranks->usable[f] || vector_length(x, m) <= 1e-9 * length)
        vector_fill(x, m, NAN);
    return length;
}

/* Adjusting puts tied samples in the order of a fitted slope, whose sign may be chance. That moves
 * a strong correlation by an amount that does not shrink with the samples, and that no sample's
 * influence shows. */
static void refuse_tied(Spearman *self, const Residuals *residuals)
{
    const size_t p = self->ranks->features;
    const double most = 1 / sqrt((double)self->ranks->samples);
    g_autofree bool *tied = NEW(bool, p);
#pragma omp parallel for if (threads_pay(p * self->ranks->samples))
    for (size_t f = 0; f < p; f++) {
        tied[f] = self->ranks->usable[f] && gsl_pow_2(ranks_tie_chance(residuals, f)) > most;
        if (tied[f])
            self->rank_scale[f] = NAN;
    }
    estimator_note(&self->estimator, residuals, tied,
                   "with no p-values, too tied to compare after adjusting (pearson can)");
}

static Estimator *prepare(const Residuals *residuals, const Recipe *recipe, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, recipe->inference, false, err);
    if (!ranks)
        return NULL;
    g_autofree double *rank_scale = NEW(double, ranks->features);
#pragma omp parallel for if (threads_pay(ranks->features * ranks->samples))
    for (size_t f = 0; f < ranks->features; f++)
        rank_scale[f] = score_feature(ranks, residuals, recipe->inference, f);
    /* The jackknife of the ranks is enough for a test against zero, where their own influence
     * vanishes. */
    const bool needs_influence = recipe->for_contrast && recipe->inference == INFERENCE_CALIBRATED;
    Estimator *cosine =
        cosine_new(g_steal_pointer(&ranks->values),
                   estimator_effective(residuals, recipe->inference), recipe->inference, err);
    if (!cosine)
        return NULL;
    Spearman *self = NEW(Spearman, 1);
    *self = (Spearman){ estimator_around(cosine, fill, release), cosine, recipe->inference,
                        needs_influence ? g_steal_pointer(&ranks) : NULL,
                        g_steal_pointer(&rank_scale) };
    self->estimator.is_slow = needs_influence && residuals->values->size2 > SLOW_FROM_SAMPLES;
    if (ranks)
        ranks_bound_keys(ranks, recipe, &self->estimator);
    if (needs_influence && residuals->adjusted)
        refuse_tied(self, residuals);
    return &self->estimator;
}

static double of_normal(double r)
{
    return 6 / M_PI * asin(r / 2);
}

static bool truth(gsl_matrix *covariance)
{
    return truth_from_correlations(covariance, of_normal);
}

const Measure spearman_measure = {
    .name = "spearman",
    .noun = "Spearman correlation",
    .means = "how closely the ranks agree; any rising or falling curve counts",
    .scale = SCALE_FISHER,
    .within_one = true,
    .adjusts_ranks = true,
    .prepare = prepare,
    .truth = truth,
    .truth_needs_normal = true,
    .truth_by_quadrature = joint_spearman,
};
