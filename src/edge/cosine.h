/* The estimator behind every correlation that is the cosine of two vectors: Pearson's, Spearman's,
 * bicor and partial correlations. It gives the t test, and calibrates it. */
#ifndef CORRLENS_EDGE_COSINE_H
#define CORRLENS_EDGE_COSINE_H

#include "edge/estimator.h"

#include <math.h>

#define COSINE_PERFECT_WITHIN 1e-13

/* Removes the rounding error from a correlation of ±1. */
static inline double cosine_snap(double r)
{
    return fabs(r) > 1 - COSINE_PERFECT_WITHIN ? copysign(1, r) : r;
}

/* Takes over `values`, features × samples. If that is NULL, because the call that made it failed,
 * so is the result. The calibrated scaled variance is the jackknife variance of r over the variance
 * that normal data would give. The classical one is 1. */
Estimator *cosine_new(gsl_matrix *values, double effective, Inference inference, Error *err);

/* The same, for `scores` made from the residuals. The ties that the features had before they were
 * adjusted then count too. The caller adds estimator_limit_by_ties. */
Estimator *cosine_of(gsl_matrix *scores, const Residuals *residuals,
                     const EstimatorOptions *options, Error *err);

/* The same, for `residuals` of each of the features in `unit` given all the others, whose cosines
 * are minus the partial correlations. The jackknife is then that of the whole inverse. `unit` has
 * rows of length 1, and `effective` has had the other features taken from it. */
Estimator *cosine_of_partials(gsl_matrix *residuals, const gsl_matrix *unit, double effective,
                              Inference inference, Error *err);

/* The features, each scaled to length 1. */
const gsl_matrix *cosine_units(const Estimator *cosine);

/* As Measure.pair. */
void cosine_pair(double *x, double *y, size_t m, double effective, const EstimatorOptions *options,
                 Estimator *out, const EstimatorPlanes *planes);

#endif
