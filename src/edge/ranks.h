/* Each feature's samples in order, with their ties, for the measures that use ranks or
 * quantiles. */
#ifndef CORRLENS_EDGE_RANKS_H
#define CORRLENS_EDGE_RANKS_H

#include "base/numeric.h"
#include "edge/estimator.h"

/* One word for each of the LANES features that are compared with another feature at once. */
typedef uint64_t LaneWords[LANES];

/* Above this many samples, a measure of ranks is_slow. */
enum { SLOW_FROM_SAMPLES = 512 };

/* The samples that tie with one sample, itself included: positions `low` to `high` − 1 of the
 * order. */
typedef struct {
    uint32_t low, high;
} TieRun;

typedef struct {
    size_t features, samples;
    gsl_matrix *values;   /* weighted residuals, or the raw values if nothing was adjusted for */
    uint32_t *orders;     /* for each feature, its samples from least to greatest */
    TieRun *runs;         /* for each feature and sample */
    double *untied_pairs; /* for each feature, its ordered pairs of samples that do not tie */
    bool *usable;
    bool *too_tied, *too_skewed;
} Ranks;

/* Adjusting breaks ties in the order of the covariates, and in the same way in every feature, which
 * makes false edges. So does a slope that a few far-out values have tilted. With `flags`, the
 * features where that matters are flagged as too tied or too skewed. */
Ranks *ranks_new(const Residuals *residuals, Inference inference, bool flags, Error *err);
void ranks_free(Ranks *ranks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranks, ranks_free)

/* The chance that two of a feature's samples tie, before any adjustment. */
double ranks_tie_chance(const Residuals *residuals, size_t feature);

/* Gives no p-values to the features that are too tied or too skewed, and names them in notes. */
void ranks_withhold_distorted(const Ranks *ranks, const Residuals *residuals, Estimator *estimator);

static inline const uint32_t *ranks_order(const Ranks *ranks, size_t feature)
{
    return ranks->orders + feature * ranks->samples;
}

static inline const TieRun *ranks_runs(const Ranks *ranks, size_t feature)
{
    return ranks->runs + feature * ranks->samples;
}

/* The mid-rank, less a half. */
static inline double tie_run_middle(TieRun run)
{
    return ((double)run.low + run.high) / 2;
}

#endif
