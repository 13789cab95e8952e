/* The estimates as a table, with a row for each feature of the family's "from" set and a column for
 * each of its "to" set. Under --show kept the other edges are 0, and --filter chooses the rows. The
 * diagonal is 1 for one group's correlations, and else NA. */
#ifndef CORRLENS_TOPIC_EDGES_EDGE_MATRIX_H
#define CORRLENS_TOPIC_EDGES_EDGE_MATRIX_H

#include "analysis/listing.h"
#include "edge/ordering.h"

/* `rows` and `columns` are both NULL for the order of the features, which takes memory only in
 * proportion to their number. Another order takes up to 128 MB, and a pass over the network each
 * time that is filled. A NULL path is standard output. */
bool edge_matrix_write(const Listing *listing, const Ordering *rows, const Ordering *columns,
                       const char *path, Progress *progress, Error *err);

#endif
