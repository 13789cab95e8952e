/* A delimited file as rows of cells, with no meaning given to any of them yet. */
#ifndef CORRLENS_DATA_TABLE_H
#define CORRLENS_DATA_TABLE_H

#include "base/progress.h"

enum { TABLE_HEAD_ROWS = 128, TABLE_MOST_COLUMNS = 1000000 };

/* A number costs 8 bytes: its spelling is kept only where it may be a name, which is in the first
 * rows and the first two columns. */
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
    bool decimal_comma;
    size_t count;
    TableRow *rows; /* without the empty ones */
    GPtrArray *storage;
} Table;

/* Reads `path` in one pass, converting numbers on all threads. `keep_spelling` keeps the text of
 * every cell, for a table whose IDs may be anywhere. */
Table *table_read(const char *path, bool keep_spelling, Progress *progress, Error *err);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* The cell's spelling; "" if it was empty or not kept. */
static inline const char *row_text(const TableRow *row, size_t column)
{
    return column < row->spelled && row->texts[column] ? row->texts[column] : "";
}

bool row_is_blank(const TableRow *row, size_t column);

#endif
