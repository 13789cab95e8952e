/* Joining a sample sheet to a table, by ID and never by position. */
#ifndef CORRLENS_READ_JOIN_H
#define CORRLENS_READ_JOIN_H

#include "read/frame.h"

typedef struct {
    size_t column;           /* of the sheet */
    Orientation orientation; /* of the table */
} SheetKey;

/* Finds the sheet's column that holds most of the table's sample names, and if `key` leaves the
 * orientation open, the side of the table that has them. `id` may name the column. Fails, asking
 * for "id", if two columns serve equally and would join differently. */
bool join_find_key(const Frame *frame, size_t name_column, const Frame *sheet, const char *id,
                   SheetKey *key, Error *err);

/* The keys as `ids` spell them, if no key is an ID but the IDs are the keys with one suffix, and
 * perhaps one folder: "S01" becomes "S01_Aligned.out". Otherwise NULL. */
Names *join_complete_keys(const Names *keys, const Names *ids);

/* For each of `ids` its row in the sheet, or NOT_FOUND; the caller frees the array. Fails if one
 * has two rows. Lists in `notes` the rows that have no sample. */
size_t *join_rows(const Frame *sheet, size_t key_column, const Names *ids, GPtrArray *notes,
                  Error *err);

#endif
