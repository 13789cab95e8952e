/* The lines of a large file, formatted on all threads and written in order. */
#ifndef CORRLENS_TABLE_LINES_H
#define CORRLENS_TABLE_LINES_H

#include "table/output.h"
#include "table/record.h"

/* A writer puts this first in a struct of its own, to which `format` casts it back. */
typedef struct Lines {
    Output *output;
    char separator;
    Progress *progress;
} Lines;

/* Appends the lines of one item: none, one or many. Any thread may call it. */
typedef void LinesFormat(const Lines *lines, size_t item, const Record *record);

/* Writes `count` items of about `fields` fields each, and advances the progress by one for each. */
bool lines_write(const Lines *lines, LinesFormat *format, size_t count, size_t fields, Error *err);

#endif
