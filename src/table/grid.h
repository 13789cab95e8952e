/* A small table as aligned lines, for people to read. */
#ifndef CORRLENS_TABLE_GRID_H
#define CORRLENS_TABLE_GRID_H

#include "base/text.h"

enum { MOST_GRID_COLUMNS = 10 };

typedef struct {
    const char *heading; /* NULL leaves the column out */
    bool is_text;        /* so it stands at the left, and may be shortened */
    int rank;            /* when room is short the highest is dropped first; 0 always stays */
} GridColumn;

/* `cells` holds strings, row by row. Gives the headings and then each row, all of one width that is
 * at most `room` if it can be. A column of empty cells is left out. */
GPtrArray *grid_lines(const GridColumn *columns, size_t count, const GPtrArray *cells, int room);

#endif
