#include "analysis/truth.h"

#include "infer/test.h"

struct Truth {
    const Cohort *cohort;
    bool *given;
    gsl_matrix *covariance[MOST_GROUPS];
};

static Population population_of(const Truth *truth, size_t group)
{
    return (Population){ truth->given, truth->cohort->scope->group,
                         truth->cohort->groups[group].level };
}

Truth *truth_new(const Settings *settings, const Cohort *cohort, bool adjusted)
{
    if (!settings->demo || settings->transform->apply || settings->text[SET_WHERE])
        return NULL;
    const size_t variables = dataset_variables(cohort->dataset);
    g_autoptr(Truth) truth = NEW(Truth, 1);
    truth->cohort = cohort;
    truth->given = NEW(bool, variables);
    for (size_t c = 0; adjusted && c < cohort->scope->covariates->len; c++)
        truth->given[indices_at(cohort->scope->covariates, c)] = true;
    for (size_t g = 0; g < cohort->group_count; g++) {
        const Population population = population_of(truth, g);
        truth->covariance[g] = gsl_matrix_calloc(variables, variables);
        if (!truth->covariance[g] ||
            !settings->demo->covariance(settings->knobs, &population, truth->covariance[g]))
            return NULL;
    }
    return g_steal_pointer(&truth);
}

void truth_free(Truth *truth)
{
    if (!truth)
        return;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        gsl_matrix_free(truth->covariance[g]);
    g_free(truth->given);
    g_free(truth);
}

double truth_edge(const Truth *truth, const Measure *measure, size_t from, size_t to)
{
    if (!truth)
        return NAN;
    const GArray *features = truth->cohort->scope->features;
    double edge[MOST_GROUPS] = { 0 };
    for (size_t g = 0; g < truth->cohort->group_count; g++)
        edge[g] = measure->truth(truth->covariance[g], indices_at(features, from),
                                 indices_at(features, to));
    const double value =
        truth->cohort->group_count > 1 ? test_contrast(measure->scale, edge[0], edge[1]) : edge[0];
    /* A true zero must not show as a rounding error. */
    return fabs(value) < 1e-13 ? 0 : value;
}

gsl_matrix *truth_means(const Settings *settings, const Cohort *cohort, Error *err)
{
    g_autoptr(Truth) truth = truth_new(settings, cohort, true);
    if (!truth) {
        fail(err, "the true means are not known under these settings; use --mean fitted");
        return NULL;
    }
    gsl_matrix *means = matrix_new(cohort->values->size1, cohort->values->size2, err);
    const size_t variables = dataset_variables(cohort->dataset);
    g_autofree double *sample = NEW(double, variables);
    g_autofree double *mean = NEW(double, variables);
    for (size_t g = 0; means && g < cohort->group_count; g++) {
        const Population population = population_of(truth, g);
        for (size_t m = 0; m < cohort->groups[g].members->len; m++) {
            const size_t i = indices_at(cohort->groups[g].members, m);
            for (size_t v = 0; v < variables; v++)
                sample[v] = cohort_covariate(cohort, v, i);
            settings->demo->means_given(settings->knobs, &population, sample, mean);
            for (size_t f = 0; f < cohort_features(cohort); f++)
                gsl_matrix_set(means, f, i, mean[indices_at(cohort->scope->features, f)]);
        }
    }
    return means;
}
