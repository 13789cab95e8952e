/* The cosine of two features' residuals. */
#include "edge/cosine.h"
#include "edge/measure.h"

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    EstimatorOptions of_variances = *options;
    if (options->estimates_only)
        of_variances.inference = INFERENCE_CLASSICAL;
    Estimator *estimator = cosine_of(residuals_weighted(residuals, options->inference, err),
                                     residuals, &of_variances, err);
    if (estimator)
        estimator_limit_by_ties(estimator, residuals, &of_variances);
    return estimator;
}

static bool truth(gsl_matrix *covariance)
{
    return truth_from_correlations(covariance, NULL);
}

const Measure pearson_measure = {
    .name = "pearson",
    .noun = "Pearson correlation",
    .means = "how closely two features follow a straight line, from −1 to 1",
    .scale = SCALE_FISHER,
    .within_one = true,
    .by_moments = true,
    .prepare = prepare,
    .pair = cosine_pair,
    .truth = truth,
};
