#include "read/dataset.h"

#include "base/numeric.h"

#include <math.h>

static void dataset_clear(gpointer item)
{
    Dataset *dataset = item;
    for (size_t v = 0; v < names_count(dataset->names); v++) {
        names_free(dataset->variables[v].levels);
        g_free(dataset->variables[v].fault);
        g_free(dataset->variables[v].label);
        g_free(dataset->variables[v].id);
        g_free(dataset->variables[v].annotations);
    }
    g_free(dataset->variables);
    names_free(dataset->samples);
    names_free(dataset->names);
    gsl_matrix_free(dataset->values);
    g_ptr_array_unref(dataset->notes);
    g_ptr_array_unref(dataset->reading);
    g_array_unref(dataset->other_columns);
    g_clear_pointer(&dataset->below_limit, g_array_unref);
    names_free(dataset->ids);
    names_free(dataset->id_places);
}

Dataset *dataset_new(Names *samples, Names *names, Error *err)
{
    g_autoptr(Dataset) dataset = g_atomic_rc_box_new0(Dataset);
    dataset->samples = samples;
    dataset->names = names;
    dataset->variables = NEW(Variable, names_count(names));
    dataset->notes = strings_new();
    dataset->reading = strings_new();
    dataset->other_columns = other_columns_new();
    dataset->values = matrix_new(names_count(names), names_count(samples), err);
    return dataset->values ? g_steal_pointer(&dataset) : NULL;
}

Dataset *dataset_ref(Dataset *dataset)
{
    return g_atomic_rc_box_acquire(dataset);
}

void dataset_unref(Dataset *dataset)
{
    g_atomic_rc_box_release_full(dataset, dataset_clear);
}

bool dataset_check(const Dataset *dataset, size_t variable, Error *err)
{
    const char *fault = dataset->variables[variable].fault;
    return !fault || fail(err, "%s", fault);
}

size_t dataset_number_people(const Dataset *dataset, size_t variable, const GArray *samples,
                             size_t *people)
{
    g_autoptr(Names) seen = names_new();
    for (size_t i = 0; i < samples->len; i++) {
        const size_t sample = indices_at(samples, i);
        if (variable == NOT_FOUND) {
            people[i] = names_intern(seen, names_at(dataset_ids(dataset), sample));
            continue;
        }
        const double value = matrix_row(dataset->values, variable)[sample];
        g_autofree char *label = dataset_label(dataset, variable, value);
        people[i] = isnan(value) ? NOT_FOUND : names_intern(seen, label);
    }
    return names_count(seen);
}

bool dataset_check_ids(const Dataset *dataset, const GArray *samples, Error *err)
{
    if (!dataset->ids)
        return true;
    g_autofree size_t *people = NEW(size_t, samples->len);
    if (dataset_number_people(dataset, NOT_FOUND, samples, people) == samples->len)
        return true;
    /* Up to the first repeat, a person's number is the place of their sample. */
    size_t i = 0;
    while (people[i] == i)
        i++;
    const char *earlier = names_at(dataset->id_places, indices_at(samples, people[i]));
    return fail(err, "%s: the ID '%s' is repeated from %s",
                names_at(dataset->id_places, indices_at(samples, i)),
                names_at(dataset->ids, indices_at(samples, i)), g_strrstr(earlier, ": ") + 2);
}

static int compare_cells(const void *a, const void *b)
{
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

bool dataset_is_below_limit(const Dataset *dataset, size_t variable, size_t sample)
{
    const GArray *cells = dataset->below_limit;
    const size_t cell = variable * dataset_samples(dataset) + sample;
    return cells && bsearch(&cell, cells->data, cells->len, sizeof cell, compare_cells);
}

bool dataset_has_gaps(const Dataset *dataset, size_t variable)
{
    return !(dataset->features_are_complete && dataset->variables[variable].is_feature) &&
           isnan(vector_sum(matrix_row(dataset->values, variable), dataset_samples(dataset)));
}

const double *dataset_values(const Dataset *dataset, size_t variable, const GArray *samples,
                             double *room)
{
    const double *row = matrix_row(dataset->values, variable);
    return samples->len == dataset_samples(dataset) ? row : indices_gather(samples, row, room);
}

static void clear_other_column(gpointer column)
{
    g_free(((OtherColumn *)column)->name);
}

GArray *other_columns_new(void)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(OtherColumn));
    g_array_set_clear_func(columns, clear_other_column);
    return columns;
}

void other_columns_add(GArray *columns, const char *name, ColumnUse role, bool in_sheet)
{
    const OtherColumn other = { g_strdup(name), role, in_sheet };
    g_array_append_val(columns, other);
}

const char *column_use_name(ColumnUse role)
{
    static const char *const names[] = { [COLUMN_ID] = "ID",
                                         [COLUMN_LABELS] = "labels",
                                         [COLUMN_ROW_NUMBERS] = "row numbers",
                                         [COLUMN_ANNOTATION] = "annotation",
                                         [COLUMN_IGNORED] = "ignored" };
    return names[role];
}

char *dataset_label(const Dataset *dataset, size_t variable, double value)
{
    const Names *levels = dataset->variables[variable].levels;
    if (levels && !isnan(value))
        return g_strdup(names_at(levels, (size_t)value));
    return g_strdup(text_exact(value).text);
}

Levels *levels_new(const Dataset *dataset, size_t variable, const GArray *samples)
{
    const double *values = matrix_row(dataset->values, variable);
    const size_t n = samples ? samples->len : dataset_samples(dataset);
    Levels *levels = NEW(Levels, 1);
    levels->values = NEW(double, n);
    for (size_t i = 0; i < n; i++) {
        const double value = values[samples ? indices_at(samples, i) : i];
        if (!isnan(value))
            levels->values[levels->count++] = value;
    }
    levels->count = vector_distinct(levels->values, levels->count);
    levels->labels = names_new();
    for (size_t i = 0; i < levels->count; i++) {
        g_autofree char *label = dataset_label(dataset, variable, levels->values[i]);
        names_add(levels->labels, label);
    }
    return levels;
}

void levels_free(Levels *levels)
{
    names_free(levels->labels);
    g_free(levels->values);
    g_free(levels);
}
