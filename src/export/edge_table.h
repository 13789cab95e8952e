/* The table of edges. */
#ifndef CORRLENS_EXPORT_EDGE_TABLE_H
#define CORRLENS_EXPORT_EDGE_TABLE_H

#include "analysis/listing.h"

/* Writes what --show asks for to `path` (NULL: standard output). Unsorted, all edges stream in pair
 * order, in memory proportional to the number of features. */
bool edge_table_write(Analysis *analysis, const char *path, Progress *progress, Error *err);

/* Writes a listing's rows, in its order. */
bool edge_table_write_listing(const Listing *listing, const char *path, Progress *progress,
                              Error *err);

#endif
