#include "read/roles.h"

#include "read/summary_columns.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

enum { OUTER_COLUMNS = 128, FEWEST_TO_JUDGE = 20, MOST_CODES = 3, LARGEST_CODE = 9 };
enum { FEWEST_NUMBERED = 10, FEWEST_IN_A_ROW = 6 };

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
        const Contents contents = frame_contents(frame, c);
        numeric += contents.numbers > contents.texts;
        fractional += contents.fractions > 0 && !holds_codes(frame, c);
    }
    return fractional > 1 && 5 * fractional >= numeric;
}

/* "v1" beside "v2" is one of a series of like measurements, whatever values it takes. */
static bool is_in_a_series(const Frame *frame, size_t column)
{
    const char *title = frame_title(frame, column);
    const size_t stem = strcspn(title, "0123456789");
    for (size_t other = column - (column > 0);
         title[stem] && other <= column + 1 && other < frame_width(frame); other++)
        if (other != column && strncmp(frame_title(frame, other), title, stem) == 0 &&
            g_ascii_isdigit(frame_title(frame, other)[stem]))
            return true;
    return false;
}

static const char *why_column_is_covariate(const Frame *frame, size_t column, bool continuous)
{
    if (column >= OUTER_COLUMNS && column + OUTER_COLUMNS < frame_width(frame))
        return NULL;
    const char *title = frame_title(frame, column);
    if (vocabulary_has(WORDS_DESIGN, title))
        return "named as covariates are";
    if (vocabulary_has(WORDS_ID_TITLE, title) || vocabulary_has(WORDS_SAMPLE_TITLE, title))
        return "named as IDs are";
    if (vocabulary_has(WORDS_SUMMARY, title))
        return "named as totals are";
    if (is_a_counter(frame, column))
        return "counts the rows";
    if (rises_as_ids(frame, column) && !is_in_a_series(frame, column))
        return "rises as IDs do";
    return continuous && holds_codes(frame, column) && !is_in_a_series(frame, column)
               ? "holds only two or three codes"
               : NULL;
}

/* Rows of covariates stand together, right under the header. */
static void guess_rows(const Plan *plan, bool continuous, Variable *variables)
{
    const Frame *frame = plan->frame;
    for (size_t v = 0; v < plan->series->len && plan_series(plan, v)->frame == frame; v++) {
        const size_t row = plan_series(plan, v)->index;
        if (row < frame->label_rows)
            variables[v].is_feature = false;
        else if (!frame->format.evidence && vocabulary_has(WORDS_DESIGN, names_at(plan->names, v)))
            variables[v].why = "named as covariates are";
        else if (!frame->format.evidence && continuous && row_holds_codes(plan_series(plan, v)) &&
                 !strpbrk(names_at(plan->names, v), "0123456789"))
            variables[v].why = "holds only two or three codes";
        else if (row_numbers(frame->body[row]) > 0)
            break;
    }
}

static void guess_roles(const Plan *plan, Variable *variables)
{
    const bool in_rows = plan->layout.orientation == SAMPLES_IN_ROWS;
    const bool continuous = is_continuous(plan->frame);
    g_autofree bool *is_summary = in_rows ? summary_columns_find(plan->frame) : NULL;
    for (size_t v = 0; v < plan->series->len; v++) {
        const Series *series = plan_series(plan, v);
        variables[v].is_feature = series->frame == plan->frame;
        if (!in_rows || !variables[v].is_feature)
            continue;
        variables[v].is_derived = is_summary[series->index];
        variables[v].why = variables[v].is_derived
                               ? "the sum or mean of other columns"
                               : why_column_is_covariate(plan->frame, series->index, continuous);
    }
    if (!in_rows)
        guess_rows(plan, continuous, variables);
}

Variable *roles_assign(const Plan *plan, const ReadOptions *options, Error *err)
{
    g_autofree bool *feature = names_mask(plan->names, options->as_features, "column", err);
    g_autofree bool *covariate = names_mask(plan->names, options->covariates, "column", err);
    g_autofree bool *factor = names_mask(plan->names, options->factors, "column", err);
    g_autofree bool *numeric = names_mask(plan->names, options->numerics, "column", err);
    if (!feature || !covariate || !factor || !numeric)
        return NULL;
    g_autofree Variable *variables = NEW(Variable, plan->series->len);
    guess_roles(plan, variables);
    for (size_t v = 0; v < plan->series->len; v++) {
        Variable *variable = &variables[v];
        if (factor[v] && numeric[v]) {
            fail_usage(err, "'%s' is named by both --factor and --numeric",
                       names_at(plan->names, v));
            return NULL;
        }
        variable->is_feature =
            !covariate[v] && !factor[v] && (feature[v] || (variable->is_feature && !variable->why));
        if (feature[v] || covariate[v] || factor[v])
            variable->why = NULL;
        if (factor[v])
            variable->type = TYPE_FACTOR;
        else if (numeric[v] || (feature[v] && variable->is_feature))
            variable->type = TYPE_DECLARED_NUMBER;
    }
    return g_steal_pointer(&variables);
}
