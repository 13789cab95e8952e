/* Spearman's correlation: the cosine of two features' centred ranks. Ranking residuals breaks ties
 * in the order of the covariates, so under an adjustment the ranks are adjusted once more. */
#include "base/numeric.h"
#include "edge/cosine.h"
#include "edge/measure.h"
#include "edge/ranks.h"
#include "edge/ties.h"

#include <gsl/gsl_math.h>

static const double classical_variance = 1.06; /* Fieller, Hartley and Pearson (1957) */

typedef struct {
    Estimator estimator;
    Estimator *cosine;
    Inference inference;
    Ranks *ranks;       /* kept only for a calibrated contrast */
    double *rank_scale; /* the length of each feature's centred ranks; NaN if it has no test */
} Spearman;

/* A sample affects the correlation through its own ranks, and by moving every other sample's rank.
 * Sets `out` to that second part of each sample's influence, for the ranks of x. It uses the m + 1
 * numbers after those as workspace. */
static void rank_influence(const Spearman *self, size_t x, size_t y, double r, double *out)
{
    const uint32_t *order = ranks_order(self->ranks, x);
    const TieRun *runs = ranks_runs(self->ranks, x);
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

/* The scaled variance from the samples' whole influence. `space` has room for 3m + 1 numbers. */
VECTORISED static double influence_variance(const Spearman *self, size_t x, size_t y, double r,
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

/* The scaled variance of Bonett and Wright (2000), which is the least that is used. */
static inline double normal_theory_variance(double r)
{
    return 1 + r * r / 2;
}

/* Raises the jackknife's scaled variances, listed in `out`, to those of the whole influence. */
static void add_rank_influence(const Spearman *self, const RowPairs *pairs, const double *estimates,
                               double *out)
{
    g_autofree double *space = NEW(double, 3 * self->ranks->samples + 1);
    for (size_t i = 0; i < pairs->count; i++) {
        const double r = estimates[row_pairs_place(pairs, i)];
        const double whole = influence_variance(self, pairs->block->row + pairs->row,
                                                pairs->block->column + pairs->columns[i], r, space);
        out[i] = at_least(at_least(whole, out[i]), normal_theory_variance(r));
    }
}

static void exact_variances(const Estimator *estimator, const RowPairs *pairs,
                            const double *estimates, double *out)
{
    const Spearman *self = (const Spearman *)estimator;
    self->cosine->exact_variances(self->cosine, pairs, estimates, out);
    add_rank_influence(self, pairs, estimates, out);
}

/* For a calibrated contrast, after the cosine's fill has done any jackknife that is wanted. A pair
 * with no test gets a NaN variance. */
static void allow_for_ranks(const Spearman *self, const Block *block, const EstimatorPlanes *out)
{
    for (size_t row = 0; row < block->rows; row++) {
        const double own = self->rank_scale[block->row + row];
        double *scaled_variance = out->scaled_variance + row * block->columns;
        for (size_t c = 0; c < block->columns; c++)
            scaled_variance[c] =
                isnan(own + self->rank_scale[block->column + c]) ? NAN : scaled_variance[c];
        if (out->least_key == ESTIMATES_ONLY)
            continue;
        RowPairs pairs;
        row_pairs_find(&pairs, block, row, NULL, 0);
        add_rank_influence(self, &pairs, out->estimate,
                           scaled_variance + block_first_column(block, row));
    }
}

VECTORISED static void floor_rank_variances(size_t count, const double *r, double *scaled_variance)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        scaled_variance[i] = at_least(scaled_variance[i], normal_theory_variance(r[i]));
}

/* Among m ranks r moves in steps of 12/(m³ − m), and the t test's far tail is too thin unless half
 * a step is taken off. Each key is scaled as that changes t = r/√(1 − r²). Perfect agreement has
 * its exact p-value from ties.h instead. */
VECTORISED static void correct_for_continuity(size_t count, double m, const double *r, double *key)
{
    const double half_step = 6 / (m * m * m - m);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double size = at_least(fabs(r[i]), half_step);
        const double less = size - half_step;
        key[i] *= size < 1 ? less / size * sqrt((1 - size * size) / (1 - less * less)) : 1;
    }
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Spearman *self = (const Spearman *)estimator;
    self->cosine->fill(self->cosine, block, out);
    if (self->ranks)
        allow_for_ranks(self, block, out);
    if (self->inference == INFERENCE_CALIBRATED && out->key)
        correct_for_continuity(block_size(block), (double)cosine_units(self->cosine)->size2,
                               out->estimate, out->key);
    if (self->inference == INFERENCE_CLASSICAL)
        vector_fill(out->scaled_variance, block_size(block), classical_variance);
    else
        floor_rank_variances(block_size(block), out->estimate, out->scaled_variance);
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
        x[i] = tie_run_middle(ranks_runs(ranks, f)[i]) - (double)m / 2;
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
#pragma omp parallel for if (threads_are_worthwhile(p * self->ranks->samples))
    for (size_t f = 0; f < p; f++) {
        tied[f] = self->ranks->usable[f] && gsl_pow_2(ranks_tie_chance(residuals, f)) > most;
        if (tied[f])
            self->rank_scale[f] = NAN;
    }
    estimator_note(&self->estimator, residuals, tied,
                   "with no p-values, too tied to compare after adjusting (pearson can)");
}

/* A fitted term moves the values by about 1/m of their variance. Within a level of near ties that
 * is tighter than this, the ranks of the residuals follow the covariates, alike in every feature.
 * So such a level is worth no more than an exact tie. */
static void limit_by_tight_levels(Estimator *estimator, const Residuals *residuals)
{
    const size_t m = residuals->values->size2;
    const double df = estimator->null_distribution.df;
    g_autofree double *raw = NEW(double, m);
    for (size_t f = 0; f < estimator->features; f++) {
        residuals_raw(residuals, f, raw);
        vector_centre(raw, m);
        NearTies ties = { 0 };
        near_ties_add(&ties, raw, m, vector_length(raw, m), df);
        for (size_t k = 0; k < ties.count; k++)
            if (ties.groupings[k].within < 1 / (double)m)
                estimator_limit_key(estimator, f, sqrt(df * (1 / ties.groupings[k].chance - 1)));
    }
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, options->inference, false, err);
    if (!ranks)
        return NULL;
    g_autofree double *rank_scale = NEW(double, ranks->features);
#pragma omp parallel for if (threads_are_worthwhile(ranks->features * ranks->samples))
    for (size_t f = 0; f < ranks->features; f++)
        rank_scale[f] = score_feature(ranks, residuals, options->inference, f);
    /* The jackknife of the ranks is enough for a test against zero, where their own influence
     * vanishes. */
    const bool needs_influence =
        options->for_contrast && options->inference == INFERENCE_CALIBRATED;
    Estimator *cosine = cosine_of(g_steal_pointer(&ranks->values), residuals, options, err);
    if (!cosine)
        return NULL;
    Spearman *self = NEW(Spearman, 1);
    *self = (Spearman){ estimator_around(cosine, fill, release), cosine, options->inference,
                        needs_influence ? g_steal_pointer(&ranks) : NULL,
                        g_steal_pointer(&rank_scale) };
    self->estimator.is_slow = needs_influence && residuals->values->size2 > SLOW_FROM_SAMPLES;
    self->estimator.exact_variances = needs_influence ? exact_variances : NULL;
    estimator_limit_by_ties(&self->estimator, residuals, options);
    if (residuals->adjusted && options->inference == INFERENCE_CALIBRATED && !options->for_contrast)
        limit_by_tight_levels(&self->estimator, residuals);
    if (needs_influence && residuals->adjusted)
        refuse_tied(self, residuals);
    return &self->estimator;
}

static gsl_matrix *scores(const Residuals *residuals, Inference inference, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, inference, false, err);
    for (size_t f = 0; ranks && f < ranks->features; f++)
        score_feature(ranks, residuals, inference, f);
    return ranks ? g_steal_pointer(&ranks->values) : NULL;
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
    .scores = scores,
    .prepare = prepare,
    .truth = truth,
    .truth_needs_normal = true,
    .truth_by_quadrature = joint_spearman,
};
