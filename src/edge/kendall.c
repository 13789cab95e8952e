/* Kendall's tau-b (Kendall 1945). The classical test uses the variance under independence,
 * corrected for ties. The calibrated test uses the larger of that and the variance from tau's
 * influence function, and is corrected for continuity. A sample's "net" is its number of concordant
 * pairs less its discordant ones. */
#include "base/numeric.h"
#include "edge/concordance.h"
#include "edge/measure.h"
#include "edge/noise.h"

#include <gsl/gsl_math.h>
#include <string.h>

/* The variance of atanh tau is this over n − 4 (Fieller, Hartley and Pearson 1957). */
static const double fisher_variance = 0.437;

typedef struct {
    Estimator estimator;
    Inference inference;
    Ranks *ranks;
    Concordance *concordance;
    /* For each feature, its ordered pairs and triples of samples that do not all tie. */
    double *pairs, *triples; /* NaN if it is not usable */
    Lanes *shares;           /* [band][sample]: half the sample's share of those pairs */
} Kendall;

/* Sums the nets, and their squared distances from what each sample's net would be if
 * concordance were even over all untied pairs. */
VECTORISED static void sum_nets(const Kendall *self, size_t feature, size_t band, Lanes *nets,
                                ConcordanceSums *out)
{
    const size_t m = self->ranks->samples;
    ConcordanceSums sums = { 0 };
    for (size_t i = 0; i < m; i++)
        EACH_LANE (l)
            sums.totals[l] += nets[i][l];
    Lanes *own = self->shares + feature / LANES * m;
    Lanes *theirs = self->shares + band * m;
    for (size_t i = 0; self->inference == INFERENCE_CALIBRATED && i < m; i++) {
        EACH_LANE (l) {
            const double excess =
                nets[i][l] - sums.totals[l] * (own[i][feature % LANES] + theirs[i][l]);
            sums.squares[l] += excess * excess;
        }
    }
    *out = sums;
}

/* Sets the sums for concordance_height features, starting at `first`, against one band. */
static void sum_band(const Kendall *self, size_t first, size_t band, size_t first_lane, Lanes *nets,
                     ConcordanceSums *sums)
{
    const size_t m = self->ranks->samples;
    const size_t height = concordance_height(self->concordance);
    if (!concordance_sum_untied(self->concordance, first, band, sums)) {
        concordance_count(self->concordance, first, band, first_lane, nets);
        for (size_t row = 0; row < height; row++)
            sum_nets(self, first + row, band, nets + row * m, &sums[row]);
        return;
    }
    const double share = 1 / (double)m;
    for (size_t row = 0; row < height; row++)
        EACH_LANE (l)
            sums[row].squares[l] -= sums[row].totals[l] * sums[row].totals[l] * share;
}

/* Turns a feature's sums against a band into `count` estimates, scaled variances and keys, leaving
 * out the first `skipped` lanes. */
VECTORISED static void finish_band(const Kendall *self, size_t feature, size_t band,
                                   const ConcordanceSums *sums, size_t skipped, size_t count,
                                   double *tau, double *scaled_variance, double *key)
{
    const double m = (double)self->ranks->samples;
    const double inflation = m / MIN(self->estimator.effective + 1, m);
    const double influence = self->inference == INFERENCE_CALIBRATED ? 4 * inflation : 0;
    /* Half of the step between totals, which count each pair of samples twice. */
    const double continuity = self->inference == INFERENCE_CALIBRATED ? 2 : 0;
    const double noise = self->estimator.noise;
    const double by_triples =
        noise * inflation * self->triples[feature] * 4 / (9 * m * (m - 1) * (m - 2));
    const double by_pairs = noise * inflation * 2 / (m * (m - 1));
    const double own_pairs = self->pairs[feature];
    const double divisor = self->estimator.divisor;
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
            influence > 0 ? at_least(variance / (normal * normal), independent) * divisor : 1;
        planes[2][l] = at_least(fabs(sums->totals[l]) - continuity, 0) /
                       sqrt(both * at_least(independent, variance));
    }
    memcpy(tau, planes[0] + skipped, count * sizeof *tau);
    memcpy(scaled_variance, planes[1] + skipped, count * sizeof *scaled_variance);
    if (key)
        memcpy(key, planes[2] + skipped, count * sizeof *key);
}

/* Tied features can agree closely by chance, and no one sample's influence shows that. */
static void allow_for_ties(const Kendall *self, const Block *block, size_t row,
                           const EstimatorPlanes *out)
{
    const NearTies *own = &self->estimator.ties[block->row + row];
    for (size_t c = block_first_column(block, row); c < block->columns; c++) {
        const size_t at = row * block->columns + c;
        const NearTies *other = &self->estimator.ties[block->column + c];
        if (near_ties_may_weaken(own, other, out->estimate[at]))
            out->scaled_variance[at] *= near_ties_weaken(own, other, out->estimate[at]).inflation;
    }
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Kendall *self = (const Kendall *)estimator;
    const size_t height = concordance_height(self->concordance);
    g_autofree double *nets = NEW(double, (height * self->ranks->samples + 1) * LANES);
    ConcordanceSums sums[LANES];
    for (size_t first = 0, count = 0; first < block->columns; first += count) {
        const size_t band = (block->column + first) / LANES;
        const size_t skipped = (block->column + first) % LANES;
        count = MIN(LANES - skipped, block->columns - first);
        for (size_t row = 0; row < block->rows && block_first_column(block, row) < first + count;
             row++) {
            const size_t at = row * block->columns + first;
            const size_t feature = block->row + row;
            const size_t within = feature & (height - 1);
            if (row == 0 || within == 0)
                sum_band(self, feature - within, band,
                         skipped + MAX(block_first_column(block, row), first) - first,
                         (Lanes *)cache_aligned(nets), sums);
            finish_band(self, feature, band, &sums[within], skipped, count, out->estimate + at,
                        out->scaled_variance + at, out->key ? out->key + at : NULL);
        }
    }
    for (size_t row = 0;
         self->estimator.ties && out->least_key < ESTIMATES_ONLY && row < block->rows; row++)
        allow_for_ties(self, block, row, out);
}

static void release(Estimator *estimator)
{
    Kendall *self = (Kendall *)estimator;
    concordance_free(self->concordance);
    ranks_free(self->ranks);
    g_free(self->pairs);
    g_free(self->triples);
    g_free(self->shares);
    g_free(self->estimator.ties);
    g_free(self);
}

static void count_ties(Kendall *self, size_t feature)
{
    const size_t m = self->ranks->samples;
    const TieRun *runs = ranks_runs(self->ranks, feature);
    const double most = (double)m - 1;
    double pairs = self->ranks->usable[feature] ? 0 : NAN;
    for (size_t i = 0; i < m; i++) {
        const double tied = runs[i].high - runs[i].low - 1;
        pairs += most - tied;
        self->triples[feature] += most * (most - 1) - tied * (tied - 1);
    }
    self->pairs[feature] = pairs;
    double *shares = (double *)(self->shares + feature / LANES * m) + feature % LANES;
    for (size_t i = 0; i < m; i++)
        shares[i * LANES] = (double)(m - (runs[i].high - runs[i].low)) / pairs / 2;
}

/* Overwrites each feature's values by its centred ranks, or by NaN if it is not usable. */
static void centre_ranks(const Ranks *ranks)
{
    const size_t m = ranks->samples;
    for (size_t f = 0; f < ranks->features; f++)
        for (size_t i = 0; i < m; i++)
            matrix_row(ranks->values, f)[i] =
                ranks->usable[f] ? tie_run_middle(ranks_runs(ranks, f)[i]) - (double)m / 2 : NAN;
}

/* Allows for ties and for samples that differ in noise, as the ranks show them. */
static bool calibrate(Kendall *self, const Residuals *residuals, const EstimatorOptions *options,
                      Error *err)
{
    const Ranks *ranks = self->ranks;
    Estimator *estimator = &self->estimator;
    centre_ranks(ranks);
    estimator->noise = estimator_noise(ranks->values, estimator->effective, options, err);
    const double spread = options->noise > 0 ? 1 : noise_inflation_of_ranks(residuals, err);
    estimator->noise = at_least(estimator->noise, spread);
    self->estimator.ties = options->for_contrast ? NEW(NearTies, ranks->features) : NULL;
    for (size_t f = 0; self->estimator.ties && f < ranks->features; f++) {
        const double *x = matrix_row(ranks->values, f);
        near_ties_add(&self->estimator.ties[f], x, ranks->samples, vector_length(x, ranks->samples),
                      estimator->effective - 1);
        if (residuals->adjusted)
            estimator_add_raw_ties(estimator, f, residuals, f);
    }
    return !isnan(estimator->noise + spread);
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    Ranks *ranks = ranks_new(residuals, options->inference, true, err);
    if (!ranks)
        return NULL;
    const size_t lanes = lanes_padded(ranks->features);
    const double effective = estimator_effective(residuals, options->inference);
    Kendall *self = NEW(Kendall, 1);
    *self = (Kendall){ .estimator = { .features = ranks->features,
                                      .effective = effective,
                                      .divisor = fmax(effective - 3, 0.5) / fisher_variance,
                                      .least_scaled_variance = 1,
                                      .noise = 1,
                                      .null_distribution = { KEY_IS_T, .df = INFINITY },
                                      .is_slow = ranks->samples > SLOW_FROM_SAMPLES,
                                      .fill = fill,
                                      .free = release },
                       .inference = options->inference,
                       .ranks = ranks,
                       .concordance = concordance_new(ranks),
                       .pairs = NEW(double, lanes),
                       .triples = NEW(double, lanes),
                       .shares = NEW(Lanes, lanes / LANES * ranks->samples) };
#pragma omp parallel for if (threads_are_worthwhile(ranks->features * ranks->samples))
    for (size_t f = 0; f < ranks->features; f++)
        count_ties(self, f);
    g_autoptr(Estimator) estimator = &self->estimator;
    if (options->inference == INFERENCE_CALIBRATED && !calibrate(self, residuals, options, err))
        return NULL;
    ranks_withhold_distorted(ranks, residuals, &self->estimator);
    estimator_limit_by_ties(&self->estimator, residuals, options);
    return g_steal_pointer(&estimator);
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
