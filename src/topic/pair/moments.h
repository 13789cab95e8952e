/* The sums of squares and products of an edge's two features in each group. A sample or a
 * covariate is cheaply subtracted from them, which approximates a refit. */
#ifndef CORRLENS_TOPIC_PAIR_MOMENTS_H
#define CORRLENS_TOPIC_PAIR_MOMENTS_H

#include "analysis/results.h"

typedef struct {
    double xx, xy, yy;
    double size; /* divides xy, for a covariance */
} Moments;

static inline void moments_add(Moments *moments, double x, double y, double weight)
{
    moments->xx += weight * x * x;
    moments->xy += weight * x * y;
    moments->yy += weight * y * y;
    moments->size += weight;
}

/* The design's estimate from each group's covariance, or for any other measure its correlation. */
static inline double moments_edge(const Analysis *analysis, const Moments *groups)
{
    const bool scaled = !analysis->settings.measure->in_units;
    const Design design = design_of(analysis->cohort);
    double edges[MOST_GROUPS] = { 0 };
    for (size_t g = 0; g < MIN(design.parts, MOST_GROUPS); g++)
        edges[g] = groups[g].xy / (scaled ? sqrt(groups[g].xx * groups[g].yy) : groups[g].size);
    return design_combine(design, scaled ? SCALE_FISHER : SCALE_LINEAR, edges);
}

/* Whether a measure is nearer to the moments of ranks than to those of values. */
static inline bool moments_need_ranks(const Measure *measure)
{
    return !measure_marginal(measure)->by_moments;
}

#endif
