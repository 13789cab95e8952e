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

/* A sample also moves the rank of every other. Adds that part of its influence through x. */
static void add_rank_influence(const Spearman *self, size_t x, size_t y, double r, double *sums,
                               double *influence)
{
    const size_t m = self->ranks->samples;
    const uint32_t *order = ranks_order(self->ranks, x);
    const Run *runs = ranks_runs(self->ranks, x);
    const double *u = matrix_row(cosine_units(self->cosine), x);
    const double *v = matrix_row(cosine_units(self->cosine), y);
    double sum = sums[0] = 0;
    for (size_t place = 0; place < m; place++)
        sums[place + 1] = sum += v[order[place]] - r * u[order[place]];
    const double share = 0.5 / self->rank_scale[x];
    for (size_t i = 0; i < m; i++)
        influence[i] -= share * (sums[runs[i].low] + sums[runs[i].high]);
}

static double influence_spread(const Spearman *self, size_t x, size_t y, double r, double *work)
{
    const size_t m = self->ranks->samples;
    const double *u = matrix_row(cosine_units(self->cosine), x);
    const double *v = matrix_row(cosine_units(self->cosine), y);
#pragma omp simd
    for (size_t i = 0; i < m; i++)
        work[i] = u[i] * v[i] - r / 2 * (u[i] * u[i] + v[i] * v[i]);
    add_rank_influence(self, x, y, r, work + m, work);
    add_rank_influence(self, y, x, r, work + m, work);
    const double sum = vector_sum(work, m);
    const double variance = vector_dot(work, work, m) - sum * sum / (double)m;
    return (double)m * variance / gsl_pow_2(1 - r * r);
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Spearman *self = (const Spearman *)estimator;
    self->cosine->fill(self->cosine, block, out);
    g_autofree double *work = self->ranks ? NEW(double, 2 * self->ranks->samples + 1) : NULL;
    for (size_t row = 0; row < block->rows; row++) {
        for (size_t c = block_first_column(block, row); c < block->columns; c++) {
            const double r = out->estimate[row * block->columns + c];
            double *spread = &out->spread[row * block->columns + c];
            if (work)
                *spread = at_least(
                    influence_spread(self, block->row + row, block->column + c, r, work), *spread);
            *spread = self->inference == INFERENCE_CLASSICAL ? classical_spread
                                                             : at_least(*spread, 1 + r * r / 2);
        }
    }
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
#pragma omp parallel for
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
#pragma omp parallel for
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
    *self = (Spearman){ *cosine, cosine, recipe->inference,
                        needs_influence ? g_steal_pointer(&ranks) : NULL,
                        g_steal_pointer(&rank_scale) };
    self->estimator.is_slow = needs_influence;
    self->estimator.fill = fill;
    self->estimator.free = release;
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
