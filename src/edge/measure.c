#include "edge/measure.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

const Measure *const measures[] = { &pearson_measure, &covariance_measure, &spearman_measure,
                                    &kendall_measure, &bicor_measure,      &dcor_measure,
                                    &mi_measure,      &partial_measure,    NULL };

bool truth_from_correlations(gsl_matrix *covariance, double (*of_correlation)(double r))
{
    const size_t p = covariance->size1;
    g_autofree double *sd = NEW(double, p);
    for (size_t j = 0; j < p; j++)
        sd[j] = sqrt(gsl_matrix_get(covariance, j, j));
    for (size_t j = 0; j < p; j++) {
        for (size_t k = 0; k < p; k++) {
            const double r = j == k ? 1 : gsl_matrix_get(covariance, j, k) / (sd[j] * sd[k]);
            gsl_matrix_set(covariance, j, k, of_correlation ? of_correlation(r) : r);
        }
    }
    return true;
}

static double opposite(double r)
{
    return -r;
}

static bool partial_truth(gsl_matrix *covariance)
{
    return gsl_linalg_cholesky_decomp1(covariance) == 0 &&
           gsl_linalg_cholesky_invert(covariance) == 0 &&
           truth_from_correlations(covariance, opposite);
}

const Measure partial_measure = {
    .name = "partial",
    .noun = "partial correlation",
    .means = "the correlation left when all other features are held fixed",
    .scale = SCALE_FISHER,
    .within_one = true,
    .is_graphical = true,
    .marginal = &pearson_measure,
    .truth = partial_truth,
};

static const Measure partial_spearman_measure = {
    .name = "partial-spearman",
    .noun = "partial Spearman correlation",
    .means = "the partial correlation, from the matrix of Spearman correlations",
    .scale = SCALE_FISHER,
    .within_one = true,
    .is_graphical = true,
    .marginal = &spearman_measure,
    .untested = "partial correlations of ranks have no test here; --inference bootstrap gives "
                "intervals",
};

static const Measure partial_polychoric_measure = {
    .name = "partial-polychoric",
    .noun = "partial polychoric correlation",
    .means = "the partial correlation, from the matrix of polychoric correlations",
    .scale = SCALE_FISHER,
    .within_one = true,
    .is_graphical = true,
    .marginal = &polychoric_measure,
    .untested = "polychoric correlations have no test here; --inference bootstrap gives intervals",
};

static const Measure *const item_measures[] = { &polychoric_measure, &partial_spearman_measure,
                                                &partial_polychoric_measure, NULL };

const Measure *measure_at(size_t i)
{
    const size_t general = G_N_ELEMENTS(measures) - 1;
    return i < general ? measures[i] : item_measures[i - general];
}

const Measure *measure_graphical(const Measure *measure)
{
    size_t i = 0;
    while (measure_at(i) && measure_at(i)->marginal != measure_marginal(measure))
        i++;
    return measure_at(i);
}
