#include "prepare/ends.h"

#include "prepare/missing.h"

#include <math.h>
#include <string.h>

static const char *option_of(End end)
{
    return end == END_FROM ? "--from" : "--to";
}

static bool check_usable(const Losses *losses, size_t variable, Error *err)
{
    const char *name = names_at(losses->dataset->names, variable);
    if (losses->scope->reserved[variable])
        return fail(err,
                    "%s cannot be an end of the edges while --adjust, --group, --where or "
                    "--cluster uses it",
                    name);
    if (losses->dataset->variables[variable].type == TYPE_FACTOR)
        return fail(err,
                    "%s holds labels, and an end needs numbers; to compare its groups' networks, "
                    "use --group",
                    name);
    return dataset_check(losses->dataset, variable, err);
}

/* A glob means the features that it matches. If there are none, it means the numeric columns. */
static void pass_over_matches(const Losses *losses, const GArray *matches, bool *passed_over)
{
    bool has_feature = false;
    for (size_t i = 0; i < matches->len; i++)
        has_feature |= losses->scope->is_feature[indices_at(matches, i)];
    for (size_t i = 0; i < matches->len; i++) {
        const size_t v = indices_at(matches, i);
        passed_over[v] =
            has_feature ? !losses->scope->is_feature[v] : !check_usable(losses, v, NULL);
    }
}

/* For each variable: only a glob of the list matches it, and does not mean it. */
static bool *find_passed_over(const Losses *losses, const char *list)
{
    const Names *names = losses->dataset->names;
    bool *passed_over = NEW(bool, names_count(names));
    g_auto(GStrv) items = g_strsplit(*list == '@' ? "" : list, ",", -1);
    for (char **item = items; *item; item++) {
        g_autoptr(GArray) matches =
            strpbrk(*item, "*?") ? names_select(names, *item, "column", NULL) : NULL;
        if (matches)
            pass_over_matches(losses, matches, passed_over);
    }
    for (char **item = items; *item; item++)
        if (names_find(names, *item) != NOT_FOUND)
            passed_over[names_find(names, *item)] = false;
    return passed_over;
}

static bool mark_named(const Losses *losses, const char *list, End marks, End *ends, Error *err)
{
    g_autoptr(GPtrArray) unknown = strings_new();
    g_autoptr(GArray) named =
        names_select_known(losses->dataset->names, list, "feature or column", unknown, err);
    if (!named)
        return false;
    g_autofree char *skipped =
        g_strdup_printf("in %s skipped, for not being in the data", option_of(marks & END_FROM));
    notes_add_names(losses->notes, unknown, "name", skipped);
    g_autofree bool *passed_over = find_passed_over(losses, list);
    for (size_t i = 0; i < named->len; i++) {
        const size_t v = indices_at(named, i);
        if (passed_over[v])
            continue;
        if (!check_usable(losses, v, err))
            return false;
        ends[v] |= marks | (losses->scope->is_feature[v] ? 0 : END_COLUMN);
    }
    return true;
}

static bool mark_list(const Losses *losses, const char *list, End marks, End *ends, Error *err)
{
    if (!list || mark_named(losses, list, marks, ends, err))
        return true;
    error_prefix(err, option_of(marks & END_FROM));
    return false;
}

/* A table is taken whole unless --features chooses among its features. */
static void mark_table(const Losses *losses, bool second, End end, End *ends)
{
    const Scope *scope = losses->scope;
    size_t marked = 0;
    for (size_t f = 0; f < scope->features->len; f++) {
        const size_t v = indices_at(scope->features, f);
        ends[v] |= dataset_in_second(losses->dataset, v) == second ? end : 0;
        marked += dataset_in_second(losses->dataset, v) == second;
    }
    for (size_t v = 0; marked == 0 && v < dataset_variables(losses->dataset); v++)
        if (scope->is_feature[v] && dataset_in_second(losses->dataset, v) == second)
            ends[v] |= end;
}

/* Marks an end that has no list. */
static void mark_rest(const Losses *losses, End end, End *ends)
{
    bool is_named[2] = { false, false }; /* something in the first table, and in the second */
    for (size_t v = 0; v < dataset_variables(losses->dataset); v++)
        is_named[dataset_in_second(losses->dataset, v)] |= ends[v] && !(ends[v] & END_COLUMN);
    for (size_t table = 0; table < 2; table++)
        if (!losses->dataset->second_start || !is_named[table] || is_named[!table])
            mark_table(losses, table, end, ends);
}

/* The features stay in the dataset's order. */
static void join_scope(const Losses *losses, End *ends)
{
    Scope *scope = losses->scope;
    g_autofree bool *was_chosen = NEW(bool, dataset_variables(losses->dataset));
    for (size_t f = 0; f < scope->features->len; f++)
        was_chosen[indices_at(scope->features, f)] = true;
    g_array_set_size(scope->features, 0);
    for (size_t v = 0; v < dataset_variables(losses->dataset); v++) {
        scope->is_feature[v] |= ends[v] != 0;
        if (was_chosen[v] || ends[v])
            g_array_append_val(scope->features, v);
        ends[v] |= dataset_in_second(losses->dataset, v) ? END_SECOND : 0;
    }
}

bool ends_choose(const Losses *losses, const EndOptions *options, End **ends, Error *err)
{
    if (!options->from && !options->to && !losses->dataset->second_start)
        return true;
    *ends = NEW(End, dataset_variables(losses->dataset));
    const End to_marks = END_TO | (options->from ? 0 : END_ASKED_ABOUT);
    if (!mark_list(losses, options->from, END_FROM | END_ASKED_ABOUT, *ends, err) ||
        !mark_list(losses, options->to, to_marks, *ends, err))
        return false;
    if (!options->from && !options->to)
        mark_table(losses, false, END_FROM, *ends);
    if (!options->from || !options->to)
        mark_rest(losses, options->to ? END_FROM : END_TO, *ends);
    join_scope(losses, *ends);
    return ends_check(losses, *ends, losses->scope->features, err);
}

static GArray *having(const GArray *features, const End *ends, End marks)
{
    GArray *chosen = indices_new();
    for (size_t f = 0; f < features->len; f++)
        if ((ends[indices_at(features, f)] & marks) == marks)
            g_array_append_val(chosen, g_array_index(features, size_t, f));
    return chosen;
}

static size_t count_having(const GArray *features, const End *ends, End marks)
{
    g_autoptr(GArray) chosen = having(features, ends, marks);
    return chosen->len;
}

static GArray *incomplete_at(const Losses *losses, const End *ends, End marks)
{
    g_autoptr(GArray) features = having(losses->scope->features, ends, marks);
    g_autofree size_t *in_sample = NEW(size_t, losses->scope->samples->len);
    g_autofree size_t *in_feature = NEW(size_t, features->len);
    missing_tally(losses->dataset, losses->scope->samples, features, in_sample, in_feature);
    GArray *incomplete = indices_new();
    for (size_t f = 0; f < features->len; f++)
        if (in_feature[f] > 0)
            g_array_append_val(incomplete, g_array_index(features, size_t, f));
    return incomplete;
}

static bool would_lose(const Losses *losses, const End *ends, End end, double share)
{
    g_autoptr(GArray) incomplete = incomplete_at(losses, ends, end);
    return incomplete->len > share * (double)count_having(losses->scope->features, ends, end);
}

bool ends_would_lose(const Losses *losses, const End *ends, double share)
{
    return ends &&
           (would_lose(losses, ends, END_FROM, share) || would_lose(losses, ends, END_TO, share));
}

static void complete(const Losses *losses, const End *ends, End marks)
{
    g_autoptr(GArray) incomplete = incomplete_at(losses, ends, marks);
    for (size_t f = 0; f < incomplete->len; f++)
        missing_drop_lacking(losses, indices_at(incomplete, f));
}

void ends_complete(const Losses *losses, const End *ends)
{
    if (!ends)
        return;
    complete(losses, ends, END_COLUMN);
    const GArray *features = losses->scope->features;
    const End smaller =
        count_having(features, ends, END_FROM) <= count_having(features, ends, END_TO) ? END_FROM
                                                                                       : END_TO;
    if (would_lose(losses, ends, smaller, 0.5))
        complete(losses, ends, smaller);
}

static double count_pairs(const GArray *features, const End *ends)
{
    const double both = (double)count_having(features, ends, END_FROM | END_TO);
    return (double)count_having(features, ends, END_FROM) *
               (double)count_having(features, ends, END_TO) -
           both * (both + 1) / 2;
}

size_t ends_as_features(const Scope *scope, const End *ends, size_t most)
{
    return ends ? MIN(most, (size_t)sqrt(2 * count_pairs(scope->features, ends)) + 1) : most;
}

static bool fail_empty(const Losses *losses, const End *ends, End end, Error *err)
{
    for (size_t v = 0; v < dataset_variables(losses->dataset); v++)
        if ((ends[v] & end) && losses->why_gone[v])
            return fail(err, "nothing is left at the %s end: %s was %s", option_of(end),
                        names_at(losses->dataset->names, v), losses->why_gone[v]);
    return fail(err, "%s names no feature and no numeric column", option_of(end));
}

bool ends_check(const Losses *losses, const End *ends, const GArray *features, Error *err)
{
    for (End end = END_FROM; end <= END_TO; end++)
        if (count_having(features, ends, end) == 0)
            return fail_empty(losses, ends, end, err);
    return count_pairs(features, ends) > 0 ||
           fail(err, "--from and --to come to one and the same feature, and an edge needs two");
}
