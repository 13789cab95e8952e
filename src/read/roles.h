/* Which variables are features, and of what type: as the user says, or else as they look. */
#ifndef CORRLENS_READ_ROLES_H
#define CORRLENS_READ_ROLES_H

#include "read/cell_map.h"

/* A Variable for each of the map's names, before its values are read; the caller frees the array.
 * Numbers in the main table are features, except those that the format declares otherwise, those
 * named as covariates, dates or IDs are, those that number the rows or sum up other columns, and
 * codes among measurements. Those get their `why`. Says in `notes` which labelled ones are
 * features. */
Variable *roles_assign(const CellMap *map, const ReadOptions *options, GPtrArray *notes,
                       Error *err);

#endif
