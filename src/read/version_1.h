/* A saved analysis of version 1 does not record how release 0.1.0 read its file. Where that reading
 * may have differed, the user is asked, so that the analysis never changes unseen. */
#ifndef CORRLENS_READ_VERSION_1_H
#define CORRLENS_READ_VERSION_1_H

#include "read/cell_map.h"

/* Fails with a question about the layout, if the options come from such an analysis and leave it
 * open. The roles of the columns are checked in roles.c. */
bool version_1_check(const CellMap *map, const ReadOptions *options, Error *err);

#endif
