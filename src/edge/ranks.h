/* The order of each feature's values, for the measures that do not take them at face value. */
#ifndef CORRLENS_EDGE_RANKS_H
#define CORRLENS_EDGE_RANKS_H

#include "base/numeric.h"
#include "edge/estimator.h"

/* A feature is compared with a band of LANES others at once. */
typedef uint64_t Words[LANES];

/* With more samples, even a band at a time costs a pair far more than a dot product. */
enum { SLOW_FROM_SAMPLES = 512 };

/* A sample's run of tied values: places `low` to `high` - 1 of the order. */
typedef struct {
    uint32_t low, high;
} Run;

typedef struct {
    size_t features, samples;
    gsl_matrix *values; /* weighted residuals, or the raw values if nothing was adjusted for */
    uint32_t *orders;   /* for each feature, its samples from least to greatest */
    Run *runs;          /* for each feature and sample */
    bool *usable;
    bool *too_tied, *too_skewed;
} Ranks;

/* Adjusting breaks ties in the covariates' order, alike in every feature, which makes false edges.
 * So does a slope that a few far-out values have tilted. With `refuse_ties`, features for which
 * that matters are flagged and not usable. */
Ranks *ranks_new(const Residuals *residuals, Inference inference, bool refuse_ties, Error *err);
void ranks_free(Ranks *ranks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranks, ranks_free)

/* The chance that two of a feature's samples tie, before any adjustment. */
double ranks_tie_chance(const Residuals *residuals, size_t feature);

/* Keeps a calibrated p-value from going below the least that shuffling a feature could give. */
void ranks_bound_keys(const Ranks *ranks, const Recipe *recipe, Estimator *estimator);

/* Takes the calibrated test from the features whose statistic is far from its chi-squared
 * reference. */
void ranks_withhold_sparse(const Ranks *ranks, const Residuals *residuals, const Recipe *recipe,
                           Estimator *estimator);

/* Names the features that were flagged. */
void ranks_note(const Ranks *ranks, const Residuals *residuals, Estimator *estimator);

static inline const uint32_t *ranks_order(const Ranks *ranks, size_t feature)
{
    return ranks->orders + feature * ranks->samples;
}

static inline const Run *ranks_runs(const Ranks *ranks, size_t feature)
{
    return ranks->runs + feature * ranks->samples;
}

/* The mid-rank, less a half. */
static inline double run_middle(Run run)
{
    return ((double)run.low + run.high) / 2;
}

#endif
