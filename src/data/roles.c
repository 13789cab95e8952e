#include "data/roles.h"

#include "data/vocabulary.h"

#include <math.h>
#include <string.h>

enum { OUTER_COLUMNS = 128, FEWEST_TO_JUDGE = 20, MOST_CODES = 3, LARGEST_CODE = 9 };

/* Whether the column takes two or three small, round values, as 0/1 or 0/0.5/1. */
static bool holds_codes(const Frame *frame, size_t column)
{
    double codes[MOST_CODES];
    size_t count = 0;
    size_t present = 0;
    for (size_t r = 0; r < frame->rows; r++) {
        const double value = frame->body[r]->numbers[column];
        if (isnan(value))
            continue;
        present++;
        size_t k = 0;
        while (k < count && codes[k] != value)
            k++;
        if (k == MOST_CODES || fabs(value) > LARGEST_CODE || 2 * value != floor(2 * value))
            return false;
        codes[k] = value;
        count = MAX(count, k + 1);
    }
    return count > 1 && present >= FEWEST_TO_JUDGE;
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
    if (frame->rows >= FEWEST_TO_JUDGE && frame_counts_rows(frame, column))
        return "counts the rows";
    return continuous && holds_codes(frame, column) && !is_in_a_series(frame, column)
               ? "holds only two or three codes"
               : NULL;
}

/* Rows of covariates stand together, right under the header. */
static void guess_rows(const Plan *plan, Variable *variables)
{
    const Frame *frame = plan->frame;
    for (size_t v = 0; v < plan->series->len && plan_series(plan, v)->frame == frame; v++) {
        const size_t row = plan_series(plan, v)->index;
        if (row < frame->label_rows)
            variables[v].is_feature = false;
        else if (!frame->format.evidence && vocabulary_has(WORDS_DESIGN, names_at(plan->names, v)))
            variables[v].why = "named as covariates are";
        else if (row_numbers(frame->body[row]) > 0)
            break;
    }
}

static void guess_roles(const Plan *plan, Variable *variables)
{
    const bool in_rows = plan->layout.orientation == SAMPLES_IN_ROWS;
    const bool continuous = in_rows && is_continuous(plan->frame);
    for (size_t v = 0; v < plan->series->len; v++) {
        const Series *series = plan_series(plan, v);
        variables[v].is_feature = series->frame == plan->frame;
        if (in_rows && variables[v].is_feature)
            variables[v].why = why_column_is_covariate(plan->frame, series->index, continuous);
    }
    if (!in_rows)
        guess_rows(plan, variables);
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
