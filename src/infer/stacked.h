/* Two groups' scores side by side, as one matrix of features × samples. Sums over all of a
 * feature's edges can be had from it with no pass over the pairs. */
#ifndef CORRLENS_INFER_STACKED_H
#define CORRLENS_INFER_STACKED_H

#include "edge/measure.h"

/* The features from `first` to before `end`. */
typedef struct {
    size_t first, end;
} FeatureSpan;

/* A family's features lie in three spans: in the from set alone, in both, and in the to set alone.
 * Those of one span are paired with the same partners, apart from themselves. */
enum { SPANS = 3 };

static inline FeatureSpan span_of(Family family, size_t span)
{
    const size_t bounds[] = { 0, family.to_start, family.from_end, family.features };
    return (FeatureSpan){ bounds[span], bounds[span + 1] };
}

static inline FeatureSpan span_partners(Family family, size_t span)
{
    return (FeatureSpan){ span == 0 ? family.to_start : 0,
                          span == SPANS - 1 ? family.from_end : family.features };
}

/* The baseline's samples come first. Within a group, the dot product of two rows is their edge:
 * Pearson's, a covariance or, unadjusted, Spearman's. A gap counts as 0. A feature that does not
 * vary in both groups gets a row of zeros and NaN in `marks`; the others get 0 there. */
gsl_matrix *stacked_scores(const Measure *measure, const Fit *fit, Inference inference,
                           double *marks, Error *err);

/* What a test takes to be the same in both groups: one feature's edges, or all of them. */
typedef enum { SAME_FEATURE, SAME_NETWORKS } StackedNull;

/* If the smaller group has the stronger correlations, or the samples that differ more in noise,
 * then a feature's changes vary more than they do in a permutation, even if none of them is real.
 * For each feature this gives the ratio of the two SDs of their sum of squares, or 1 if that is
 * more. Under SAME_NETWORKS only the noise counts. The caller frees them. */
double *stacked_inflations(const Fit *fit, StackedNull null, Error *err);

#endif
