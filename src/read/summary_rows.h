/* Rows that sum up the others, such as totals, means and standard deviations. */
#ifndef CORRLENS_READ_SUMMARY_ROWS_H
#define CORRLENS_READ_SUMMARY_ROWS_H

#include "read/table.h"

/* How many of the last rows do. One of them must be a total or a mean, by name or by value. */
size_t summary_rows_at_end(const TableRow *const *rows, size_t count);

/* Whether the first row is a total or a mean. */
bool summary_row_is_first(const TableRow *const *rows, size_t count);

#endif
