#include "prepare/people.h"

#include "base/shell_word.h"
#include "prepare/repeats.h"
#include "read/vocabulary.h"

#include <math.h>

const char *people_id_title(const Dataset *dataset)
{
    for (size_t i = 0; i < dataset->other_columns->len; i++) {
        const OtherColumn *aside = &g_array_index(dataset->other_columns, OtherColumn, i);
        if (aside->role == COLUMN_ID && !aside->in_sheet && *aside->name)
            return aside->name;
    }
    return "id";
}

/* Whether the column is adjusted for as a factor, which gives the edge within people. */
static bool is_adjusted_factor(const Dataset *dataset, const Scope *scope, size_t variable)
{
    return scope_adjusts_for(scope, variable) && dataset->variables[variable].type == TYPE_FACTOR;
}

bool people_ids_are_adjusted(const Dataset *dataset, const Scope *scope)
{
    return is_adjusted_factor(dataset, scope, names_find(dataset->names, people_id_title(dataset)));
}

/* The covariates with one more, as a list. */
static char *covariates_with(const Dataset *dataset, const Scope *scope, size_t variable)
{
    GString *list = g_string_new(NULL);
    for (size_t c = 0; c < scope->covariates->len; c++)
        g_string_append_printf(list, "%s,",
                               names_at(dataset->names, indices_at(scope->covariates, c)));
    return g_string_free(g_string_append(list, names_at(dataset->names, variable)), FALSE);
}

/* Advice on how to get the edges within people. `*offer` is set to its first step. */
static char *advise_within(const Dataset *dataset, const Scope *scope, size_t variable,
                           char **offer)
{
    if (variable == NOT_FOUND)
        return g_strdup("keep one of each with --where");
    const char *name = names_at(dataset->names, variable);
    g_autofree char *word = shell_word(name);
    if (scope_adjusts_for(scope, variable)) {
        *offer = g_strconcat("--factor ", name, NULL);
        return g_strdup_printf("--factor %s for edges within each", word);
    }
    g_autofree char *list = covariates_with(dataset, scope, variable);
    g_autofree char *list_word = shell_word(list);
    const bool is_factor = dataset->variables[variable].type == TYPE_FACTOR;
    *offer = g_strconcat("--adjust ", list, NULL);
    return g_strdup_printf("--adjust %s%s%s for edges within each", list_word,
                           is_factor ? "" : " --factor ", is_factor ? "" : word);
}

/* Turns the fact in `err` into the question. */
static bool ask(const Dataset *dataset, const Scope *scope, const char *column, Error *err)
{
    if (!err)
        return false;
    g_autofree char *word = shell_word(column);
    g_autofree char *within = NULL;
    g_autofree char *advice =
        advise_within(dataset, scope, names_find(dataset->names, column), &within);
    fail_asking(err, "cluster",
                "%s; such samples are not independent, so say --cluster %s, or %s, or insist with "
                "--cluster none",
                err->message, word, advice);
    error_offer(err, column);
    if (within)
        error_offer(err, within);
    error_offer(err, "none");
    return false;
}

bool people_check_values(const Cohort *cohort, Error *err)
{
    const Repeats repeats = repeats_find(cohort);
    if (repeats.variable == NOT_FOUND)
        return true;
    const char *name = names_at(cohort->dataset->names, repeats.variable);
    fail(err, "%s samples have only %s values of %s, and those that share one are alike",
         text_count(cohort->scope->samples->len).text, text_count(repeats.people).text, name);
    return ask(cohort->dataset, cohort->scope, name, err);
}

static bool check_independent(const Dataset *dataset, const Scope *scope, Error *err)
{
    if (people_ids_are_adjusted(dataset, scope))
        return true;
    if (!dataset_check_ids(dataset, scope->samples, err))
        return ask(dataset, scope, people_id_title(dataset), err);
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (scope->is_feature[v] || scope->reserved[v] || dataset->variables[v].fault ||
            !vocabulary_has(WORDS_SAMPLE_TITLE, names_at(dataset->names, v)))
            continue;
        const char *name = names_at(dataset->names, v);
        g_autoptr(Levels) levels = levels_new(dataset, v, scope->samples);
        size_t present = 0;
        for (size_t i = 0; i < scope->samples->len; i++)
            present +=
                isnan(matrix_row(dataset->values, v)[indices_at(scope->samples, i)]) ? 0U : 1U;
        /* Two or three values are kinds of sample, such as tumour and normal. */
        if (levels->count < present && levels->count > 3) {
            fail(err, "%zu samples have only %zu values of %s", present, levels->count, name);
            return ask(dataset, scope, name, err);
        }
    }
    return true;
}

bool people_find(const Dataset *dataset, const Scope *scope, const char *cluster, size_t **people,
                 Error *err)
{
    *people = NULL;
    if (!cluster || text_among(cluster, "none"))
        return cluster || check_independent(dataset, scope, err);
    size_t unused = 0;
    if (scope->cluster == NOT_FOUND && g_ascii_strcasecmp(cluster, people_id_title(dataset)) != 0)
        return names_require(dataset->names, cluster, "column", &unused, err);
    *people = NEW(size_t, scope->samples->len);
    dataset_number_people(dataset, scope->cluster, scope->samples, *people);
    return true;
}

static void free_indices(gpointer indices)
{
    g_array_unref(indices);
}

GPtrArray *people_group(const size_t *people, const GArray *members)
{
    size_t limit = 0;
    for (size_t i = 0; i < members->len; i++)
        limit = MAX(limit, people[indices_at(members, i)] + 1);
    g_autofree guint *left = NEW(guint, limit); /* of each person's samples, to be listed */
    for (size_t i = 0; i < members->len; i++)
        left[people[indices_at(members, i)]]++;
    g_autofree GArray **of_person = NEW(GArray *, limit);
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_indices);
    for (size_t i = 0; i < members->len; i++) {
        const size_t person = people[indices_at(members, i)];
        GArray **own = &of_person[person];
        if (!*own)
            g_ptr_array_add(groups, *own = g_array_set_size(indices_new(), left[person]));
        g_array_index(*own, size_t, (*own)->len - left[person]--) = i;
    }
    return groups;
}
