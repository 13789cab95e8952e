/* The cosine of two features' ranks. Ranking residuals breaks ties in the covariates' order, so
 * adjusted ranks are adjusted once more. */
#include "base/numeric.h"
#include "edge/cosine.h"
#include "edge/measure.h"
#include "edge/ranks.h"

#include <gsl/gsl_math.h>

static const double classical_spread = 1.06; /* Fieller, Hartley and Pearson's */

typedef struct {
    Estimator estimator;
    Estimator *cosine;
    Inference inference;
    Ranks *ranks;       /* kept only for a calibrated contrast */
    double *rank_scale; /* the length of each feature's centred ranks; NaN if it has no test */
} Spearman;

/* A sample also moves the rank of every other. Sets that part of each one's influence through x, on
 * x's correlation with y. */
static void rank_influence(const Spearman *self, size_t x, size_t y, double r, double *out)
{
    const uint32_t *order = ranks_order(self->ranks, x);
    const Run *runs = ranks_runs(self->ranks, x);
    const double *u = matrix_row(cosine_units(self->cosine), x);
    const double *v = matrix_row(cosine_units(self->cosine), y);
    const size_t m = self->ranks->samples;
    const double share = 0.5 / self->rank_scale[x];
    double *sums = out + m; /* of the first 0, 1, ... samples in order */
    double sum = sums[0] = 0;
    for (size_t place = 0; place < m; place++)
        sums[place + 1] = sum += v[order[place]] - r * u[order[place]];
    for (size_t i = 0; i < m; i++)
        out[i] = share * (sums[runs[i].low] + sums[runs[i].high]);
}

/* The spread of the whole influence. `space` has room for 3m + 1 numbers. */
VECTORISED static double influence_spread(const Spearman *self, size_t x, size_t y, double r,
                                          double *space)
{
    const size_t m = self->ranks->samples;
    const double *u = matrix_row(cosine_units(self->cosine), x);
    const double *v = matrix_row(cosine_units(self->cosine), y);
    rank_influence(self, x, y, r, space);
    rank_influence(self, y, x, r, space + m);
    double sum = 0;
    double squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < m; i++) {
        const double influence =
            u[i] * v[i] - r / 2 * (u[i] * u[i] + v[i] * v[i]) - space[i] - space[m + i];
        sum += influence;
        squares += influence * influence;
    }
    return ((double)m * squares - sum * sum) / gsl_pow_2(1 - r * r);
}

static inline double least_spread(double r)
{
    return 1 + r * r / 2;
}

/* For a calibrated contrast. */
static void find_spreads(const Estimator *estimator, const Picks *picks, const double *estimates,
                         double *out)
{
    const Spearman *self = (const Spearman *)estimator;
    self->cosine->spreads(self->cosine, picks, estimates, out);
    g_autofree double *space = NEW(double, 3 * self->ranks->samples + 1);
    for (size_t i = 0; i < picks->count; i++) {
        const double r = estimates[picks_place(picks, i)];
        const double whole = influence_spread(self, picks->block->row + picks->row,
                                              picks->block->column + picks->columns[i], r, space);
        out[i] = at_least(at_least(whole, out[i]), least_spread(r));
    }
}

/* Gives a pair with no test no spread; and the others theirs, unless a lower bound will do. */
static void allow_for_ranks(const Spearman *self, const Block *block, const Planes *out)
{
    for (size_t row = 0; row < block->rows; row++) {
        const double own = self->rank_scale[block->row + row];
        double *spread = out->spread + row * block->columns;
        for (size_t c = 0; c < block->columns; c++)
            spread[c] = isnan(own + self->rank_scale[block->column + c]) ? NAN : spread[c];
        if (out->least_key == ESTIMATES_ONLY)
            continue;
        Picks picks;
        picks_find(&picks, block, row, NULL, 0);
        find_spreads(&self->estimator, &picks, out->estimate,
                     spread + block_first_column(block, row));
    }
}

VECTORISED static void floor_spreads(size_t count, const double *r, double *spread)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        spread[i] = at_least(spread[i], least_spread(r[i]));
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Spearman *self = (const Spearman *)estimator;
    self->cosine->fill(self->cosine, block, out);
    if (self->ranks)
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
    self->estimator.spreads = needs_influence ? find_spreads : NULL;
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
