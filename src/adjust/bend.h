/* Whether the features' means bend along a covariate by more than a model allows. */
#ifndef CORRLENS_ADJUST_BEND_H
#define CORRLENS_ADJUST_BEND_H

#include "adjust/model_matrix.h"

/* The degrees of freedom of the natural spline that the features need in the numeric covariates, or
 * 1 if straight lines will do. It takes 3, 5, 9, 17 and 33 in turn, for as long as the next fits
 * better along some covariate. O(features × samples × terms) for each covariate and step. */
size_t bend_terms(const Cohort *cohort);

#endif
