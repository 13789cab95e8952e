/* Orders for the rows and the columns of a family that is not all pairs. */
#ifndef CORRLENS_EDGE_CROSS_ORDERING_H
#define CORRLENS_EDGE_CROSS_ORDERING_H

#include "edge/ordering.h"

#define NO_POSITION UINT32_MAX

/* `rows` orders the from set and `columns` the to set; a feature outside one has NO_POSITION there.
 *
 * The smaller set is clustered by average linkage on the cosine between its features' edges, to at
 * most 256 evenly spaced features of the larger. Each feature of the larger set is placed by its
 * largest edge: in the order of that edge's other end, and then from positive to negative. No edge
 * within a set is needed, so it takes one sweep of the family. */
bool cross_ordering_new(const EdgeSource *source, Ordering **rows, Ordering **columns,
                        Progress *progress, Error *err);

#endif
