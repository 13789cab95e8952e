/* Rows among or under the data that may be no data: subtotals, and what a blank line sets apart. */
#ifndef CORRLENS_READ_STRAY_ROWS_H
#define CORRLENS_READ_STRAY_ROWS_H

#include "read/frame.h"

/* Fails if there are any, asking for "skip" with their lines, or "none". */
bool stray_rows_check(const Frame *frame, Error *err);

#endif
