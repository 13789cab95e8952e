#include "read/series.h"

#include <math.h>
#include <string.h>

enum { MOST_LEVELS_WITH_UNITS = 12, MERGERS_SHOWN = 4, MOST_SPELLINGS = 4 };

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

/* What spellings of one level have in common. The case of a genotype, "Aa", is its meaning. */
static char *level_key(const char *label)
{
    if (strlen(label) == 2 && g_ascii_tolower(label[0]) == g_ascii_tolower(label[1]))
        return g_strdup(label);
    g_autofree char *folded = g_utf8_casefold(label, -1);
    char *key = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    char *out = key;
    for (const char *in = key; *in; in++)
        if (*in != ' ' && !(*in == '.' && !in[1]))
            *out++ = *in;
    *out = '\0';
    return key;
}

/* For each label, the index of the commonest spelling of its level. */
static size_t *find_spellings(const Names *labels, bool as_written)
{
    const size_t n = names_count(labels);
    g_autoptr(Names) keys = names_new();
    g_autofree size_t *uses = NEW(size_t, n);
    g_autofree size_t *commonest = NEW(size_t, n);
    size_t *spelling = NEW(size_t, n);
    for (size_t i = 0; i < n; i++) {
        const size_t first = names_exact(labels, names_at(labels, i));
        g_autofree char *key =
            as_written ? g_strdup(names_at(labels, i)) : level_key(names_at(labels, i));
        names_add(keys, key);
        const size_t level = names_exact(keys, key);
        if (++uses[first] > uses[commonest[level]] || level == i)
            commonest[level] = first;
    }
    for (size_t i = 0; i < n; i++)
        spelling[i] = commonest[names_exact(keys, names_at(keys, i))];
    return spelling;
}

static bool is_na_number(const Frame *frame, double number, bool is_feature)
{
    /* 0 stands for a measurement that failed, but is an ordinary value of a covariate. */
    for (size_t i = 0; i < frame->na_numbers->len; i++)
        if (number == g_array_index(frame->na_numbers, double, i))
            return is_feature || number != 0;
    return false;
}

/* The series as text, with "" where it is missing. Beside "+", "-" is a level. */
static Names *read_labels(const Series *series)
{
    const Frame *frame = series->frame;
    bool has_plus = false;
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        has_plus |= text_equal(row_text(frame->body[at.row], at.column), "+");
    }
    Names *labels = names_new();
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        g_autofree char *label = frame_label(frame, at.row, at.column);
        const bool is_missing =
            (frame_spells_missing(frame, label) && !(has_plus && text_equal(label, "-"))) ||
            is_na_number(frame, frame->body[at.row]->numbers[at.column], false);
        names_add(labels, is_missing ? "" : label);
    }
    return labels;
}

static char *read_factor(const Series *series, Dataset *dataset, size_t v)
{
    Variable *variable = &dataset->variables[v];
    g_autoptr(Names) labels = read_labels(series);
    g_autofree size_t *spelling = find_spellings(labels, variable->type == TYPE_FACTOR);
    g_autoptr(GPtrArray) distinct = strings_new();
    g_autoptr(GPtrArray) merged = strings_new();
    for (size_t i = 0; i < names_count(labels); i++) {
        const char *label = names_at(labels, i);
        if (spelling[i] == i && *label)
            strings_add(distinct, "%s", label);
        else if (spelling[i] != i && names_exact(labels, label) == i)
            strings_add(merged, "'%s' as '%s'", label, names_at(labels, spelling[i]));
    }
    g_ptr_array_sort(distinct, compare_levels);
    variable->type = TYPE_FACTOR;
    variable->is_feature = false;
    variable->levels = names_new();
    for (size_t i = 0; i < distinct->len; i++)
        names_add(variable->levels, distinct->pdata[i]);
    for (size_t i = 0; i < names_count(labels); i++) {
        const size_t level = names_exact(variable->levels, names_at(labels, spelling[i]));
        matrix_row(dataset->values, v)[i] = level == NOT_FOUND ? NAN : (double)level;
    }
    if (merged->len == 0)
        return NULL;
    g_autofree char *list = text_list(merged, MERGERS_SHOWN);
    return g_strdup_printf("In %s, took %s; --factor keeps spellings apart.",
                           names_at(dataset->names, v), list);
}

/* Whether the texts are many numbers with one unit, as "8.1 mm": a measurement, not labels. */
static bool has_units(const Series *series)
{
    g_autoptr(Names) seen = names_new();
    const char *unit = NULL;
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        if (!frame_is_text(series->frame, at.row, at.column))
            continue;
        const char *text = row_text(series->frame->body[at.row], at.column);
        const char *rest = text + (*text == '-') + strspn(text + (*text == '-'), "0123456789.,");
        if (rest == text || g_ascii_ispunct(*rest) || g_ascii_isupper(*rest) ||
            (unit && strcmp(unit, rest) != 0))
            return false;
        unit = rest;
        if (names_exact(seen, text) == NOT_FOUND)
            names_add(seen, text);
    }
    return names_count(seen) > MOST_LEVELS_WITH_UNITS;
}

/* Whether the texts are one word, such as "failed", in place of numbers that have fractions. */
static bool has_stand_in(const Series *series)
{
    const char *word = NULL;
    bool fractions = false;
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        const TableRow *row = series->frame->body[at.row];
        fractions |= row->numbers[at.column] - floor(row->numbers[at.column]) > 0;
        if (!frame_is_text(series->frame, at.row, at.column))
            continue;
        if (word && !text_equal(word, row_text(row, at.column)))
            return false;
        word = row_text(row, at.column);
    }
    return fractions;
}

static char *describe_fault(const Series *series, const Dataset *dataset, size_t v, size_t sample)
{
    const Place at = place_of(series, sample);
    const Table *table = series->frame->table;
    g_autofree char *cell = frame_label(series->frame, at.row, at.column);
    g_autofree char *shown = text_shorten(cell, 40);
    const bool may_be_decimal = strchr(cell, ',') && table->decimal == DECIMAL_AUTO;
    return g_strdup_printf("%s: line %zu: '%s' in column %zu (%s) is not a number; correct it, %s"
                           "name it in --na if it means missing, or name '%s' in --factor or "
                           "--ignore",
                           table->name, series->frame->body[at.row]->line, shown, at.column + 1,
                           frame_title(series->frame, at.column),
                           may_be_decimal ? "say --decimal comma if the comma marks decimals, "
                                          : "",
                           names_at(dataset->names, v));
}

char *series_bad_spellings(const Series *series)
{
    g_autoptr(Names) seen = names_new();
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        const TableRow *row = series->frame->body[at.row];
        const char *text = row_text(row, at.column);
        if (!isnan(row->numbers[at.column]) || frame_spells_missing(series->frame, text) ||
            names_exact(seen, text) != NOT_FOUND)
            continue;
        if (names_add(seen, text) == MOST_SPELLINGS || strpbrk(text, ",\r\n"))
            return NULL;
        g_string_append_printf(list, "%s%s", list->len ? "," : "", text);
    }
    return g_strdup(list->str);
}

void series_copy(const Series *series, size_t first, size_t end, double *values)
{
    const TableRow *const *body = series->frame->body;
    for (size_t i = first; i < end; i++) {
        const Place at = place_of(series, i);
        values[i] = body[at.row]->numbers[at.column];
    }
}

char *series_read(const Series *series, Dataset *dataset, size_t v)
{
    const Frame *frame = series->frame;
    Variable *variable = &dataset->variables[v];
    double *values = matrix_row(dataset->values, v);
    size_t numbers = 0;
    size_t texts = 0;
    size_t first_bad = NOT_FOUND;
    for (size_t i = 0; i < series->places->len; i++) {
        if (!isnan(values[i])) {
            numbers++;
            if (is_na_number(frame, values[i], variable->is_feature))
                values[i] = NAN;
            continue;
        }
        const Place at = place_of(series, i);
        if (!frame_spells_missing(frame, row_text(frame->body[at.row], at.column))) {
            texts += frame_is_text(frame, at.row, at.column);
            first_bad = MIN(first_bad, i);
        }
    }
    const bool is_text = texts > numbers && !has_units(series) && !has_stand_in(series);
    if (variable->type == TYPE_FACTOR || (variable->type == TYPE_NUMBER && is_text))
        return read_factor(series, dataset, v);
    if (first_bad != NOT_FOUND)
        variable->fault = describe_fault(series, dataset, v, first_bad);
    return NULL;
}
