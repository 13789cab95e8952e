/* A feature's fitted mean along one covariate, for drawing. */
#ifndef CORRLENS_ADJUST_CURVE_H
#define CORRLENS_ADJUST_CURVE_H

#include "adjust/fit.h"

#define ALL_SAMPLES NOT_FOUND

typedef struct {
    size_t group, feature;
    size_t covariate; /* below cohort_covariates: the scope's, and then the components */
    size_t fold;      /* left out of the fit, as crossfit_fold_of numbers them; or ALL_SAMPLES */
} CurveOptions;

/* The effects of any other covariates are moved to their average in the group, in the curve and in
 * `values` alike. So a sample's distance from the curve is its residual from this fit. */
typedef struct {
    Covariate covariate;
    size_t count;     /* of points on the curve: a grid over the range, or each level of a factor */
    double *x, *mean; /* x ascends; a factor's are values for dataset_label */
    size_t samples;   /* the group's Residuals.members */
    double *at, *values; /* each one's covariate and feature, which is NaN in a gap */
} MeanCurve;

/* The curve is flat under the intercept basis. Known means are joined sample to sample, which takes
 * a single covariate. O(samples × terms²). */
MeanCurve *mean_curve_new(const Fit *fit, const CurveOptions *options, Error *err);
void mean_curve_free(MeanCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeanCurve, mean_curve_free)

#endif
