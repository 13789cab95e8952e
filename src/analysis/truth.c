#include "analysis/truth.h"

#include "infer/test.h"

struct Truth {
    Scale scale;
    gsl_matrix *edges[MOST_GROUPS]; /* features × features; the second may be NULL */
};

/* Flags the variables that are adjusted for; NULL if the settings leave the demo's own model. */
static bool *given_variables(const Settings *settings, const Cohort *cohort, bool adjusted)
{
    if (!settings->demo || settings->transform->apply || settings->text[SET_WHERE] ||
        (adjusted && settings->components > 0))
        return NULL;
    bool *given = NEW(bool, dataset_variables(cohort->dataset));
    for (size_t c = 0; adjusted && c < cohort->scope->covariates->len; c++)
        given[indices_at(cohort->scope->covariates, c)] = true;
    return given;
}

static Population population_of(const Cohort *cohort, const bool *given, size_t group)
{
    return (Population){ given, cohort->scope->group, cohort->groups[group].level };
}

static gsl_matrix *true_edges(const Settings *settings, const Cohort *cohort,
                              const Measure *measure, const Population *population)
{
    const size_t variables = dataset_variables(cohort->dataset);
    const GArray *features = cohort->scope->features;
    g_autoptr(gsl_matrix) all = gsl_matrix_calloc(variables, variables);
    g_autoptr(gsl_matrix) edges = gsl_matrix_alloc(features->len, features->len);
    if (!all || !edges || !measure->truth ||
        settings->demo->covariance(settings->knobs, population, all) <
            (measure->truth_needs_normal ? LAW_NORMAL : LAW_MOMENTS))
        return NULL;
    for (size_t j = 0; j < features->len; j++)
        for (size_t k = 0; k < features->len; k++)
            gsl_matrix_set(edges, j, k,
                           gsl_matrix_get(all, indices_at(features, j), indices_at(features, k)) *
                               cohort_factor(cohort, j) * cohort_factor(cohort, k));
    return measure->truth(edges) ? g_steal_pointer(&edges) : NULL;
}

Truth *truth_new(const Settings *settings, const Cohort *cohort, const Measure *measure,
                 bool adjusted)
{
    g_autofree bool *given = given_variables(settings, cohort, adjusted);
    if (!given || (measure->is_graphical && settings_direct_difference(settings)))
        return NULL;
    g_autoptr(Truth) truth = NEW(Truth, 1);
    truth->scale = measure->scale;
    for (size_t g = 0; g < cohort->group_count; g++) {
        const Population population = population_of(cohort, given, g);
        truth->edges[g] = true_edges(settings, cohort, measure, &population);
        if (!truth->edges[g])
            return NULL;
    }
    return g_steal_pointer(&truth);
}

void truth_free(Truth *truth)
{
    for (size_t g = 0; truth && g < MOST_GROUPS; g++)
        gsl_matrix_free(truth->edges[g]);
    g_free(truth);
}

double truth_edge(const Truth *truth, size_t from, size_t to)
{
    if (!truth)
        return NAN;
    double value = gsl_matrix_get(truth->edges[0], from, to);
    if (truth->edges[1])
        value = test_contrast(truth->scale, value, gsl_matrix_get(truth->edges[1], from, to));
    /* A true zero must not show as a rounding error. */
    return fabs(value) < 1e-7 ? 0 : value;
}

gsl_matrix *truth_means(const Settings *settings, const Cohort *cohort, Error *err)
{
    g_autoptr(Truth) truth = truth_new(settings, cohort, &covariance_measure, true);
    g_autofree bool *given = given_variables(settings, cohort, true);
    if (!truth) {
        fail(err, "the true means are not known under these settings; use --mean fitted");
        return NULL;
    }
    gsl_matrix *means = matrix_new(cohort->values->size1, cohort->values->size2, err);
    const size_t variables = dataset_variables(cohort->dataset);
    g_autofree double *sample = NEW(double, variables);
    g_autofree double *mean = NEW(double, variables);
    for (size_t g = 0; means && g < cohort->group_count; g++) {
        const Population population = population_of(cohort, given, g);
        for (size_t m = 0; m < cohort->groups[g].members->len; m++) {
            const size_t i = indices_at(cohort->groups[g].members, m);
            for (size_t v = 0; v < variables; v++)
                sample[v] = cohort_covariate(cohort, v, i);
            settings->demo->means_given(settings->knobs, &population, sample, mean);
            for (size_t f = 0; f < cohort_features(cohort); f++)
                gsl_matrix_set(means, f, i,
                               mean[indices_at(cohort->scope->features, f)] *
                                   cohort_factor(cohort, f));
        }
    }
    return means;
}
