#include "read/series.h"

#include "base/numeric.h"
#include "read/list_offer.h"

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

const DeclaredColumn *series_declared(const Series *series)
{
    return table_declared(series->frame->table, series->is_row ? NOT_FOUND : series->index);
}

bool series_is_labelled(const Series *series)
{
    GHashTable *labels = series_declared(series)->value_labels;
    for (size_t i = 0; labels && i < series->places->len; i++) {
        const Place at = place_of(series, i);
        g_autofree char *code = frame_label(series->frame, at.row, at.column);
        if (!frame_spells_missing(series->frame, code) && !g_hash_table_contains(labels, code))
            return false;
    }
    return labels && g_hash_table_size(labels) > 0;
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

/* A series as text: its different labels in order of appearance, with "" for missing. */
typedef struct {
    Names *labels;
    size_t *label_of; /* each sample */
} Labelling;

static void labelling_clear(Labelling *labelling)
{
    names_free(labelling->labels);
    g_free(labelling->label_of);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Labelling, labelling_clear)

/* For each label, the commonest spelling of its level; of equals, the first to reach that count. */
static size_t *find_spellings(const Labelling *labelling, size_t samples, bool as_written)
{
    const size_t count = names_count(labelling->labels);
    g_autoptr(Names) keys = names_new();
    size_t *spelling = NEW(size_t, count);
    g_autofree size_t *commonest = NEW(size_t, count);
    for (size_t k = 0; k < count; k++) {
        const char *label = names_at(labelling->labels, k);
        g_autofree char *key = as_written ? g_strdup(label) : level_key(label);
        names_add(keys, key);
        spelling[k] = names_exact(keys, key);
        commonest[k] = k;
    }
    g_autofree size_t *uses = NEW(size_t, count);
    for (size_t i = 0; i < samples; i++) {
        const size_t k = labelling->label_of[i];
        if (++uses[k] > uses[commonest[spelling[k]]])
            commonest[spelling[k]] = k;
    }
    for (size_t k = 0; k < count; k++)
        spelling[k] = commonest[spelling[k]];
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

/* Beside "+", "-" is a level. */
static Labelling read_labels(const Series *series)
{
    const Frame *frame = series->frame;
    bool has_plus = false;
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        has_plus |= text_equal(row_text(frame->body[at.row], at.column), "+");
    }
    const Labelling labelling = { names_new(), NEW(size_t, series->places->len) };
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        g_autofree char *made = NULL;
        const char *label = row_label_in(frame->body[at.row], at.column, &made);
        const bool is_missing =
            (frame_spells_missing(frame, label) && !(has_plus && text_equal(label, "-"))) ||
            is_na_number(frame, frame->body[at.row]->numbers[at.column], false);
        labelling.label_of[i] = names_intern(labelling.labels, is_missing ? "" : label);
    }
    return labelling;
}

/* The levels keep the order of their codes. */
static void label_levels(Variable *variable, GHashTable *labels)
{
    g_autoptr(Names) codes = variable->levels;
    g_autoptr(Names) names = names_new();
    for (size_t i = 0; i < names_count(codes); i++) {
        const char *label = g_hash_table_lookup(labels, names_at(codes, i));
        names_add(names, label && *label ? label : names_at(codes, i));
    }
    variable->levels = names_made_distinct(names, NULL);
}

static char *read_factor(const Series *series, Dataset *dataset, size_t v)
{
    Variable *variable = &dataset->variables[v];
    g_auto(Labelling) labelling = read_labels(series);
    const Names *labels = labelling.labels;
    g_autofree size_t *spelling =
        find_spellings(&labelling, series->places->len, variable->type == TYPE_FACTOR);
    g_autoptr(GPtrArray) distinct = strings_new();
    g_autoptr(GPtrArray) merged = strings_new();
    for (size_t i = 0; i < names_count(labels); i++) {
        const char *label = names_at(labels, i);
        if (spelling[i] == i && *label)
            strings_add(distinct, "%s", label);
        else if (spelling[i] != i)
            strings_add(merged, "'%s' as '%s'", label, names_at(labels, spelling[i]));
    }
    g_ptr_array_sort(distinct, compare_levels);
    variable->type = TYPE_FACTOR;
    variable->is_feature = false;
    variable->levels = names_new();
    for (size_t i = 0; i < distinct->len; i++)
        names_add(variable->levels, distinct->pdata[i]);
    g_autofree double *codes = NEW(double, names_count(labels));
    for (size_t k = 0; k < names_count(labels); k++) {
        const size_t level = names_exact(variable->levels, names_at(labels, spelling[k]));
        codes[k] = level == NOT_FOUND ? NAN : (double)level;
    }
    for (size_t i = 0; i < series->places->len; i++)
        matrix_row(dataset->values, v)[i] = codes[labelling.label_of[i]];
    if (series_declared(series)->value_labels)
        label_levels(variable, series_declared(series)->value_labels);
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
        if (rest == text || dialect_is_date(text) || g_ascii_ispunct(*rest) ||
            g_ascii_isupper(*rest) || (unit && strcmp(unit, rest) != 0))
            return false;
        unit = rest;
        names_intern(seen, text);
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

/* Whether a cell is no number, is not missing, and is not what a feature may have in place of a low
 * value. */
static bool is_bad_cell(const Series *series, Place at, bool is_feature)
{
    const TableRow *row = series->frame->body[at.row];
    const char *text = row_text(row, at.column);
    return isnan(row->numbers[at.column]) && !frame_spells_missing(series->frame, text) &&
           !(is_feature && dialect_is_below_limit(text));
}

/* There must be one. */
static Place first_bad_cell(const Series *series, bool is_feature)
{
    size_t i = 0;
    while (!is_bad_cell(series, place_of(series, i), is_feature))
        i++;
    return place_of(series, i);
}

static bool has_trailing_minus(const char *cell)
{
    return g_ascii_isdigit(*cell) && (g_str_has_suffix(cell, "-") || g_str_has_suffix(cell, "−"));
}

/* What to do about a cell that holds a value, which --na would lose; NULL for any other cell. */
static const char *respelling_advice(const char *cell)
{
    const bool with_comma = !isnan(dialect_number(cell, DECIMAL_COMMA_GROUPED));
    const bool with_point = !isnan(dialect_number(cell, DECIMAL_POINT_GROUPED));
    if (with_comma && with_point)
        return "its mark may be a thousands separator, so name the decimal mark with --decimal "
               "point or --decimal comma";
    if (with_comma || with_point)
        return "other cells have another decimal mark, so correct it, or name the mark in "
               "--decimal";
    return has_trailing_minus(cell) ? "put the minus sign first, or name the column in --factor"
                                    : NULL;
}

/* A row of words may be the real header, a second one, or a remark. */
static bool is_row_of_words(const Series *series, Place at)
{
    const TableRow *row = series->frame->body[at.row];
    return !series->is_row && !series->frame->is_sheet && 3 * row_numbers(row) < row_filled(row);
}

static char *describe_fault(const Series *series, const char *name, bool is_feature)
{
    const Place at = first_bad_cell(series, is_feature);
    const Frame *frame = series->frame;
    g_autofree char *cell = frame_label(frame, at.row, at.column);
    g_autofree char *shown = text_shorten(cell, 40);
    g_autofree char *usual = g_strdup_printf(
        "%s, name it in --na if it means missing, or name '%s' in --factor or --ignore",
        is_row_of_words(series, at) ? "correct it, name the line in --header or --skip"
                                    : "correct it",
        name);
    return g_strdup_printf("%s: line %zu: '%s' in column %zu (%s) is not a number; %s",
                           frame->table->name, frame->body[at.row]->line, shown,
                           frame_column_number(frame, at.column), frame_title(frame, at.column),
                           respelling_advice(cell) ? respelling_advice(cell) : usual);
}

/* The cells that are neither numbers nor missing, as a list for --na; NULL if they are too many to
 * be spellings of missing, or hold values. */
static char *list_bad_spellings(const Series *series)
{
    g_autoptr(Names) seen = names_new();
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < series->places->len; i++) {
        const Place at = place_of(series, i);
        const TableRow *row = series->frame->body[at.row];
        const char *text = row_text(row, at.column);
        if (!is_bad_cell(series, at, true) || names_exact(seen, text) != NOT_FOUND)
            continue;
        if (names_add(seen, text) == MOST_SPELLINGS || strpbrk(text, ",\r\n") ||
            respelling_advice(text))
            return NULL;
        g_string_append_printf(list, "%s%s", list->len ? "," : "", text);
    }
    return g_strdup(list->str);
}

void series_offer_mends(const Series *series, const char *name, const ReadOptions *options,
                        Error *err)
{
    const Place at = first_bad_cell(series, true);
    const TableRow *row = series->frame->body[at.row];
    err->ask = "na";
    if (!isnan(dialect_number(row_text(row, at.column), DECIMAL_POINT_GROUPED)))
        error_offer(err, "--decimal point");
    if (!isnan(dialect_number(row_text(row, at.column), DECIMAL_COMMA_GROUPED)))
        error_offer(err, "--decimal comma");
    g_autofree char *header = g_strdup_printf("--header %zu", row->line);
    if (is_row_of_words(series, at) && at.row == 0)
        error_offer(err, header);
    if (is_row_of_words(series, at))
        list_offer(err, "skip", options->skip, text_exact((double)row->line).text);
    g_autofree char *spellings = list_bad_spellings(series);
    if (spellings)
        list_offer(err, "na", options->na, spellings);
    list_offer(err, "ignore", options->ignore, name);
    list_offer(err, "factor", options->factors, name);
}

void series_copy(const Series *series, size_t first, size_t end, double *values)
{
    const TableRow *const *body = series->frame->body;
    const size_t *places = &g_array_index(series->places, size_t, 0);
    const size_t index = series->index;
    if (series->is_row)
        for (size_t i = first; i < end; i++)
            values[i] = body[index]->numbers[places[i]];
    else
        for (size_t i = first; i < end; i++)
            values[i] = body[places[i]]->numbers[index];
}

/* What the cells of a series hold, apart from missing values. */
typedef struct {
    size_t numbers, texts;
    size_t bad; /* texts included */
    size_t below_limit;
} CellCounts;

/* Also blanks the numbers that --na names. It stops once a covariate has proved to be text. */
static CellCounts count_cells(const Series *series, bool is_feature, double *values)
{
    const Frame *frame = series->frame;
    CellCounts counts = { 0 };
    for (size_t i = 0; i < series->places->len; i++) {
        if (!isnan(values[i])) {
            counts.numbers++;
            values[i] = is_na_number(frame, values[i], is_feature) ? NAN : values[i];
            continue;
        }
        const Place at = place_of(series, i);
        const char *text = row_text(frame->body[at.row], at.column);
        if (frame_spells_missing(frame, text))
            continue;
        counts.texts += !dialect_is_near_number(text);
        *(is_feature && dialect_is_below_limit(text) ? &counts.below_limit : &counts.bad) += 1;
        if (!is_feature && 2 * counts.texts > series->places->len)
            break;
    }
    return counts;
}

static char *note_lost_numbers(const char *name, CellCounts counts)
{
    return g_strdup_printf(
        "%s has %zu number%s among %zu cells of text, so it is a factor, not a feature.", name,
        counts.numbers, text_plural(counts.numbers), counts.texts);
}

SeriesOutcome series_read(const Series *series, Dataset *dataset, size_t v)
{
    Variable *variable = &dataset->variables[v];
    const char *name = names_at(dataset->names, v);
    const bool is_feature = variable->is_feature;
    const size_t n = dataset_samples(dataset);
    double *values = matrix_row(dataset->values, v);
    const bool is_complete = series->frame->na_numbers->len == 0 && !isnan(vector_sum(values, n));
    const CellCounts counts =
        is_complete ? (CellCounts){ .numbers = n } : count_cells(series, is_feature, values);
    const bool is_text =
        counts.texts > counts.numbers && !has_units(series) && !has_stand_in(series);
    const bool is_coded = !is_feature && series_is_labelled(series);
    if (variable->type == TYPE_FACTOR || (variable->type == TYPE_NUMBER && (is_text || is_coded))) {
        char *note = read_factor(series, dataset, v);
        return (SeriesOutcome){ .note = !note && is_feature && counts.numbers > 0
                                            ? note_lost_numbers(name, counts)
                                            : note };
    }
    if (counts.bad > 0)
        variable->fault = describe_fault(series, name, is_feature);
    return (SeriesOutcome){ .has_cells_below_limit = counts.below_limit > 0,
                            .is_complete = is_complete };
}

void series_list_below_limit(const Series *series, Dataset *dataset, size_t v)
{
    if (!dataset->below_limit)
        dataset->below_limit = indices_new();
    for (size_t i = 0; i < series->places->len; i++) {
        const size_t cell = v * dataset_samples(dataset) + i;
        if (is_bad_cell(series, place_of(series, i), false))
            g_array_append_val(dataset->below_limit, cell);
    }
}
