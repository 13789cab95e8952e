#include "prepare/scope.h"

#include "base/random.h"
#include "prepare/condition.h"

#include <string.h>

bool scope_split(const Dataset *dataset, const char *text, size_t *variable, const char **values,
                 Error *err)
{
    const bool is_name = names_find(dataset->names, text) != NOT_FOUND;
    const char *equals = is_name ? NULL : strchr(text, '=');
    g_autofree char *name = equals ? g_strndup(text, (size_t)(equals - text)) : g_strdup(text);
    *values = equals ? equals + 1 : NULL;
    return names_require(dataset->names, name, "column", variable, err) &&
           dataset_check(dataset, *variable, err);
}

/* set.seed(seed); sample(people, count). Groups and conditions have no say in it, so that whatever
 * else is tried, it is tried on the same part of the data. */
static bool draw_subsample(const Dataset *dataset, const ScopeOptions *options, Scope *scope,
                           bool *out, Error *err)
{
    const size_t n = dataset_samples(dataset);
    g_autofree size_t *person = NEW(size_t, n);
    g_autoptr(GArray) all = indices_below(n);
    const size_t people = dataset_number_people(dataset, scope->cluster, all, person);
    if (options->subsample > people)
        return fail_usage(err, "--subsample %zu is more than the %s %s that the data have",
                          options->subsample, text_count(people).text,
                          people < n ? "people" : "samples");
    g_autofree size_t *order = NEW(size_t, people);
    g_autofree bool *is_drawn = NEW(bool, people);
    for (size_t k = 0; k < people; k++)
        order[k] = k;
    Random random;
    random_seed(&random, (uint32_t)options->seed);
    random_shuffle(&random, order, people);
    for (size_t k = 0; k < options->subsample; k++)
        is_drawn[order[k]] = true;
    for (size_t i = 0; i < n; i++) {
        const bool stays = person[i] != NOT_FOUND && is_drawn[person[i]];
        scope->drawn += stays;
        out[i] |= !stays;
    }
    return true;
}

static bool choose_samples(const Dataset *dataset, const ScopeOptions *options, Scope *scope,
                           Error *err)
{
    g_autofree bool *out = names_mask(dataset->samples, options->exclude, "sample", err);
    if (!out || (options->subsample && !draw_subsample(dataset, options, scope, out, err)))
        return false;
    g_auto(GStrv) conditions = g_strsplit(options->where ? options->where : "", "\n", -1);
    for (size_t c = 0; conditions[c]; c++)
        if (!condition_apply(dataset, conditions[c], scope->reserved, out, err))
            return false;
    guint kept = 0;
    g_array_set_size(scope->samples, (guint)dataset_samples(dataset));
    for (size_t i = 0; i < dataset_samples(dataset); i++)
        if (!out[i])
            g_array_index(scope->samples, size_t, kept++) = i;
    g_array_set_size(scope->samples, kept);
    return kept > 0 || fail(err, "--where and --exclude leave no samples");
}

static bool choose_along(const Dataset *dataset, const char *name, Scope *scope, Error *err)
{
    if (!names_require(dataset->names, name, "column", &scope->group, err) ||
        !dataset_check(dataset, scope->group, err))
        return false;
    scope->reserved[scope->group] = scope->is_along = true;
    return dataset->variables[scope->group].type != TYPE_FACTOR ||
           fail_usage(err, "--along needs numbers, and %s has levels; compare those with --group",
                      name);
}

static bool choose_cluster(const Dataset *dataset, const char *name, Scope *scope, Error *err)
{
    scope->cluster = name ? names_find(dataset->names, name) : NOT_FOUND;
    if (scope->cluster == NOT_FOUND)
        return true;
    scope->reserved[scope->cluster] = true;
    return dataset_check(dataset, scope->cluster, err);
}

static bool choose_covariates(const Dataset *dataset, const ScopeOptions *options, Scope *scope,
                              Error *err)
{
    const char *levels = NULL;
    if (options->along && !choose_along(dataset, options->along, scope, err))
        return false;
    if (options->group) {
        if (!scope_split(dataset, options->group, &scope->group, &levels, err))
            return false;
        scope->reserved[scope->group] = true;
    }
    g_autoptr(GArray) covariates = names_select(dataset->names, options->adjust, "column", err);
    if (!covariates)
        return false;
    for (size_t c = 0; c < covariates->len; c++) {
        const size_t variable = indices_at(covariates, c);
        if (!dataset_check(dataset, variable, err))
            return false;
        scope->reserved[variable] = true;
        /* Each group is fitted alone, which removes the groups' own effect. */
        if (variable != scope->group)
            g_array_append_val(scope->covariates, variable);
    }
    return true;
}

static bool choose_features(const Dataset *dataset, const char *list, Scope *scope, Error *err)
{
    g_autoptr(GArray) known =
        names_select_known(dataset->names, list, "feature", scope->unknown_features, err);
    if (!known)
        return false;
    g_autofree bool *named = NEW(bool, dataset_variables(dataset));
    for (size_t i = 0; i < known->len; i++)
        named[indices_at(known, i)] = true;
    /* Naming a column outright overrules a guess that it is a covariate. */
    const bool is_outright = list && !strpbrk(list, "*?");
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        const bool insisted = is_outright && named[v] && dataset->variables[v].why;
        scope->is_feature[v] =
            (dataset->variables[v].is_feature || insisted) && !scope->reserved[v];
        if (insisted && !dataset_check(dataset, v, err))
            return false;
        if (scope->is_feature[v] && (!list || named[v]))
            g_array_append_val(scope->features, v);
    }
    return true;
}

Scope *scope_new(const Dataset *dataset, const ScopeOptions *options, Error *err)
{
    g_autoptr(Scope) scope = NEW(Scope, 1);
    *scope = (Scope){ .samples = indices_new(),
                      .features = indices_new(),
                      .covariates = indices_new(),
                      .group = NOT_FOUND,
                      .is_pooled = options->is_pooled,
                      .unknown_features = strings_new(),
                      .reserved = NEW(bool, dataset_variables(dataset)),
                      .is_feature = NEW(bool, dataset_variables(dataset)) };
    if (!choose_cluster(dataset, options->cluster, scope, err) ||
        !choose_samples(dataset, options, scope, err) ||
        !choose_covariates(dataset, options, scope, err) ||
        !choose_features(dataset, options->features, scope, err))
        return NULL;
    return g_steal_pointer(&scope);
}

bool scope_adjusts_for(const Scope *scope, size_t variable)
{
    for (size_t c = 0; c < scope->covariates->len; c++)
        if (indices_at(scope->covariates, c) == variable)
            return true;
    return false;
}

char *scope_describe_subsample(const Scope *scope, const Dataset *dataset,
                               const ScopeOptions *options)
{
    if (!options->subsample)
        return NULL;
    const Numeral drawn = text_count(scope->drawn), all = text_count(dataset_samples(dataset));
    if (scope->drawn == options->subsample)
        return g_strdup_printf("%s of the %s samples were drawn at random, with seed %zu.",
                               drawn.text, all.text, options->seed);
    return g_strdup_printf("%s people, who have %s of the %s samples, were drawn at random, with "
                           "seed %zu.",
                           text_count(options->subsample).text, drawn.text, all.text,
                           options->seed);
}

Scope *scope_copy(const Scope *scope, const Dataset *dataset)
{
    Scope *copy = g_memdup2(scope, sizeof *scope);
    copy->samples = g_array_copy(scope->samples);
    copy->features = g_array_copy(scope->features);
    copy->covariates = g_array_copy(scope->covariates);
    copy->reserved = g_memdup2(scope->reserved, dataset_variables(dataset) * sizeof(bool));
    copy->is_feature = g_memdup2(scope->is_feature, dataset_variables(dataset) * sizeof(bool));
    g_ptr_array_ref(copy->unknown_features);
    return copy;
}

void scope_free(Scope *scope)
{
    if (!scope)
        return;
    g_array_unref(scope->samples);
    g_array_unref(scope->features);
    g_array_unref(scope->covariates);
    g_ptr_array_unref(scope->unknown_features);
    g_free(scope->reserved);
    g_free(scope->is_feature);
    g_free(scope);
}
