/* Finding the titles of the columns, among whatever else stands at the top of a table. */
#ifndef CORRLENS_READ_HEADER_H
#define CORRLENS_READ_HEADER_H

#include "read/table.h"

typedef struct {
    const TableRow *titles; /* the table owns it */
    size_t first_row;       /* of the data */
} Header;

/* Skips titles and comments, takes NumPy's "# " off the header, joins the levels of one from
 * pandas, and names the columns of a table with no header V1, V2, ... Says in `notes` what it made
 * up or skipped. Fails, asking for "header", where the first row could as well be data, and
 * if `may_ask`, where the row above may be a part of it. */
bool header_find(Table *table, bool may_ask, Header *header, GPtrArray *notes, Error *err);

/* The header that is the table's first rows, up to `last_line`. Several are joined, as in ctrl_1.
 */
Header header_through(Table *table, size_t last_line);

/* V1, V2, ... for a table that has none. */
Header header_made_up(Table *table);

/* Whether a row starts as comments do, with # or !, or is a caption that ends in a colon. */
bool row_is_comment(const TableRow *row);

/* Offers each of the first lines as an answer for "header", and "none". */
void header_offer_lines(const Table *table, Error *err);

#endif
