#include "read/units.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/text.h"
#include "read/dialect.h"

#include <math.h>
#include <string.h>

enum { MOST_LABELS = 12 };

#define UNIT                                                                                             \
    "(%|‰|° ?[CF]?|℃|([pnumcdk]|µ|μ)?([mglLsUVJ]|mol|IU|Eq|Hz|Pa|Da|cal)|([pnum]|µ|μ)M|f[lLg]|" \
    "mmHg|h|hrs?|min|sec|d|(day|week|month|year|yr|cell)s?|bpm|pp[mb]|in|ft|lbs?|oz)"                    \
    "(\\^?[23]|²|³)?(/\\S+)?"

static bool is_unit(const char *text)
{
    static GRegex *regex;
    if (g_once_init_enter(&regex))
        g_once_init_leave(&regex,
                          g_regex_new("^(" UNIT "|\\(.+\\)|\\[.+\\])$", G_REGEX_RAW, 0, NULL));
    return g_regex_match(regex, text, 0, NULL);
}

bool units_fill_first_row(const Frame *frame)
{
    const TableRow *row = frame->body[0];
    if (frame->rows < 2 || frame->covariate_rows > 0)
        return false;
    if (text_among(row_text(row, 0), "units units: unit:") ||
        (text_among(row_text(row, 0), "unit") && row_numbers(row) == 0))
        return !text_equal(row_text(row, 0), row_text(frame->body[1], 0));
    size_t units = 0;
    for (size_t c = 0; c < frame_width(frame); c++) {
        const bool is_over_number =
            frame_is_text(frame, 0, c) && !isnan(frame->body[1]->numbers[c]);
        if (!isnan(row->numbers[c]) || (is_over_number && !is_unit(row_text(row, c))))
            return false;
        units += is_over_number;
    }
    return units > 0;
}

/* The number that a cell starts with, or NaN, and what follows it. */
static double split_cell(const char *cell, DecimalMark mark, const char **unit)
{
    size_t end = strspn(cell, "+-−0123456789.,");
    while (end > 0 && !g_ascii_isdigit(cell[end - 1]))
        end--;
    g_autofree char *number = g_strndup(cell, end);
    *unit = cell + end;
    while (g_unichar_isspace(g_utf8_get_char(*unit)))
        *unit = g_utf8_next_char(*unit);
    return dialect_number(number, mark);
}

/* The unit of every cell of the column that is not missing, or NULL. Puts their numbers in
 * `values`.
 */
static const char *common_unit(const Frame *frame, size_t column, double *values)
{
    const char *common = NULL;
    for (size_t r = 0; r < frame->rows; r++) {
        const char *text = row_text(frame->body[r], column);
        const char *unit = NULL;
        values[r] = NAN;
        if (!isnan(frame->body[r]->numbers[column]))
            return NULL;
        if (frame_spells_missing(frame, text))
            continue;
        values[r] = split_cell(text, frame->table->decimal, &unit);
        if (isnan(values[r]) || !(common ? text_equal(unit, common) : is_unit(unit)))
            return NULL;
        common = unit;
    }
    return common && !strchr("([", *common) ? common : NULL;
}

/* Whole numbers in the first column, as in "400 nm", name the rows. */
static bool are_measurements(const double *values, size_t count, size_t column, const char *unit)
{
    g_autofree double *present = NEW(double, count);
    size_t n = 0;
    bool fractions = false;
    for (size_t r = 0; r < count; r++) {
        fractions |= values[r] > floor(values[r]);
        if (!isnan(values[r]))
            present[n++] = values[r];
    }
    const size_t distinct = vector_few_distinct(present, n, MOST_LABELS);
    if (fractions && 2 * distinct > n)
        return true;
    return (column > 0 || fractions) && (distinct > MOST_LABELS || text_equal(unit, "%"));
}

void units_take_off(Frame *frame, GPtrArray *notes)
{
    g_autofree double *values = NEW(double, frame->rows);
    g_autoptr(GPtrArray) columns = strings_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *unit = common_unit(frame, c, values);
        if (!unit || !are_measurements(values, frame->rows, c, unit))
            continue;
        for (size_t r = 0; r < frame->rows; r++)
            frame->body[r]->numbers[c] = values[r];
        g_autofree char *clean = text_clean(unit);
        strings_add(columns, "%s (%s)", frame_title(frame, c), clean);
    }
    notes_add_names(notes, columns, "column", "read without the unit in each cell");
}
