/* Kendall's tau-b. The classical test has the variance under independence, corrected for ties. The
 * calibrated one takes the larger of that and the variance of tau's influence function. */
#include "base/numeric.h"
#include "edge/concordance.h"
#include "edge/measure.h"

#include <gsl/gsl_math.h>
#include <string.h>

static const double fisher_variance = 0.437; /* over n − 4: Fieller, Hartley and Pearson's */

typedef struct {
    Estimator estimator;
    Inference inference;
    Ranks *ranks;
    Concordance *concordance;
    /* For each feature, its ordered pairs and triples of samples that do not all tie. */
    double *pairs, *triples; /* NaN if it is not usable */
    double *shares;          /* [band][sample][lane]: half the sample's share of those pairs */
} Kendall;

/* For each lane: the sum of the samples' nets, and of their squares about what each would have if
 * tau were spread evenly over the untied pairs. */
typedef struct {
    double totals[LANES], squares[LANES];
} Sums;

VECTORISED static void sum_nets(const Kendall *self, size_t feature, size_t band,
                                const double *nets, Sums *out)
{
    const size_t m = self->ranks->samples;
    Sums sums = { { 0 }, { 0 } };
    for (size_t i = 0; i < m; i++)
#pragma omp simd
        for (size_t l = 0; l < LANES; l++)
            sums.totals[l] += nets[i * LANES + l];
    const double *own = self->shares + feature / LANES * m * LANES + feature % LANES;
    const double *theirs = self->shares + band * m * LANES;
    for (size_t i = 0; self->inference == INFERENCE_CALIBRATED && i < m; i++) {
#pragma omp simd
        for (size_t l = 0; l < LANES; l++) {
            const double excess =
                nets[i * LANES + l] - sums.totals[l] * (own[i * LANES] + theirs[i * LANES + l]);
            sums.squares[l] += excess * excess;
        }
    }
    *out = sums;
}

static void sum_band(const Kendall *self, size_t feature, size_t band, size_t first_lane,
                     double *nets, Sums *sums)
{
    if (!concordance_sum_untied(self->concordance, feature, band, sums->totals, sums->squares)) {
        concordance_count(self->concordance, feature, band, first_lane, nets);
        sum_nets(self, feature, band, nets, sums);
        return;
    }
    const double share = 1 / (double)self->ranks->samples;
    for (size_t l = 0; l < LANES; l++)
        sums->squares[l] -= sums->totals[l] * sums->totals[l] * share;
}

/* Sets each plane from `count` lanes, after the first `skipped`. */
VECTORISED static void finish_band(const Kendall *self, size_t feature, size_t band,
                                   const Sums *sums, size_t skipped, size_t count, double *tau, double *spread,
                                   double *key)
{
    const double m = (double)self->ranks->samples;
    const double inflation = m / MIN(self->estimator.effective + 1, m);
    const double influence = self->inference == INFERENCE_CALIBRATED ? 4 * inflation : 0;
    const double by_triples = inflation * self->triples[feature] * 4 / (9 * m * (m - 1) * (m - 2));
    const double by_pairs = inflation * 2 / (m * (m - 1));
    const double own_pairs = self->pairs[feature];
    const double size = self->estimator.size;
    const double *pairs = self->pairs + band * LANES;
    const double *triples = self->triples + band * LANES;
    double planes[3][LANES];
#pragma omp simd
    for (size_t l = 0; l < LANES; l++) {
        const double both = own_pairs * pairs[l];
        const double value = sums->totals[l] / sqrt(both);
        const double variance = influence * sums->squares[l] / both;
        const double independent = by_triples * triples[l] / both + by_pairs;
        const double normal = at_least(1 - value * value, DBL_EPSILON);
        planes[0][l] = value;
        planes[1][l] =
            influence > 0 ? at_least(variance / (normal * normal), independent) * size : 1;
        planes[2][l] = fabs(value) / sqrt(at_least(independent, variance));
    }
    memcpy(tau, planes[0] + skipped, count * sizeof *tau);
    memcpy(spread, planes[1] + skipped, count * sizeof *spread);
    if (key)
        memcpy(key, planes[2] + skipped, count * sizeof *key);
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Kendall *self = (const Kendall *)estimator;
    g_autofree double *nets = NEW(double, self->ranks->samples *LANES);
    for (size_t first = 0, count = 0; first < block->columns; first += count) {
        const size_t band = (block->column + first) / LANES;
        const size_t skipped = (block->column + first) % LANES;
        count = MIN(LANES - skipped, block->columns - first);
        for (size_t row = 0; row < block->rows && block_first_column(block, row) < first + count;
             row++) {
            const size_t at = row * block->columns + first;
            Sums sums;
            sum_band(self, block->row + row, band,
                     skipped + MAX(block_first_column(block, row), first) - first, nets, &sums);
            finish_band(self, block->row + row, band, &sums, skipped, count,
                        out->estimate + at, out->spread + at, out->key ? out->key + at : NULL);
        }
    }
}

static void release(Estimator *estimator)
{
    Kendall *self = (Kendall *)estimator;
    concordance_free(self->concordance);
    ranks_free(self->ranks);
    g_free(self->pairs);
    g_free(self->triples);
    g_free(self->shares);
    g_free(self);
}

static void count_ties(Kendall *self, size_t feature)
{
    const size_t m = self->ranks->samples;
    const Run *runs = ranks_runs(self->ranks, feature);
    const double most = (double)m - 1;
    double pairs = self->ranks->usable[feature] ? 0 : NAN;
    for (size_t i = 0; i < m; i++) {
        const double tied = runs[i].high - runs[i].low - 1;
        pairs += most - tied;
        self->triples[feature] += most * (most - 1) - tied * (tied - 1);
    }
    self->pairs[feature] = pairs;
    double *shares = self->shares + feature / LANES * m * LANES + feature % LANES;
    for (size_t i = 0; i < m; i++)
        shares[i * LANES] = (double)(m - (runs[i].high - runs[i].low)) / pairs / 2;
}

static Estimator *prepare(const Residuals *residuals, const Recipe *recipe, Error *err)
{
    Ranks *ranks = ranks_new(residuals, recipe->inference, true, err);
    if (!ranks)
        return NULL;
    const size_t lanes = (ranks->features + LANES - 1) / LANES * LANES;
    const double effective = estimator_effective(residuals, recipe->inference);
    Kendall *self = NEW(Kendall, 1);
    *self = (Kendall){ .estimator = { .features = ranks->features,
                                      .effective = effective,
                                      .size = fmax(effective - 3, 0.5) / fisher_variance,
                                      .least_spread = 1,
                                      .reference = { KEY_IS_T, INFINITY },
                                      .is_slow = ranks->samples > 512,
                                      .fill = fill,
                                      .free = release },
                       .inference = recipe->inference,
                       .ranks = ranks,
                       .concordance = concordance_new(ranks),
                       .pairs = NEW(double, lanes),
                       .triples = NEW(double, lanes),
                       .shares = NEW(double, lanes * ranks->samples) };
#pragma omp parallel for
    for (size_t f = 0; f < ranks->features; f++)
        count_ties(self, f);
    ranks_note(ranks, residuals, &self->estimator);
    ranks_bound_keys(ranks, recipe, &self->estimator);
    return &self->estimator;
}

static double of_normal(double r)
{
    return 2 / M_PI * asin(r);
}

static bool truth(gsl_matrix *covariance)
{
    return truth_from_correlations(covariance, of_normal);
}

const Measure kendall_measure = {
    .name = "kendall",
    .noun = "Kendall correlation",
    .means = "how often two samples are in the same order on both features",
    .scale = SCALE_FISHER,
    .within_one = true,
    .prepare = prepare,
    .truth = truth,
    .truth_needs_normal = true,
    .truth_by_quadrature = joint_kendall,
};
