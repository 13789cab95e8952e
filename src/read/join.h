/* Joining a sample sheet to a table, by ID and never by position. */
#ifndef CORRLENS_READ_JOIN_H
#define CORRLENS_READ_JOIN_H

#include "read/layout.h"

/* Sets the layout's key to the sheet's column that holds most of the table's sample names, and its
 * orientation, if that is still open, to the side that has them. `id` may name the key. Fails,
 * asking for "id", if two columns serve equally and would join differently. */
bool join_find_key(const Frame *frame, const Frame *sheet, const char *id, Layout *layout,
                   Error *err);

/* For each of `ids` its row in the sheet, or NOT_FOUND; the caller frees the array. Fails if one
 * has two rows. Lists in `notes` the rows that have no sample. */
size_t *join_rows(const Frame *sheet, size_t key_column, const Names *ids, GPtrArray *notes,
                  Error *err);

#endif
