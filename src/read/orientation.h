/* What a table itself shows of which way it lies. */
#ifndef CORRLENS_READ_ORIENTATION_H
#define CORRLENS_READ_ORIENTATION_H

#include "read/frame.h"

/* The names along a table's two sides. */
typedef struct {
    const Frame *frame;
    size_t name_column;     /* or NOT_FOUND */
    const Names *row_names; /* empty if there are none */
    const char *mentioned;  /* as in ReadOptions */
} TableSides;

/* Sure evidence decides. Failing that, a hint confirms the usual layout, with samples in rows; to
 * turn a table takes two; and hints that disagree decide nothing. Returns SAMPLES_AUTO if it is
 * left open, and otherwise sets `evidence` to a clause that can follow "because". */
Orientation orientation_find(const TableSides *sides, const char **evidence);

#endif
