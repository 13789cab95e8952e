#include "prepare/cohort_values.h"

#include "base/numeric.h"
#include "prepare/cohort_ends.h"
#include "prepare/components.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

static double *copy_row(const Cohort *cohort, const Dataset *source, size_t variable, double *out)
{
    return indices_gather(cohort->scope->samples, matrix_row(source->values, variable), out);
}

/* NULL for a trait, which is not normalised. */
static const SampleSizes *sizes_for(const Cohort *cohort, size_t variable)
{
    return cohort->in_assay && cohort->in_assay[variable] ? &cohort->sizes : NULL;
}

static bool fail_refusal(const Cohort *cohort, size_t feature, Refusal refusal, double value,
                         Error *err)
{
    return fail(err, "%s is %s in sample %s, but %s needs %s", cohort_feature_name(cohort, feature),
                text_rounded(value, 6).text, cohort_sample_name(cohort, refusal.sample),
                refusal.step->name, refusal.step->needs);
}

bool values_check(const Cohort *cohort, const Dataset *source, Error *err)
{
    const size_t n = cohort->scope->samples->len;
    g_autofree double *row = NEW(double, n);
    for (size_t f = 0; cohort->transform->accepts && f < cohort_features(cohort); f++) {
        const size_t variable = indices_at(cohort->scope->features, f);
        const Refusal refusal =
            transform_check(cohort->transform, copy_row(cohort, source, variable, row), n,
                            sizes_for(cohort, variable));
        if (refusal.step)
            return fail_refusal(cohort, f, refusal, row[refusal.sample], err);
    }
    return true;
}

static bool has_step_for(const Cohort *cohort, size_t variable)
{
    const Transform *transform = cohort->transform;
    return transform->apply && cohort->dataset->variables[variable].is_feature &&
           (!transform->find_sizes || transform->then || sizes_for(cohort, variable));
}

/* NULL if it is used as it was read. */
static double *transform_covariate(const Cohort *cohort, size_t variable)
{
    const size_t n = cohort->scope->samples->len;
    if (!has_step_for(cohort, variable))
        return NULL;
    g_autofree double *values = copy_row(cohort, cohort->dataset, variable, NEW(double, n));
    return transform_run(cohort->transform, values, n, sizes_for(cohort, variable), NULL).step
               ? NULL
               : g_steal_pointer(&values);
}

void cohort_add_covariate(Cohort *cohort, size_t variable)
{
    g_array_append_val(cohort->scope->covariates, variable);
    g_ptr_array_add(cohort->transformed, transform_covariate(cohort, variable));
}

/* A covariate that is a column among the features is transformed like them. That is wrong for a
 * column such as age, so a note says which were. */
static void transform_covariates(Cohort *cohort)
{
    const char *transform = cohort->transform->name;
    for (size_t c = 0; c < cohort->scope->covariates->len; c++) {
        const size_t variable = indices_at(cohort->scope->covariates, c);
        const char *name = names_at(cohort->dataset->names, variable);
        g_ptr_array_add(cohort->transformed, transform_covariate(cohort, variable));
        if (cohort->transformed->pdata[c])
            strings_add(cohort->notes,
                        "%s is a feature, so it is adjusted for after %s; list it in --covariates "
                        "to use it as it is.",
                        name, transform);
        else if (has_step_for(cohort, variable))
            strings_add(cohort->notes, "%s is adjusted for as it is: %s cannot take its values.",
                        name, transform);
    }
}

/* Whether the values are just rows of the dataset, which no setting is going to change. */
static bool can_share(const Cohort *cohort, const CohortOptions *options)
{
    const Scope *scope = cohort->scope;
    bool whole =
        scope->features->len > 0 && scope->samples->len == dataset_samples(cohort->dataset);
    for (size_t i = 0; i < scope->samples->len; i++)
        whole &= indices_at(scope->samples, i) == i;
    for (size_t f = 0; f < scope->features->len; f++)
        whole &= indices_at(scope->features, f) == indices_at(scope->features, 0) + f;
    return whole && !cohort->transform->apply && !options->top_variance && !options->rescale;
}

/* `sd` gets each feature's spread, unless it is NULL. */
static bool transform_features(Cohort *cohort, const Dataset *source, double *sd, Error *err)
{
    const size_t p = cohort_features(cohort);
    const size_t n = cohort->scope->samples->len;
    g_autofree Refusal *refusals = NEW(Refusal, p);
    cohort->values = matrix_new(p, n, err);
    if (!cohort->values)
        return false;
#pragma omp parallel for if (threads_are_worthwhile(p * n))
    for (size_t f = 0; f < p; f++) {
        const size_t variable = indices_at(cohort->scope->features, f);
        double *row = copy_row(cohort, source, variable, matrix_row(cohort->values, f));
        refusals[f] = transform_run(cohort->transform, row, n, sizes_for(cohort, variable),
                                    sd ? &sd[f] : NULL);
    }
    for (size_t f = 0; f < p; f++)
        if (refusals[f].step)
            return fail_refusal(cohort, f, refusals[f],
                                matrix_row(cohort->values, f)[refusals[f].sample], err);
    return true;
}

/* Keeps the `count` most variable features in the file's order; of tied ones, the first. */
static void keep_most_variable(Cohort *cohort, const double *sd, size_t count)
{
    const size_t p = cohort_features(cohort);
    const size_t n = cohort->values->size2;
    if (count >= p)
        return;
    g_autofree double *scratch = g_memdup2(sd, p * sizeof *sd);
    const double least = gsl_stats_select(scratch, 1, p, p - count);
    size_t ties_wanted = count;
    for (size_t f = 0; f < p; f++)
        ties_wanted -= sd[f] > least;
    GArray *features = cohort->scope->features;
    guint kept = 0;
    for (size_t f = 0; f < p; f++) {
        if (sd[f] < least || (sd[f] == least && ties_wanted == 0)) {
            cohort->why_gone[indices_at(features, f)] = "left out by --top-variance";
            continue;
        }
        ties_wanted -= sd[f] == least;
        memmove(matrix_row(cohort->values, kept), matrix_row(cohort->values, f), n * sizeof least);
        g_array_index(features, size_t, kept++) = indices_at(features, f);
    }
    g_array_set_size(features, kept);
    cohort->values->size1 = kept;
}

static bool rescale(Cohort *cohort, const char *assignment, Error *err)
{
    const char *equals = strrchr(assignment, '=');
    if (!equals || !text_to_number(equals + 1, &cohort->factor) ||
        !(fabs(cohort->factor) >= 1e-6) || fabs(cohort->factor) > 1e6)
        return fail_usage(err, "write --rescale as FEATURE=K, with K from 1e-6 to 1e6 in size");
    g_autofree char *name = g_strndup(assignment, (size_t)(equals - assignment));
    if (!names_require(cohort->dataset->names, name, "feature", &cohort->rescaled, err))
        return false;
    const size_t feature = cohort_feature_of(cohort, cohort->rescaled);
    if (feature == NOT_FOUND)
        return fail(err, "%s cannot be rescaled: it is not among the features of this analysis",
                    name);
    gsl_vector_view values = gsl_matrix_row(cohort->values, feature);
    gsl_vector_scale(&values.vector, cohort->factor);
    strings_add(cohort->notes, "%s is multiplied by %.10g.", cohort_feature_name(cohort, feature),
                cohort->factor);
    return true;
}

bool values_gather(Cohort *cohort, const Dataset *source, const CohortOptions *options, Error *err)
{
    const size_t p = cohort_features(cohort);
    const bool thins = options->top_variance > 0 && options->top_variance < p;
    g_autofree double *sd = thins ? NEW(double, p) : NULL;
    if (source == cohort->dataset && can_share(cohort, options))
        cohort->values = gsl_matrix_alloc_from_matrix(
            source->values, indices_at(cohort->scope->features, 0), 0, p, dataset_samples(source));
    else if (!transform_features(cohort, source, sd, err))
        return false;
    transform_covariates(cohort);
    if (options->components > 0) {
        cohort->components = components_new(cohort->values, options->components, err);
        if (!cohort->components)
            return false;
        cohort->component_bias = components_bias(cohort->values, cohort->components);
    }
    if (thins)
        keep_most_variable(cohort, sd, options->top_variance + cohort_spare_ends(cohort, sd));
    return true;
}

bool values_finish(Cohort *cohort, const CohortOptions *options, Error *err)
{
    if (cohort_features(cohort) > MOST_FEATURES)
        return fail(err,
                    "%s features are more than the limit of %s; choose some with --top-variance",
                    text_count(cohort_features(cohort)).text, text_count(MOST_FEATURES).text);
    return !options->rescale || rescale(cohort, options->rescale, err);
}
