#include "prepare/cohort.h"

#include "base/numeric.h"
#include "prepare/components.h"
#include "prepare/people.h"
#include "prepare/rare.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

enum { FEWEST_SAMPLES = 3, LEVELS_SHOWN = 8 };

static bool fail_levels(const char *name, const Levels *levels, Error *err)
{
    g_autoptr(GPtrArray) labels = strings_new();
    for (size_t i = 0; i < levels->count; i++)
        strings_add(labels, "%s", names_at(levels->labels, i));
    g_autofree char *list = text_list(labels, LEVELS_SHOWN);
    if (levels->count < 2)
        return fail(err, "a contrast needs two groups, but %s has %zu in these samples (%s)", name,
                    levels->count, list);
    return fail_asking(err, "group",
                       "%s has %zu levels (%s); name two, as in --group %s=REFERENCE,OTHER", name,
                       levels->count, list, name);
}

/* The group of one of the scope's samples, or NOT_FOUND if its level was not chosen. */
static size_t group_of(const Cohort *cohort, size_t sample)
{
    const size_t variable = cohort->scope->group;
    for (size_t g = 0; g < cohort->group_count; g++)
        if (variable == NOT_FOUND ||
            cohort_covariate(cohort, variable, sample) == cohort->groups[g].level)
            return g;
    return NOT_FOUND;
}

/* Names the groups, and keeps only their samples. */
static bool choose_groups(Cohort *cohort, const char *text, Error *err)
{
    Scope *scope = cohort->scope;
    const char *list = NULL;
    if (!scope_split(cohort->dataset, text, &scope->group, &list, err))
        return false;
    const char *name = names_at(cohort->dataset->names, scope->group);
    g_autoptr(Levels) levels = levels_new(cohort->dataset, scope->group, scope->samples);
    g_autofree char *noun = g_strdup_printf("level of %s", name);
    g_autoptr(GArray) chosen = names_select(levels->labels, list ? list : "*", noun, err);
    if (!chosen)
        return false;
    if (chosen->len < 2 || chosen->len > MOST_GROUPS)
        return fail_levels(name, levels, err);
    cohort->group_count = chosen->len;
    for (size_t g = 0; g < chosen->len; g++) {
        cohort->groups[g].level = levels->values[indices_at(chosen, g)];
        cohort->groups[g].label = g_strdup(names_at(levels->labels, indices_at(chosen, g)));
    }
    guint kept = 0;
    for (size_t i = 0; i < scope->samples->len; i++)
        if (group_of(cohort, i) != NOT_FOUND)
            g_array_index(scope->samples, size_t, kept++) = indices_at(scope->samples, i);
    if (kept < scope->samples->len)
        strings_add(cohort->notes, "Left out the other levels of %s: %s of %s samples.", name,
                    text_count(scope->samples->len - kept).text,
                    text_count(scope->samples->len).text);
    g_array_set_size(scope->samples, kept);
    return true;
}

static bool drop_unusable(Cohort *cohort, const CohortOptions *options, Error *err)
{
    Scope *scope = cohort->scope;
    if (scope->group != NOT_FOUND) {
        missing_drop_lacking(cohort->dataset, scope->group, scope, cohort->notes);
        if (!choose_groups(cohort, options->scope.group, err))
            return false;
    }
    if (scope->cluster != NOT_FOUND)
        missing_drop_lacking(cohort->dataset, scope->cluster, scope, cohort->notes);
    for (size_t c = 0; c < scope->covariates->len; c++)
        missing_drop_lacking(cohort->dataset, indices_at(scope->covariates, c), scope,
                             cohort->notes);
    const size_t features = scope->features->len;
    missing_drop(cohort->dataset, options->missing, scope, cohort->notes);
    if (features < 2)
        return fail(err, "a network needs two numeric features, and there %s",
                    features ? "is only one" : "are none");
    if (scope->features->len < 2 || scope->samples->len < FEWEST_SAMPLES)
        return fail(err,
                    "too little to work on: %u complete sample%s of %u feature%s; see what is "
                    "missing with 'corrlens describe', or change --missing",
                    scope->samples->len, text_plural(scope->samples->len), scope->features->len,
                    text_plural(scope->features->len));
    return true;
}

static void assign_members(Cohort *cohort)
{
    for (size_t i = 0; i < cohort->scope->samples->len; i++)
        g_array_append_val(cohort->groups[group_of(cohort, i)].members, i);
}

/* The first sample whose value the transform cannot take, or NOT_FOUND. */
static size_t first_refused(const Cohort *cohort, size_t variable)
{
    for (size_t i = 0; cohort->transform->accepts && i < cohort->scope->samples->len; i++) {
        const double value = cohort_covariate(cohort, variable, i);
        if (!isnan(value) && !cohort->transform->accepts(value))
            return i;
    }
    return NOT_FOUND;
}

static bool transforms_covariate(const Cohort *cohort, size_t variable)
{
    return cohort->transform->apply && cohort->dataset->variables[variable].is_feature &&
           first_refused(cohort, variable) == NOT_FOUND;
}

static void add_to_totals(Cohort *cohort, size_t variable)
{
    for (size_t i = 0; i < cohort->scope->samples->len; i++)
        cohort->totals[i] += fmax(cohort_covariate(cohort, variable, i), 0);
}

/* Library sizes count every feature, so that neither --features nor --adjust changes a value. */
static void find_totals(Cohort *cohort)
{
    const Scope *scope = cohort->scope;
    cohort->totals = NEW(double, scope->samples->len);
    for (size_t v = 0; v < dataset_variables(cohort->dataset); v++)
        if (scope->is_feature[v])
            add_to_totals(cohort, v);
    for (size_t c = 0; c < scope->covariates->len; c++)
        if (transforms_covariate(cohort, indices_at(scope->covariates, c)))
            add_to_totals(cohort, indices_at(scope->covariates, c));
}

static bool check_domain(const Cohort *cohort, Error *err)
{
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        const size_t variable = indices_at(cohort->scope->features, f);
        const size_t i = first_refused(cohort, variable);
        if (i != NOT_FOUND)
            return fail(err, "%s is %g in sample %s, but %s needs %s",
                        cohort_feature_name(cohort, f), cohort_covariate(cohort, variable, i),
                        cohort_sample_name(cohort, i), cohort->transform->name,
                        cohort->transform->needs);
    }
    return true;
}

static double *transform_into(const Cohort *cohort, size_t variable, double *values)
{
    const size_t n = cohort->scope->samples->len;
    for (size_t i = 0; i < n; i++)
        values[i] = cohort_covariate(cohort, variable, i);
    if (cohort->transform->apply)
        cohort->transform->apply(values, n, cohort->totals);
    return values;
}

static void transform_covariate(Cohort *cohort, size_t variable)
{
    const size_t n = cohort->scope->samples->len;
    g_ptr_array_add(cohort->transformed, transforms_covariate(cohort, variable)
                                             ? transform_into(cohort, variable, NEW(double, n))
                                             : NULL);
}

void cohort_add_covariate(Cohort *cohort, size_t variable)
{
    g_array_append_val(cohort->scope->covariates, variable);
    transform_covariate(cohort, variable);
}

/* A covariate that is a column among the features is transformed like them. That is wrong for a
 * column such as age, so a note says which were. */
static void transform_covariates(Cohort *cohort)
{
    const char *transform = cohort->transform->name;
    for (size_t c = 0; c < cohort->scope->covariates->len; c++) {
        const size_t variable = indices_at(cohort->scope->covariates, c);
        const char *name = names_at(cohort->dataset->names, variable);
        transform_covariate(cohort, variable);
        if (cohort->transformed->pdata[c])
            strings_add(cohort->notes,
                        "%s is a feature, so it is adjusted for after %s; list it in --covariates "
                        "to use it as it is.",
                        name, transform);
        else if (cohort->transform->apply && cohort->dataset->variables[variable].is_feature)
            strings_add(cohort->notes, "%s is adjusted for as it is: %s cannot take its values.",
                        name, transform);
    }
}

/* Whether the values are just rows of the dataset, which no setting is going to change. */
static bool can_share(const Cohort *cohort, const CohortOptions *options)
{
    const Scope *scope = cohort->scope;
    bool whole = scope->samples->len == dataset_samples(cohort->dataset);
    for (size_t i = 0; i < scope->samples->len; i++)
        whole &= indices_at(scope->samples, i) == i;
    for (size_t f = 0; f < scope->features->len; f++)
        whole &= indices_at(scope->features, f) == indices_at(scope->features, 0) + f;
    return whole && !options->transform->apply && !options->top_variance && !options->rescale;
}

static bool drop_rare(Cohort *cohort, Error *err)
{
    const GArray *members[MOST_GROUPS];
    for (size_t g = 0; g < MOST_GROUPS; g++)
        members[g] = cohort->groups[g].members;
    return rare_drop(cohort->dataset, cohort->scope, members, cohort->group_count, cohort->totals,
                     cohort->notes, err);
}

static bool gather_values(Cohort *cohort, Error *err)
{
    if (cohort->transform->needs_totals)
        find_totals(cohort);
    if (!check_domain(cohort, err) || (cohort->totals && !drop_rare(cohort, err)))
        return false;
    cohort->values = matrix_new(cohort_features(cohort), cohort->scope->samples->len, err);
    if (!cohort->values)
        return false;
#pragma omp parallel for
    for (size_t f = 0; f < cohort_features(cohort); f++)
        transform_into(cohort, indices_at(cohort->scope->features, f),
                       matrix_row(cohort->values, f));
    return true;
}

/* Copies the values that are not missing, and returns their number. */
static size_t pack(const double *values, size_t n, double *out)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (!isnan(values[i]))
            out[count++] = values[i];
    return count;
}

/* Keeps the `count` most variable features in the file's order; of tied ones, the first. */
static void keep_most_variable(Cohort *cohort, size_t count)
{
    const size_t p = cohort_features(cohort);
    const size_t n = cohort->values->size2;
    g_autofree double *sd = NEW(double, p);
#pragma omp parallel
    {
        g_autofree double *centred = NEW(double, n);
#pragma omp for
        for (size_t f = 0; f < p; f++) {
            const size_t m = pack(matrix_row(cohort->values, f), n, centred);
            vector_centre(centred, m);
            sd[f] = m > 1 ? vector_length(centred, m) / sqrt((double)m - 1) : 0;
        }
    }
    g_autofree double *scratch = g_memdup2(sd, p * sizeof *sd);
    const double least = gsl_stats_select(scratch, 1, p, p - count);
    size_t ties_wanted = count;
    for (size_t f = 0; f < p; f++)
        ties_wanted -= sd[f] > least;
    GArray *features = cohort->scope->features;
    guint kept = 0;
    for (size_t f = 0; f < p; f++) {
        if (sd[f] < least || (sd[f] == least && ties_wanted == 0))
            continue;
        ties_wanted -= sd[f] == least;
        memmove(matrix_row(cohort->values, kept), matrix_row(cohort->values, f), n * sizeof least);
        g_array_index(features, size_t, kept++) = indices_at(features, f);
    }
    g_array_set_size(features, kept);
    cohort->values->size1 = kept;
}

static void cohort_clear(gpointer item)
{
    Cohort *cohort = item;
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        g_free(cohort->groups[g].label);
        g_array_unref(cohort->groups[g].members);
    }
    gsl_matrix_free(cohort->values);
    gsl_matrix_free(cohort->components);
    g_free(cohort->totals);
    g_ptr_array_unref(cohort->transformed);
    g_free(cohort->people);
    g_free(cohort->units);
    scope_free(cohort->scope);
    g_ptr_array_unref(cohort->notes);
    dataset_unref(cohort->dataset);
}

static Cohort *cohort_begin(Dataset *dataset, const Transform *transform)
{
    Cohort *cohort = g_atomic_rc_box_new0(Cohort);
    cohort->dataset = dataset_ref(dataset);
    cohort->transform = transform;
    cohort->transformed = g_ptr_array_new_with_free_func(g_free);
    cohort->notes = strings_new();
    cohort->group_count = 1;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        cohort->groups[g].members = indices_new();
    return cohort;
}

static gsl_matrix *draw_columns(const gsl_matrix *from, const GArray *draws, Error *err)
{
    gsl_matrix *to = matrix_new(from->size1, draws->len, err);
    for (size_t row = 0; to && row < from->size1; row++)
        for (size_t i = 0; i < draws->len; i++)
            matrix_row(to, row)[i] = matrix_row(from, row)[g_array_index(draws, Draw, i).sample];
    return to;
}

/* NULL gives NULL. */
static double *draw_values(const double *from, const GArray *draws)
{
    double *to = from ? NEW(double, draws->len) : NULL;
    for (size_t i = 0; to && i < draws->len; i++)
        to[i] = from[g_array_index(draws, Draw, i).sample];
    return to;
}

Cohort *cohort_derive(const Cohort *base, const GArray *draws, bool has_copies, Error *err)
{
    g_autoptr(Cohort) cohort = cohort_begin(base->dataset, base->transform);
    cohort->scope = scope_copy(base->scope, base->dataset);
    cohort->has_gaps = base->has_gaps;
    cohort->rescaled = base->rescaled;
    cohort->factor = base->factor;
    cohort->group_count = base->group_count;
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        cohort->groups[g].label = g_strdup(base->groups[g].label);
        cohort->groups[g].level = base->groups[g].level;
    }
    cohort->people = base->people ? NEW(size_t, draws->len) : NULL;
    cohort->units = base->units || has_copies ? NEW(size_t, draws->len) : NULL;
    g_array_set_size(cohort->scope->samples, 0);
    for (size_t i = 0; i < draws->len; i++) {
        const Draw *draw = &g_array_index(draws, Draw, i);
        g_array_append_val(cohort->scope->samples,
                           g_array_index(base->scope->samples, size_t, draw->sample));
        g_array_append_val(cohort->groups[draw->group].members, i);
        if (cohort->people)
            cohort->people[i] = draw->person;
        if (cohort->units)
            cohort->units[i] = draw->unit;
    }
    cohort->totals = draw_values(base->totals, draws);
    for (size_t c = 0; c < base->scope->covariates->len; c++)
        g_ptr_array_add(cohort->transformed, draw_values(base->transformed->pdata[c], draws));
    cohort->values = draw_columns(base->values, draws, err);
    cohort->components = base->components ? draw_columns(base->components, draws, err) : NULL;
    return cohort->values && (cohort->components || !base->components) ? g_steal_pointer(&cohort)
                                                                       : NULL;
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

double cohort_factor(const Cohort *cohort, size_t feature)
{
    return cohort->factor != 0 && indices_at(cohort->scope->features, feature) == cohort->rescaled
               ? cohort->factor
               : 1;
}

Cohort *cohort_new(Dataset *dataset, const CohortOptions *options, Error *err)
{
    g_autoptr(Cohort) cohort = cohort_begin(dataset, options->transform);
    cohort->scope = scope_new(dataset, &options->scope, err);
    if (!cohort->scope || !drop_unusable(cohort, options, err) ||
        !people_find(dataset, cohort->scope, options->scope.cluster, &cohort->people, err))
        return NULL;
    assign_members(cohort);
    if (can_share(cohort, options))
        cohort->values =
            gsl_matrix_alloc_from_matrix(dataset->values, indices_at(cohort->scope->features, 0), 0,
                                         cohort_features(cohort), dataset_samples(dataset));
    else if (!gather_values(cohort, err))
        return NULL;
    transform_covariates(cohort);
    cohort->units = g_memdup2(cohort->people, cohort->scope->samples->len * sizeof(size_t));
    cohort->has_gaps =
        options->missing == MISSING_PAIRWISE && missing_count(dataset, cohort->scope) > 0;
    if (options->components > 0) {
        cohort->components = components_new(cohort->values, options->components, err);
        if (!cohort->components)
            return NULL;
    }
    if (options->top_variance > 0 && options->top_variance < cohort_features(cohort))
        keep_most_variable(cohort, options->top_variance);
    if (cohort_features(cohort) > MOST_FEATURES) {
        fail(err, "%s features are more than the limit of %s; choose some with --top-variance",
             text_count(cohort_features(cohort)).text, text_count(MOST_FEATURES).text);
        return NULL;
    }
    if (options->rescale && !rescale(cohort, options->rescale, err))
        return NULL;
    return g_steal_pointer(&cohort);
}

Cohort *cohort_ref(Cohort *cohort)
{
    return g_atomic_rc_box_acquire(cohort);
}

void cohort_unref(Cohort *cohort)
{
    g_atomic_rc_box_release_full(cohort, cohort_clear);
}

const char *cohort_feature_name(const Cohort *cohort, size_t feature)
{
    return names_at(cohort->dataset->names, indices_at(cohort->scope->features, feature));
}

const char *cohort_sample_name(const Cohort *cohort, size_t sample)
{
    return names_at(cohort->dataset->samples, indices_at(cohort->scope->samples, sample));
}

size_t cohort_feature_of(const Cohort *cohort, size_t variable)
{
    for (size_t f = 0; f < cohort_features(cohort); f++)
        if (indices_at(cohort->scope->features, f) == variable)
            return f;
    return NOT_FOUND;
}

double cohort_covariate(const Cohort *cohort, size_t variable, size_t sample)
{
    return matrix_row(cohort->dataset->values,
                      variable)[indices_at(cohort->scope->samples, sample)];
}
