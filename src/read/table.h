/* A delimited file as rows of cells, with no meaning given to any of them yet. */
#ifndef CORRLENS_READ_TABLE_H
#define CORRLENS_READ_TABLE_H

#include "base/progress.h"
#include "read/read_options.h"

enum { TABLE_HEAD_ROWS = 128 };

/* A number costs 8 bytes: its spelling is kept only where it may be a name, which is in the first
 * rows and the first two columns, or where the number would lose digits. */
typedef struct {
    size_t line;     /* in the file, from 1 */
    size_t width;    /* cells */
    double *numbers; /* NaN where a cell is not a number */
    size_t spelled;  /* length of `texts` */
    char **texts;    /* NULL where the spelling was not kept */
} TableRow;

typedef struct {
    char *name; /* for messages */
    char separator;
    DecimalMark decimal;
    const char *encoding; /* NULL for ASCII */
    size_t count;
    TableRow *rows; /* without the empty ones */
    GPtrArray *storage;
} Table;

/* What is left at 0 is found from the file. */
typedef struct {
    const char *path;
    const char *encoding;
    char separator;
    DecimalMark decimal;
    bool keep_spelling; /* of every cell, for a table whose IDs may be anywhere */
} TableOptions;

/* Reads a file in one pass, converting numbers on all threads. Refuses one past the limits. */
Table *table_read(const TableOptions *options, Progress *progress, Error *err);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* The cell's spelling; "" if it was empty or not kept. */
static inline const char *row_text(const TableRow *row, size_t column)
{
    return column < row->spelled && row->texts[column] ? row->texts[column] : "";
}

/* A row made from `width` texts, of which NULL is blank. The table owns it, but does not list it.
 */
TableRow *table_make_row(Table *table, size_t line, char *const *cells, size_t width);

bool row_is_blank(const TableRow *row, size_t column);
size_t row_filled(const TableRow *row);     /* cells that are not blank */
size_t row_numbers(const TableRow *row);    /* cells that are numbers */
size_t row_used_width(const TableRow *row); /* without the blank cells at the end */

#endif
