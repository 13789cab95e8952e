/* How a file writes its cells: the separator, the decimal mark, dates and missing values. */
#ifndef CORRLENS_READ_DIALECT_H
#define CORRLENS_READ_DIALECT_H

#include "base/error.h"
#include "base/text.h"

/* 1,234 and 1.234 are read as thousands only in the grouped forms, which the user must name. */
typedef enum {
    DECIMAL_AUTO,
    DECIMAL_POINT,
    DECIMAL_POINT_GROUPED,
    DECIMAL_COMMA,
    DECIMAL_COMMA_GROUPED
} DecimalMark;

static inline bool dialect_has_decimal_comma(DecimalMark mark)
{
    return mark == DECIMAL_COMMA || mark == DECIMAL_COMMA_GROUPED;
}

static inline char dialect_mark_character(DecimalMark mark)
{
    return dialect_has_decimal_comma(mark) ? ',' : '.';
}

/* Whether the start of a file has lines enough for dialect_separator. */
bool dialect_has_sample(const char *text);

/* The tab, semicolon, comma or space that splits the first lines of `text` most evenly. */
char dialect_separator(const char *text);

/* The separator that a user means by a character or a word such as "tab"; '\0' if none. */
char dialect_separator_named(const char *name);

/* "tabs", "commas", ... */
const char *dialect_separator_name(char separator);

/* The mark that some cells, each ended by a NUL, write decimals with; DECIMAL_AUTO if they do
 * not show it. Fails, asking for "decimal", where a point may just as well group thousands. */
bool dialect_decimal_mark(const char *cells, size_t bytes, char separator, DecimalMark *mark,
                          Error *err);

/* The cell's value, or NaN if it is not a finite number. */
double dialect_number(const char *cell, DecimalMark mark);

bool dialect_is_missing(const char *cell);

/* Whether a cell says that the value was below a limit of detection, as "<LOD" and "<0.05" do. "ND"
 * does not, since it also stands for "not done". */
bool dialect_is_below_limit(const char *cell);

/* Whether a cell that is not a number stands for one, as "1,234", "<0.1", "0.4-" and "n.d." do. */
bool dialect_is_near_number(const char *cell);

/* Whether a cell starts with a date in figures, in any order of day, month and year. */
bool dialect_is_date(const char *cell);

/* "2021-01-03" or "2021-01-03 09:30:00" for the days since 1970; "" if that is out of range. */
Numeral dialect_date(double days);

#endif
