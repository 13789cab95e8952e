/* The cosine of two features' residuals. */
#include "edge/cosine.h"
#include "edge/measure.h"

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    const Inference of_variances =
        options->estimates_only ? INFERENCE_CLASSICAL : options->inference;
    return cosine_new(residuals_weighted(residuals, options->inference, err),
                      estimator_effective(residuals, options->inference), of_variances, err);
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
