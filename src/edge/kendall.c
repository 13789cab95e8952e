/* Kendall's tau-b. The classical test has the variance under independence, corrected for ties. The
 * calibrated one takes the larger of that and the variance of tau's influence function. */
#include "base/numeric.h"
#include "edge/concordance.h"
#include "edge/measure.h"

#include <gsl/gsl_math.h>

static const double fisher_variance = 0.437; /* over n − 4: Fieller, Hartley and Pearson's */

/* Sums over a feature's runs of t tied samples. */
typedef struct {
    double untied;  /* ordered pairs of samples that do not tie; NaN if the feature is unusable */
    double pairs;   /* t(t − 1) */
    double triples; /* t(t − 1)(t − 2) */
} Ties;

typedef struct {
    Estimator estimator;
    Inference inference;
    Ranks *ranks;
    Concordance *concordance;
    Ties *ties;
    double *shares; /* [band][sample][lane]: half the sample's share of the untied pairs */
} Kendall;

/* Tau and, if wanted, its variance, for each lane. */
VECTORISED static void summarise(const Kendall *self, size_t feature, size_t band,
                                 const double *nets, double *tau, double *variance)
{
    const size_t m = self->ranks->samples;
    double total[LANES] = { 0 };
    double squares[LANES] = { 0 };
    double scale[LANES];
    for (size_t i = 0; i < m; i++)
#pragma omp simd
        for (size_t l = 0; l < LANES; l++)
            total[l] += nets[i * LANES + l];
#pragma omp simd
    for (size_t l = 0; l < LANES; l++) {
        const double pairs = sqrt(self->ties[feature].untied * self->ties[band * LANES + l].untied);
        total[l] /= pairs;
        scale[l] = 1 / pairs;
    }
    const double *own = self->shares + feature / LANES * m * LANES + feature % LANES;
    const double *theirs = self->shares + band * m * LANES;
    for (size_t i = 0; self->inference == INFERENCE_CALIBRATED && i < m; i++) {
#pragma omp simd
        for (size_t l = 0; l < LANES; l++) {
            const double influence = nets[i * LANES + l] * scale[l] -
                                     total[l] * (own[i * LANES] + theirs[i * LANES + l]);
            squares[l] += influence * influence;
        }
    }
    for (size_t l = 0; l < LANES; l++) {
        tau[l] = total[l];
        variance[l] = 4 * squares[l];
    }
}

static double independent_variance(double m, const Ties *x, const Ties *y)
{
    const double pairs = m * (m - 1);
    const double triples = pairs * (m - 2);
    return ((triples - x->triples) * (triples - y->triples) * (4 / (9 * triples)) +
            x->untied * y->untied * (2 / pairs)) /
           (x->untied * y->untied);
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Kendall *self = (const Kendall *)estimator;
    const double m = (double)self->ranks->samples;
    const double inflation = m / MIN(estimator->effective + 1, m);
    g_autofree double *nets = NEW(double, self->ranks->samples *LANES);
    for (size_t first = 0; first < block->columns; first += LANES) {
        const size_t band = (block->column + first) / LANES;
        for (size_t row = 0; row < block->rows && block_first_column(block, row) < first + LANES;
             row++) {
            const size_t feature = block->row + row;
            double tau[LANES];
            double variance[LANES];
            concordance_count(self->concordance, feature, band,
                              MAX(block_first_column(block, row), first) - first, nets);
            summarise(self, feature, band, nets, tau, variance);
            for (size_t l = 0; l < LANES && first + l < block->columns; l++) {
                const size_t at = row * block->columns + first + l;
                const double normal = at_least(1 - tau[l] * tau[l], DBL_EPSILON);
                const double null =
                    independent_variance(m, &self->ties[feature], &self->ties[band * LANES + l]);
                out->estimate[at] = tau[l];
                out->spread[at] =
                    at_least(inflation * variance[l] * estimator->size / (normal * normal),
                             self->inference == INFERENCE_CLASSICAL);
                if (out->key)
                    out->key[at] = fabs(tau[l]) / sqrt(inflation * at_least(null, variance[l]));
            }
        }
    }
}

static void release(Estimator *estimator)
{
    Kendall *self = (Kendall *)estimator;
    concordance_free(self->concordance);
    ranks_free(self->ranks);
    g_free(self->ties);
    g_free(self->shares);
    g_free(self);
}

static void count_ties(Kendall *self, size_t feature)
{
    const size_t m = self->ranks->samples;
    const Run *runs = ranks_runs(self->ranks, feature);
    Ties *ties = &self->ties[feature];
    for (size_t i = 0; i < m; i++) {
        const double others = runs[i].high - runs[i].low - 1;
        ties->pairs += others;
        ties->triples += others * (others - 1);
    }
    ties->untied = self->ranks->usable[feature] ? (double)m * (double)(m - 1) - ties->pairs : NAN;
    double *shares = self->shares + feature / LANES * m * LANES + feature % LANES;
    for (size_t i = 0; i < m; i++)
        shares[i * LANES] = (double)(m - (runs[i].high - runs[i].low)) / ties->untied / 2;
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
                       .ties = NEW(Ties, lanes),
                       .shares = NEW(double, lanes * ranks->samples) };
#pragma omp parallel for
    for (size_t f = 0; f < ranks->features; f++)
        count_ties(self, f);
    ranks_note(ranks, residuals, &self->estimator);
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
};
