/* How a file writes its cells: the separator, the decimal mark and missing values. */
#ifndef CORRLENS_READ_DIALECT_H
#define CORRLENS_READ_DIALECT_H

#include "base/error.h"
#include "read/read_options.h"

/* Whether the start of a file has lines enough for dialect_separator. */
bool dialect_has_sample(const char *text);

/* The tab, semicolon, comma or space that splits the first lines of `text` most evenly. */
char dialect_separator(const char *text);

/* The separator that a user means by a character or a word such as "tab"; '\0' if none. */
char dialect_separator_named(const char *name);

/* "tabs", "commas", ... */
const char *dialect_separator_name(char separator);

/* The mark that `count` cells, each ended by a NUL, write decimals with; DECIMAL_AUTO if they do
 * not show it. Fails, asking for "decimal", where a point may just as well group thousands. */
bool dialect_decimal_mark(const char *cells, size_t count, char separator, DecimalMark *mark,
                          Error *err);

/* The cell's value, or NaN if it is not a finite number. */
double dialect_number(const char *cell, DecimalMark mark);

bool dialect_is_missing(const char *cell);

/* Whether a cell that is not a number stands for one, as "1,234.5", "<0.1", "12%" and "n.d." do. */
bool dialect_is_near_number(const char *cell);

#endif
