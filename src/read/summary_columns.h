/* Columns that are the sum or the mean of others. */
#ifndef CORRLENS_READ_SUMMARY_COLUMNS_H
#define CORRLENS_READ_SUMMARY_COLUMNS_H

#include "read/frame.h"

/* Flags the outer columns that equal, in every row, the sum or the mean of a run of other columns.
 * With `allows_gaps`, in a table of up to 1,000 columns, that is in every row that has the column.
 * The caller frees the flags. O(columns), apart from confirming a match. */
bool *summary_columns_find(const Frame *frame, bool allows_gaps);

#endif
