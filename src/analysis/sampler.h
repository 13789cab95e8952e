/* Draws the cohorts of a bootstrap, a permutation test or a shuffle check. */
#ifndef CORRLENS_ANALYSIS_SAMPLER_H
#define CORRLENS_ANALYSIS_SAMPLER_H

#include "analysis/results.h"

typedef enum {
    /* People drawn with replacement, within groups. Copies of a person share a fold. */
    DRAW_WITH_REPLACEMENT,
    /* Some of the people, drawn without replacement, within groups. */
    DRAW_SUBSAMPLE,
    /* In a contrast, the group labels shuffled over each group's own residuals. With one group,
     * each feature's residuals shuffled on their own. */
    DRAW_UNDER_NULL,
    /* The same, but if one group's samples differ in noise (edge/noise.h), each keeps its own. That
     * is part of the null for a measure with a sign; for dcor and mi it is a dependence. */
    DRAW_UNDER_NULL_WITH_NOISE,
    /* The cohort itself, so that only the random folds differ. */
    DRAW_SAME_COHORT
} DrawKind;

/* What all the draws share. It borrows the analysis, which needs its fit. `dropped` is the
 * share of the people that DRAW_SUBSAMPLE leaves out. */
typedef struct Sampler Sampler;
Sampler *sampler_new(const Analysis *analysis, DrawKind draw_kind, double dropped, Error *err);
void sampler_free(Sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)

/* From any thread. */
Cohort *sampler_draw(const Sampler *sampler, Random *random, Error *err);

#endif
