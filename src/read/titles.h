/* The titles of a table's columns, where they are not simply one of its rows. */
#ifndef CORRLENS_READ_TITLES_H
#define CORRLENS_READ_TITLES_H

#include "read/table.h"

typedef struct {
    const TableRow *header; /* the table owns it */
    size_t first_row;       /* of the data */
} Titles;

/* Takes NumPy's "# " off a header, joins the levels of one from pandas, and names the columns of a
 * bare matrix V1, V2, ... Says in `notes` what it made up or skipped. */
Titles titles_find(Table *table, GPtrArray *notes);

#endif
