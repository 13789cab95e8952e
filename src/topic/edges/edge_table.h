/* The table of edges. */
#ifndef CORRLENS_TOPIC_EDGES_EDGE_TABLE_H
#define CORRLENS_TOPIC_EDGES_EDGE_TABLE_H

#include "analysis/listing.h"

/* Writes all that the listing's view asks for, however few rows the listing itself has, to `path`
 * (NULL: standard output) as a table, a matrix or a graph. Unsorted, all edges stream in pair
 * order, in memory proportional to the number of features; many sorted ones come in batches. A
 * graph of them all has only those that are kept, if the threshold keeps a set. */
bool edge_table_write_all(Listing *listing, const char *path, Progress *progress, Error *err);

/* Writes a listing's rows, in its order. */
bool edge_table_write_listing(const Listing *listing, const char *path, Progress *progress,
                              Error *err);

/* A reference to a correction that is exact for all of those rows. */
Correction *edge_table_correction(const Listing *listing, Progress *progress, Error *err);

#endif
