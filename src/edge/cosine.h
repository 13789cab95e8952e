/* Correlations that are cosines of two vectors, with their t test and their jackknife. */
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

/* Takes over `values`, features × samples; NULL, from a call that has failed, is passed on. The
 * calibrated spread is the jackknife variance of r relative to what normal data would give, and
 * the classical one is 1. */
Estimator *cosine_new(gsl_matrix *values, double effective, Inference inference, Error *err);

/* The features, each scaled to length 1. */
const gsl_matrix *cosine_units(const Estimator *cosine);

/* As Measure.pair. */
void cosine_pair(double *x, double *y, size_t m, const Recipe *recipe, Estimator *out,
                 const Planes *planes);

#endif
