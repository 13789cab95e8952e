#include "read/roles.h"

#include "read/list_offer.h"
#include "read/summary_columns.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

enum { OUTER_COLUMNS = 128, FEWEST_TO_JUDGE = 20, MOST_CODES = 3, LARGEST_CODE = 9 };
enum { FEWEST_NUMBERED = 10, FEWEST_IN_A_ROW = 6, FEWEST_DATES = 8 };
/* As a spreadsheet counts days: 1927, and the years from 2009 to 2036. */
enum { EARLIEST_SERIAL_DATE = 10000, FIRST_RECENT_DATE = 40000, LAST_RECENT_DATE = 50000 };

/* The different values of a variable, while they are few, small and round, as 0/1 or 0/0.5/1. */
typedef struct {
    double values[MOST_CODES];
    size_t count, present;
} Codes;

static bool codes_add(Codes *codes, double value)
{
    if (isnan(value))
        return true;
    size_t k = 0;
    while (k < codes->count && codes->values[k] != value)
        k++;
    if (k == MOST_CODES || fabs(value) > LARGEST_CODE || 2 * value != floor(2 * value))
        return false;
    codes->values[k] = value;
    codes->count = MAX(codes->count, k + 1);
    codes->present++;
    return true;
}

/* Codes start from 0 or 1; 4, 6 and 8 are amounts. */
static bool are_codes(const Codes *codes, size_t fewest)
{
    bool starts_low = false;
    for (size_t k = 0; k < codes->count; k++)
        starts_low |= codes->values[k] <= 1;
    return starts_low && codes->count > 1 && codes->present >= fewest;
}

static bool holds_codes(const Frame *frame, size_t column)
{
    Codes codes = { 0 };
    for (size_t r = 0; r < frame->rows; r++)
        if (!codes_add(&codes, frame->body[r]->numbers[column]))
            return false;
    return are_codes(&codes, FEWEST_TO_JUDGE);
}

static bool row_holds_codes(const Series *series)
{
    const TableRow *row = series->frame->body[series->index];
    Codes codes = { 0 };
    for (size_t i = 0; i < series->places->len; i++)
        if (!codes_add(&codes, row->numbers[indices_at(series->places, i)]))
            return false;
    return are_codes(&codes, FEWEST_IN_A_ROW);
}

/* Whether the column counts rows or runs of rows, perhaps afresh in each group: 1 1 2 2, 1 2 1 2.
 */
static bool is_a_counter(const Frame *frame, size_t column)
{
    const double start = frame->body[0]->numbers[column];
    double most = start;
    for (size_t r = 1; r < frame->rows; r++) {
        const double value = frame->body[r]->numbers[column];
        const double step = value - frame->body[r - 1]->numbers[column];
        if (step != 0 && step != 1 && value != start)
            return false;
        most = MAX(most, value);
    }
    return (start == 0 || start == 1) && most >= FEWEST_NUMBERED && frame->rows >= FEWEST_TO_JUDGE;
}

/* Whether it is the first column but for row numbers, and holds whole numbers that always rise. */
static bool rises_as_ids(const Frame *frame, size_t column)
{
    if (column > 1 || (column == 1 && !frame_numbers_rows(frame, 0)) ||
        vocabulary_has(WORDS_TRAIT, frame_title(frame, column)))
        return false;
    double previous = -1;
    for (size_t r = 0; r < frame->rows; r++) {
        const double value = frame->body[r]->numbers[column];
        if (!(value > previous) || value != floor(value))
            return false;
        previous = value;
    }
    return frame->rows >= FEWEST_NUMBERED;
}

/* Codes stand out only among continuous measurements; among counts or ratings they are data. */
static bool is_continuous(const Frame *frame)
{
    size_t numeric = 0;
    size_t fractional = 0;
    for (size_t c = 0; c < frame_width(frame); c += 1 + frame_width(frame) / OUTER_COLUMNS) {
        const ColumnContents contents = frame_contents(frame, c);
        numeric += contents.numbers > contents.texts;
        fractional += contents.fractions > 0 && !holds_codes(frame, c);
    }
    return fractional > 1 && 5 * fractional >= numeric;
}

/* Whether the titles are as "v1" and "v2". */
static bool share_a_stem(const Frame *frame, size_t column, size_t other)
{
    const char *title = frame_title(frame, column);
    const size_t stem = strcspn(title, "0123456789");
    return title[stem] && other != column && other < frame_width(frame) &&
           strncmp(frame_title(frame, other), title, stem) == 0 &&
           g_ascii_isdigit(frame_title(frame, other)[stem]);
}

/* One of a series of like measurements is a feature, whatever values it takes. */
static bool is_in_a_series(const Frame *frame, size_t column)
{
    return share_a_stem(frame, column, column - 1) || share_a_stem(frame, column, column + 1);
}

static bool are_same_labels(GHashTable *a, GHashTable *b)
{
    GHashTableIter next;
    gpointer code = NULL;
    gpointer label = NULL;
    for (g_hash_table_iter_init(&next, a); g_hash_table_iter_next(&next, &code, &label);)
        if (!text_equal(label, g_hash_table_lookup(b, code)))
            return false;
    return true;
}

/* Labelled codes are the items of a questionnaire if two neighbours are coded alike. Otherwise they
 * are categories, such as regions. */
static bool is_an_item(const Frame *frame, size_t column)
{
    const DeclaredColumn *own = table_declared(frame->table, column);
    size_t alike = 0;
    for (size_t c = column - MIN(column, 2); c <= column + 2; c++) {
        const DeclaredColumn *other = table_declared(frame->table, c);
        if (c == column || !other->value_labels)
            continue;
        alike += (own->is_ordinal && other->is_ordinal) ||
                 are_same_labels(own->value_labels, other->value_labels) ||
                 (share_a_stem(frame, column, c) &&
                  g_hash_table_size(own->value_labels) == g_hash_table_size(other->value_labels));
    }
    return alike >= 2;
}

/* A spreadsheet's dates are counts of days, if their format is lost. */
static bool holds_serial_dates(const Frame *frame, size_t column)
{
    if (!vocabulary_has(WORDS_DATE_TITLE, frame_title(frame, column)))
        return false;
    for (size_t r = 0; r < frame->rows; r++)
        if (frame->body[r]->numbers[column] >= EARLIEST_SERIAL_DATE)
            return true;
    return false;
}

/* Years of schooling, or a region's share of graduates, are measurements. */
static bool holds_levels_of_education(const Frame *frame, size_t column)
{
    if (!vocabulary_has(WORDS_EDUCATION, frame_title(frame, column)))
        return false;
    for (size_t r = 0; r < frame->rows; r++) {
        const double value = frame->body[r]->numbers[column];
        if (value > LARGEST_CODE || value > floor(value))
            return false;
    }
    return true;
}

static bool is_outer(const Frame *frame, size_t column)
{
    return column < OUTER_COLUMNS || column + OUTER_COLUMNS >= frame_width(frame);
}

/* The reasons that an analysis saved by release 0.1.0 does not assume. */
static const char *why_column_is_no_answer(const Frame *frame, size_t column)
{
    const DeclaredColumn *declared = table_declared(frame->table, column);
    if (declared->why_covariate || !is_outer(frame, column))
        return declared->why_covariate;
    if (vocabulary_has(WORDS_AGE_QUESTION, frame_title(frame, column)) ||
        holds_levels_of_education(frame, column) ||
        (declared->label && (vocabulary_has(WORDS_AGE_QUESTION, declared->label) ||
                             text_among(declared->label, "age age? sex sex? gender gender?"))))
        return "its name is usual for a covariate";
    return holds_serial_dates(frame, column) ? "holds dates" : NULL;
}

static const char *why_column_is_covariate(const Frame *frame, size_t column, bool continuous)
{
    if (!is_outer(frame, column))
        return NULL;
    const char *title = frame_title(frame, column);
    if (vocabulary_has(WORDS_DESIGN, title))
        return "its name is usual for a covariate";
    if (vocabulary_has(WORDS_ID_TITLE, title) || vocabulary_has(WORDS_SAMPLE_TITLE, title))
        return "its name is usual for an ID";
    if (vocabulary_has(WORDS_SUMMARY, title))
        return "its name is usual for a total";
    if (is_a_counter(frame, column))
        return "counts the rows";
    if (rises_as_ids(frame, column) && !is_in_a_series(frame, column))
        return "rises from row to row, like an ID";
    return continuous && holds_codes(frame, column) && !is_in_a_series(frame, column)
               ? "holds only two or three codes"
               : NULL;
}

/* Rows of covariates stand together, right under the header. */
static void guess_rows(const CellMap *map, bool continuous, Variable *variables)
{
    const Frame *frame = map->frame;
    for (size_t v = 0; v < map->series->len && cell_map_series(map, v)->frame == frame; v++) {
        const size_t row = cell_map_series(map, v)->index;
        if (row < frame->covariate_rows)
            variables[v].is_feature = false;
        else if (!format_has_sample_columns(&frame->format) &&
                 vocabulary_has(WORDS_DESIGN, names_at(map->names, v)))
            variables[v].why = "its name is usual for a covariate";
        else if (!format_has_sample_columns(&frame->format) && continuous &&
                 row_holds_codes(cell_map_series(map, v)) &&
                 !strpbrk(names_at(map->names, v), "0123456789"))
            variables[v].why = "holds only two or three codes";
        else if (row_numbers(frame->body[row]) > 0)
            break;
    }
}

/* A score is made from the answers, even where reversed items keep it from being their sum. */
static bool is_titled_as_score(const Frame *frame, size_t column)
{
    const char *title = frame_title(frame, column);
    return vocabulary_has(WORDS_SUMMARY, title) ||
           (table_declared(frame->table, column)->why_covariate && g_str_has_prefix(title, "SC"));
}

static Variable guess_column(const CellMap *map, const Series *series, bool continuous,
                             bool is_summary)
{
    const Frame *frame = map->frame;
    const size_t column = series->index;
    const DeclaredColumn *declared = series_declared(series);
    if (column == map->layout.name_column || declared->is_text)
        return (Variable){ .type = TYPE_FACTOR };
    if (declared->is_feature)
        return (Variable){ .is_feature = true };
    if (series_is_labelled(series) && !is_an_item(frame, column))
        return (Variable){ .is_feature = false };
    const char *why = is_summary ? "the sum or mean of other columns"
                                 : why_column_is_covariate(frame, column, continuous);
    return (Variable){ .is_feature = true,
                       .is_derived = is_summary || ((why || declared->why_covariate) &&
                                                    is_titled_as_score(frame, column)),
                       .why = why ? why : why_column_is_no_answer(frame, column) };
}

/* Release 0.1.0 took a sum with gaps as a feature. */
static void guess_roles(const CellMap *map, bool is_from_version_1, Variable *variables)
{
    const bool in_rows = map->layout.orientation == SAMPLES_IN_ROWS;
    const bool continuous = is_continuous(map->frame);
    g_autofree bool *is_summary =
        in_rows ? summary_columns_find(map->frame, !is_from_version_1) : NULL;
    for (size_t v = 0; v < map->series->len; v++) {
        const Series *series = cell_map_series(map, v);
        variables[v].is_feature = series->frame == map->frame;
        if (in_rows && variables[v].is_feature)
            variables[v] = guess_column(map, series, continuous, is_summary[series->index]);
    }
    if (!in_rows)
        guess_rows(map, continuous, variables);
}

static bool ask_for_role(const Frame *frame, const char *names, const char *problem,
                         const ReadOptions *options, Error *err)
{
    g_autofree char *shown = text_shorten(names, 200);
    error_set(err, ERROR_DATA, "covariates",
              "%s: '%s' %s; say which with --covariates or --as-features", frame->table->name,
              shown, problem);
    list_offer(err, "covariates", options->covariates, names);
    list_offer(err, "as-features", options->as_features, names);
    return false;
}

static bool may_hold_dates(const Frame *frame, size_t column)
{
    size_t count = 0;
    for (size_t r = 0; r < frame->rows; r++) {
        const double value = frame->body[r]->numbers[column];
        if (value < FIRST_RECENT_DATE || value > LAST_RECENT_DATE || value > floor(value))
            return false;
        count += isnan(value) ? 0 : 1;
    }
    return count >= FEWEST_DATES;
}

/* Asks about features that may be dates. In an analysis from release 0.1.0, it also asks about the
 * numbers that were features when that was saved, and would be covariates otherwise. */
static bool check_roles(const CellMap *map, const Variable *variables, const ReadOptions *options,
                        Error *err)
{
    const Frame *frame = map->frame;
    const bool continuous = options->is_from_version_1 && is_continuous(frame);
    g_autoptr(GString) dates = g_string_new(NULL);
    g_autoptr(GString) changed = g_string_new(NULL);
    for (size_t v = 0; v < map->series->len && map->layout.orientation == SAMPLES_IN_ROWS; v++) {
        const Series *series = cell_map_series(map, v);
        const size_t c = series->index;
        if (series->frame != frame || map->ignored[v] || !is_outer(frame, c))
            continue;
        if (variables[v].is_feature && variables[v].type == TYPE_NUMBER && !frame->table->package &&
            !series_declared(series)->is_feature && may_hold_dates(frame, c))
            g_string_append_printf(dates, ",%s", names_at(map->names, v));
        if (options->is_from_version_1 && variables[v].why &&
            (!variables[v].is_derived || series_declared(series)->why_covariate) &&
            !frame_is_text_column(frame, c) && !why_column_is_covariate(frame, c, continuous))
            g_string_append_printf(changed, ",%s", names_at(map->names, v));
    }
    if (dates->len > 0)
        return ask_for_role(frame, dates->str + 1,
                            "may hold dates, as a spreadsheet counts days, or measurements",
                            options, err);
    return changed->len == 0 ||
           ask_for_role(
               frame, changed->str + 1,
               "would be taken as covariates, but this analysis was saved with them as features",
               options, err);
}

static void note_labelled_features(const CellMap *map, const Variable *variables, GPtrArray *notes)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t v = 0; v < map->series->len; v++)
        if (variables[v].is_feature && !map->ignored[v] &&
            series_is_labelled(cell_map_series(map, v)))
            strings_add(names, "%s", names_at(map->names, v));
    notes_add_names(notes, names, "labelled variable",
                    "taken as feature, by the codes of the labels");
}

Variable *roles_assign(const CellMap *map, const ReadOptions *options, GPtrArray *notes, Error *err)
{
    g_autofree bool *feature = names_mask(map->names, options->as_features, "column", err);
    g_autofree bool *covariate = names_mask(map->names, options->covariates, "column", err);
    g_autofree bool *factor = names_mask(map->names, options->factors, "column", err);
    g_autofree bool *numeric = names_mask(map->names, options->numerics, "column", err);
    if (!feature || !covariate || !factor || !numeric)
        return NULL;
    g_autofree Variable *variables = NEW(Variable, map->series->len);
    guess_roles(map, options->is_from_version_1, variables);
    for (size_t v = 0; v < map->series->len; v++) {
        Variable *variable = &variables[v];
        if (factor[v] && numeric[v]) {
            fail_usage(err, "'%s' is named by both --factor and --numeric",
                       names_at(map->names, v));
            return NULL;
        }
        variable->is_trait = !variable->is_feature || variable->why;
        variable->is_feature =
            !covariate[v] && !factor[v] && (feature[v] || (variable->is_feature && !variable->why));
        if (feature[v] || covariate[v] || factor[v])
            variable->why = NULL;
        if (factor[v])
            variable->type = TYPE_FACTOR;
        else if (numeric[v] || (feature[v] && variable->is_feature))
            variable->type = TYPE_DECLARED_NUMBER;
    }
    if (!check_roles(map, variables, options, err))
        return NULL;
    note_labelled_features(map, variables, notes);
    return g_steal_pointer(&variables);
}
