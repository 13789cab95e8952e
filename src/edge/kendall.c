/* Kendall's tau-b (Kendall 1945). The classical test uses the variance under independence,
 * corrected for ties. The calibrated test uses the larger of that and the variance from tau's
 * influence function, and is corrected for continuity. */
#include "base/numeric.h"
#include "edge/concordance.h"
#include "edge/measure.h"
#include "edge/noise.h"

#include <gsl/gsl_math.h>

/* The variance of atanh tau is this over n − 4 (Fieller, Hartley and Pearson 1957). */
static const double fisher_variance = 0.437;

typedef struct {
    Estimator estimator;
    Inference inference;
    Ranks *ranks;
    /* For each feature, its ordered pairs and triples of samples that do not all tie. */
    double *pairs, *triples; /* NaN if it is not usable */
} Kendall;

/* Turns a feature's sums against the `count` features from `first` into estimates, scaled variances
 * and keys. */
VECTORISED static void finish_strip(const Kendall *self, size_t feature, size_t first, size_t count,
                                    const ConcordanceSums *sums, double *tau,
                                    double *scaled_variance, double *key)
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
    const double *pairs = self->pairs + first;
    const double *triples = self->triples + first;
#pragma omp simd
    for (size_t l = 0; l < count; l++) {
        const double both = own_pairs * pairs[l];
        const double value = sums->totals[l] / sqrt(both);
        const double variance = influence * sums->squares[l] / both;
        const double independent = by_triples * triples[l] / both + by_pairs;
        const double normal = at_least(1 - value * value, DBL_EPSILON);
        tau[l] = value;
        scaled_variance[l] =
            influence > 0 ? at_least(variance / (normal * normal), independent) * divisor : 1;
        key[l] = at_least(fabs(sums->totals[l]) - continuity, 0) /
                 sqrt(both * at_least(independent, variance));
    }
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
    for (size_t first = 0, count = 0; first < block->columns; first += count) {
        g_autoptr(Concordance) strip =
            concordance_new(self->ranks, block->column + first, block->columns - first);
        count = concordance_width(strip);
        for (size_t row = 0; row < block->rows && block_first_column(block, row) < first + count;
             row++) {
            const size_t at = row * block->columns + first;
            ConcordanceSums sums;
            double unwanted[LONGEST_SIDE];
            concordance_sum(strip, block->row + row,
                            MAX(block_first_column(block, row), first) - first, &sums);
            finish_strip(self, block->row + row, block->column + first, count, &sums,
                         out->estimate + at, out->scaled_variance + at,
                         out->key ? out->key + at : unwanted);
        }
    }
    for (size_t row = 0;
         self->estimator.ties && out->least_key < ESTIMATES_ONLY && row < block->rows; row++)
        allow_for_ties(self, block, row, out);
}

static void release(Estimator *estimator)
{
    Kendall *self = (Kendall *)estimator;
    ranks_free(self->ranks);
    g_free(self->pairs);
    g_free(self->triples);
    g_free(self->estimator.ties);
    g_free(self);
}

static void count_ties(Kendall *self, size_t feature)
{
    const size_t m = self->ranks->samples;
    const TieRun *runs = ranks_runs(self->ranks, feature);
    const double most = (double)m - 1;
    self->pairs[feature] = self->ranks->usable[feature] ? self->ranks->untied_pairs[feature] : NAN;
    for (size_t i = 0; i < m; i++) {
        const double tied = runs[i].high - runs[i].low - 1;
        self->triples[feature] += most * (most - 1) - tied * (tied - 1);
    }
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
    const double effective = estimator_effective(residuals, options->inference);
    Kendall *self = NEW(Kendall, 1);
    *self = (Kendall){ .estimator = { .features = ranks->features,
                                      .effective = effective,
                                      .divisor = fmax(effective - 3, 0.5) / fisher_variance,
                                      .least_scaled_variance = 1,
                                      .noise = 1,
                                      .null_distribution = { KEY_IS_T, .df = INFINITY },
                                      .is_slow = ranks->samples > MOST_SAMPLES_COMPARED,
                                      .fill = fill,
                                      .free = release },
                       .inference = options->inference,
                       .ranks = ranks,
                       .pairs = NEW(double, ranks->features),
                       .triples = NEW(double, ranks->features) };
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
