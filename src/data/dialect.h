/* How a file writes its cells: the separator, the decimal mark and missing values. */
#ifndef CORRLENS_DATA_DIALECT_H
#define CORRLENS_DATA_DIALECT_H

#include <stdbool.h>
#include <stddef.h>

/* The tab, semicolon, comma or space that splits the first lines of `text` most evenly. */
char dialect_separator(const char *text, size_t length);

/* Whether `count` cells, each ended by a NUL, write decimals with a comma. "1,234" alone is no
 * evidence, except between semicolons. */
bool dialect_has_decimal_comma(const char *cells, size_t count, char separator);

/* The cell's value, or NaN if it is not a finite number. */
double dialect_number(const char *cell, bool decimal_comma);

bool dialect_is_missing(const char *cell);

/* Whether a cell that is not a number was meant as one, as "1,234.5", "<0.1" and "12%" are. */
bool dialect_is_near_number(const char *cell);

#endif
