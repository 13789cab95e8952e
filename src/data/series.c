#include "data/series.h"

#include "data/dialect.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t row, column;
} Place;

static Place place_of(const Series *series, size_t sample)
{
    const size_t place = indices_at(series->places, sample);
    return series->is_row ? (Place){ series->index, place } : (Place){ place, series->index };
}

/* Numbers come first, in their order, then other text by its bytes. */
static gint compare_levels(gconstpointer a, gconstpointer b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    double x = 0;
    double y = 0;
    const bool left_is_number = text_to_number(left, &x);
    const bool right_is_number = text_to_number(right, &y);
    if (left_is_number != right_is_number)
        return left_is_number ? -1 : 1;
    return left_is_number && x != y ? (x > y) - (x < y) : strcmp(left, right);
}

static Names *sorted_levels(const Names *labels)
{
    g_autoptr(GPtrArray) distinct = strings_new();
    for (size_t i = 0; i < names_count(labels); i++) {
        const char *label = names_at(labels, i);
        if (names_exact(labels, label) == i && !dialect_is_missing(label))
            strings_add(distinct, "%s", label);
    }
    g_ptr_array_sort(distinct, compare_levels);
    Names *levels = names_new();
    for (size_t i = 0; i < distinct->len; i++)
        names_add(levels, distinct->pdata[i]);
    return levels;
}

static void read_factor(const Series *series, Variable *variable, double *values)
{
    g_autoptr(Names) labels = names_new();
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        g_autofree char *label = frame_label(series->frame, at.row, at.column);
        names_add(labels, label);
    }
    variable->type = TYPE_FACTOR;
    variable->is_feature = false;
    variable->levels = sorted_levels(labels);
    for (size_t i = 0; i < series->places->len; i++) {
        const size_t level = names_exact(variable->levels, names_at(labels, i));
        values[i] = level == NOT_FOUND ? NAN : (double)level;
    }
}

static char *describe_fault(const Series *series, const Dataset *dataset, size_t v, size_t sample)
{
    const Place at = place_of(series, sample);
    g_autofree char *cell = frame_label(series->frame, at.row, at.column);
    g_autofree char *shown = text_shorten(cell, 40);
    return g_strdup_printf("%s: line %zu: '%s' in column %zu (%s) is not a number; correct it, "
                           "write NA if it is missing, or name '%s' in --factor or --ignore",
                           series->frame->table->name, series->frame->body[at.row]->line, shown,
                           at.column + 1, names_at(series->frame->columns, at.column),
                           names_at(dataset->names, v));
}

void series_read(const Series *series, Dataset *dataset, size_t v)
{
    Variable *variable = &dataset->variables[v];
    double *values = matrix_row(dataset->values, v);
    size_t numbers = 0;
    size_t texts = 0;
    size_t first_bad = NOT_FOUND;
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        const TableRow *row = series->frame->body[at.row];
        values[i] = row->numbers[at.column];
        if (!isnan(values[i])) {
            numbers++;
        } else if (!dialect_is_missing(row_text(row, at.column))) {
            texts += frame_is_text(series->frame, at.row, at.column);
            first_bad = MIN(first_bad, i);
        }
    }
    if (variable->type == TYPE_FACTOR || (variable->type == TYPE_NUMBER && texts > numbers))
        read_factor(series, variable, values);
    else if (first_bad != NOT_FOUND)
        variable->fault = describe_fault(series, dataset, v, first_bad);
}
