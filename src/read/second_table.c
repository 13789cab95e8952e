#include "read/second_table.h"

#include "read/join.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Samples that have none are named by their places, which must not be joined. */
static bool has_ids(const Dataset *dataset)
{
    bool found = dataset->samples_in_columns;
    for (size_t i = 0; i < dataset->other_columns->len; i++) {
        const OtherColumn *column = &g_array_index(dataset->other_columns, OtherColumn, i);
        found |= column->role == COLUMN_ID && !column->in_sheet;
    }
    return found;
}

static Names *short_ids(const Dataset *dataset)
{
    const Names *ids = dataset_ids(dataset);
    Names *shorter = names_new();
    for (size_t i = 0; i < names_count(ids); i++) {
        g_autofree char *id = frame_short_name(names_at(ids, i));
        names_add(shorter, id);
    }
    return shorter;
}

static void complete_ids(Names **ids, const Names *others)
{
    Names *completed = join_complete_keys(*ids, others);
    if (completed) {
        names_free(*ids);
        *ids = completed;
    }
}

/* The samples that are in both tables: their places in each. */
typedef struct {
    Dataset *second;
    GArray *in_first, *in_second;
} Overlap;

static void overlap_clear(Overlap *overlap)
{
    g_clear_pointer(&overlap->second, dataset_unref);
    g_clear_pointer(&overlap->in_first, g_array_unref);
    g_clear_pointer(&overlap->in_second, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Overlap, overlap_clear)

/* Takes over `second`. */
static Overlap overlap_of(const Dataset *first, Dataset *second)
{
    const Overlap overlap = { second, indices_new(), indices_new() };
    g_autoptr(Names) ours = short_ids(first);
    g_autoptr(Names) theirs = short_ids(second);
    complete_ids(&ours, theirs);
    complete_ids(&theirs, ours);
    for (size_t i = 0; has_ids(second) && i < names_count(ours); i++) {
        const size_t j = names_find(theirs, names_at(ours, i));
        /* Letter case may differ, unless another sample has the very spelling. */
        if (j == NOT_FOUND || (!text_equal(names_at(ours, i), names_at(theirs, j)) &&
                               names_exact(ours, names_at(theirs, j)) != NOT_FOUND))
            continue;
        g_array_append_val(overlap.in_first, i);
        g_array_append_val(overlap.in_second, j);
    }
    return overlap;
}

static bool fail_unmatched(const Dataset *first, const char *path, Error *err)
{
    return fail(err,
                "%s has none of the first table's sample IDs (such as %s); the two are joined by "
                "ID, never by position, so spell the IDs alike, and put them in its first column "
                "or its first row",
                path, names_at(first->samples, 0));
}

/* Tries the reader's own guess at the layout, and then the others. A fault under the guess is the
 * one to report, unless it is just the question of the layout. */
static bool read_matching(const Dataset *first, const ReadOptions *options, const char *path,
                          Overlap *overlap, Progress *progress, Error *err)
{
    const ReadOptions layouts[] = { { .orientation = SAMPLES_AUTO },
                                    { .orientation = SAMPLES_IN_ROWS },
                                    { .orientation = SAMPLES_IN_COLUMNS },
                                    { .orientation = SAMPLES_IN_ROWS, .id = options->id } };
    Error fault = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(layouts) - !options->id; i++) {
        ReadOptions own = layouts[i];
        own.path = path;
        own.encoding = options->encoding;
        own.na = options->na;
        Dataset *second = dataset_load(&own, progress, i == 0 ? &fault : NULL);
        overlap_clear(overlap);
        *overlap = second ? overlap_of(first, second) : (Overlap){ 0 };
        if (second && overlap->in_first->len > 0)
            return true;
        if (!progress_check(progress, err))
            return false;
    }
    if (!*fault.message || text_equal(fault.ask, "samples-in"))
        return fail_unmatched(first, path, err);
    return fail(err, "%s%s", fault.message,
                strstr(fault.message, " --") ? " (but those options read only the first table)"
                                             : "");
}

/* The second table's variables that are taken: the covariates, and then the features. */
static GArray *choose_variables(const Dataset *first, const Dataset *second, size_t *covariates)
{
    GArray *taken = indices_new();
    for (size_t v = 0; v < dataset_variables(second); v++)
        if (!second->variables[v].is_feature &&
            names_find(first->names, names_at(second->names, v)) == NOT_FOUND)
            g_array_append_val(taken, v);
    *covariates = taken->len;
    for (size_t v = 0; v < dataset_variables(second); v++)
        if (second->variables[v].is_feature)
            g_array_append_val(taken, v);
    return taken;
}

static void note_unmatched(GPtrArray *notes, const Dataset *dataset, const GArray *matched,
                           const char *what)
{
    g_autofree bool *is_matched = NEW(bool, dataset_samples(dataset));
    for (size_t i = 0; i < matched->len; i++)
        is_matched[indices_at(matched, i)] = true;
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; i < dataset_samples(dataset); i++)
        if (!is_matched[i])
            strings_add(names, "%s", names_at(dataset->samples, i));
    notes_add_names(notes, names, "sample", what);
}

static void describe_join(Dataset *first, const Overlap *overlap, const char *path)
{
    const Dataset *second = overlap->second;
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = text_clean(base);
    for (size_t i = 0; i < second->notes->len; i++)
        strings_add(first->notes, "%s: %s", name, (const char *)second->notes->pdata[i]);
    note_unmatched(first->notes, first, overlap->in_first, "dropped as not in the second table");
    note_unmatched(first->notes, second, overlap->in_second, "dropped as only in the second table");
    strings_add(first->reading, "%s", (const char *)second->reading->pdata[0]);
    strings_add(first->reading, "It is the second table, joined by the IDs of its %s.",
                second->samples_in_columns ? "columns" : "rows");
}

/* Copies a variable's values to a row, and its cells below a limit of detection to `below`. */
static void copy_variable(const Dataset *from, size_t variable, const GArray *samples,
                          gsl_matrix *values, size_t row, GArray *below)
{
    for (size_t i = 0; i < samples->len; i++) {
        const size_t place = row * samples->len + i;
        const double value = matrix_row(from->values, variable)[indices_at(samples, i)];
        matrix_row(values, row)[i] = value;
        if (isnan(value) && dataset_is_below_limit(from, variable, indices_at(samples, i)))
            g_array_append_val(below, place);
    }
}

static void replace_values(Dataset *first, const Overlap *overlap, const GArray *taken,
                           gsl_matrix *values)
{
    const size_t own = dataset_variables(first);
    g_autoptr(GArray) below = indices_new();
    for (size_t v = 0; v < own; v++)
        copy_variable(first, v, overlap->in_first, values, v, below);
    for (size_t k = 0; k < taken->len; k++)
        copy_variable(overlap->second, indices_at(taken, k), overlap->in_second, values, own + k,
                      below);
    gsl_matrix_free(first->values);
    first->values = values;
    g_clear_pointer(&first->below_limit, g_array_unref);
    first->below_limit = below->len > 0 ? g_steal_pointer(&below) : NULL;
}

/* NULL stays NULL. */
static void keep_names(Names **names, const GArray *places)
{
    g_autoptr(Names) all = *names;
    *names = all ? names_new() : NULL;
    for (size_t i = 0; all && i < places->len; i++)
        names_add(*names, names_at(all, indices_at(places, i)));
}

/* Moves them, so that only the first dataset frees what they own. */
static void move_variables(Dataset *first, Dataset *second, const GArray *taken)
{
    const size_t own = names_count(first->names);
    g_autoptr(Names) names = first->names;
    first->variables = g_renew(Variable, first->variables, own + taken->len);
    for (size_t k = 0; k < taken->len; k++) {
        const size_t v = indices_at(taken, k);
        names_add(names, names_at(second->names, v));
        first->variables[own + k] = second->variables[v];
        second->variables[v] = (Variable){ 0 };
    }
    g_autoptr(GPtrArray) repeated = strings_new();
    first->names = names_made_distinct(names, repeated);
    notes_add_names(first->notes, repeated, "name", "in both tables, with #2 added in the second");
}

static bool check_joinable(const Dataset *first, const char *path, Error *err)
{
    if (text_equal(path, "-"))
        return fail_usage(err, "needs a file, not standard input");
    return has_ids(first) ||
           fail(err, "two tables are joined by ID, never by position, and the first has no IDs; "
                     "name their column in --id");
}

bool second_table_join(Dataset *dataset, const ReadOptions *options, const char *path,
                       Progress *progress, Error *err)
{
    g_auto(Overlap) overlap = { 0 };
    if (!check_joinable(dataset, path, err) ||
        !read_matching(dataset, options, path, &overlap, progress, err))
        return false;
    size_t covariates = 0;
    g_autoptr(GArray) all = indices_below(dataset_samples(overlap.second));
    g_autoptr(GArray) taken = choose_variables(dataset, overlap.second, &covariates);
    if (!dataset_check_ids(overlap.second, all, err))
        return false;
    if (taken->len == covariates)
        return fail(err, "%s has no features; a sheet of covariates is given in --meta", path);
    gsl_matrix *values =
        matrix_new(dataset_variables(dataset) + taken->len, overlap.in_first->len, err);
    if (!values)
        return false;
    describe_join(dataset, &overlap, path);
    dataset->second_start = dataset_variables(dataset) + covariates;
    dataset->second_in_columns = overlap.second->samples_in_columns;
    dataset->features_are_complete &= overlap.second->features_are_complete;
    replace_values(dataset, &overlap, taken, values);
    move_variables(dataset, overlap.second, taken);
    keep_names(&dataset->samples, overlap.in_first);
    keep_names(&dataset->ids, overlap.in_first);
    keep_names(&dataset->id_places, overlap.in_first);
    return true;
}
