/* Whether an edge is kept, and whether it should be; for pictures, which ask about pairs that lie
 * all over the grid of tiles. */
#ifndef CORRLENS_TOPIC_EDGE_STATUS_H
#define CORRLENS_TOPIC_EDGE_STATUS_H

#include "analysis/results.h"

/* Where edges are known, a kept one is true or false. */
typedef enum {
    STATUS_DROPPED,
    STATUS_KEPT,
    STATUS_TRUE,
    STATUS_FALSE,
    STATUS_MISSED,
    STATUS_COUNT
} EdgeStatus;

extern const char *const edge_status_names[STATUS_COUNT];

bool edge_status_keeps(const Analysis *analysis, const Edge *edge);
EdgeStatus edge_status_of_pair(const Analysis *analysis, size_t a, size_t b, bool is_kept);
EdgeStatus edge_status_of(const Analysis *analysis, const Edge *edge);

/* An edge at the cost of one pair, with `tile` as a workspace. It may differ from the grid's by
 * rounding, but is kept if and only if that is. */
Edge edge_status_edge(const Analysis *analysis, Tile *tile, size_t a, size_t b);

#endif
