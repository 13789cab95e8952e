/* Each feature's few strongest edges: a sparse graph that stands in for the whole network. */
#ifndef CORRLENS_MODULE_NEIGHBOURS_H
#define CORRLENS_MODULE_NEIGHBOURS_H

#include "edge/sweep.h"

/* An edge of an undirected graph. */
typedef struct {
    uint32_t from, to;
    double weight;
} Arc;

/* An Arc from each feature to the ⌈log2 features⌉ others that it has the strongest edges with, so a
 * pair may be there twice. An edge's strength is the size of its estimate, or if `is_signed` the
 * estimate itself; where groups are compared, it is the mean of their own edges' strengths. Only
 * positive strengths count, and ties go to the earlier feature. It takes one sweep, and fails only
 * when cancelled. */
GArray *neighbours_find(const EdgeSource *source, bool is_signed, Progress *progress, Error *err);

#endif
