/* What surrounds the data in a table: titles and comments above, footnotes below. */
#ifndef CORRLENS_READ_MARGINS_H
#define CORRLENS_READ_MARGINS_H

#include "read/table.h"

/* The row of the header. */
size_t margins_header(const Table *table);

/* Whether a row under the header is a comment, or one of the tallies that read counters add. */
bool margins_is_aside(const TableRow *row, const TableRow *header);

/* Whether the last row is a footnote. */
bool margins_is_footnote(const TableRow *row, const TableRow *first_row);

/* Whether two of the row's cells are spelled alike. */
bool margins_repeats_a_cell(const TableRow *row);

/* Whether the row that would be the header holds data instead. */
bool margins_header_is_data(const TableRow *header, bool is_short);

#endif
