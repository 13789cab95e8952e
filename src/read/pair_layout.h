/* Where a table of known edges keeps its names: in two columns, or along the sides of a matrix. */
#ifndef CORRLENS_READ_PAIR_LAYOUT_H
#define CORRLENS_READ_PAIR_LAYOUT_H

#include "base/names.h"
#include "read/table.h"

typedef struct {
    const TableRow *header; /* NULL if there is none */
    size_t shift;           /* 1 if the header has no cell above the row names, as R writes it */
    size_t first;           /* the first row below it */
    bool is_matrix;
    bool has_row_names; /* of a matrix */
    size_t ends[2];     /* the columns of a list's names */
    size_t flag;        /* the column in which 0 means no edge, or NOT_FOUND */
} PairLayout;

/* Fails, asking for "reference", if the table has no such columns; and without asking if it has
 * more than two. */
bool pair_layout_find(const Table *table, const Names *names, PairLayout *out, Error *err);

/* A column's heading; "" if it has none. */
const char *pair_layout_heading(const PairLayout *layout, size_t column);

/* A cell as a weight: TRUE and yes are 1, FALSE and no are 0. NaN if it is none. */
double pair_cell_weight(const TableRow *row, size_t column);

/* A feature's name may start with # too. */
static inline bool pair_row_is_comment(const TableRow *row, const Names *names)
{
    return row_text(row, 0)[0] == '#' && names_find(names, row_text(row, 0)) == NOT_FOUND;
}

#endif
