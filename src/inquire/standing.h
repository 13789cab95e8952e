/* Whether an edge is kept, and whether it should be; for pictures, which ask about pairs that lie
 * all over the grid of tiles. */
#ifndef CORRLENS_INQUIRE_STANDING_H
#define CORRLENS_INQUIRE_STANDING_H

#include "analysis/analysis.h"

/* Where edges are known, a kept one is true or false. */
typedef enum {
    STANDING_DROPPED,
    STANDING_KEPT,
    STANDING_TRUE,
    STANDING_FALSE,
    STANDING_MISSED,
    STANDING_COUNT
} Standing;

extern const char *const standing_names[STANDING_COUNT];

bool standing_keeps(const Analysis *analysis, const Edge *edge);
Standing standing_of_pair(const Analysis *analysis, size_t a, size_t b, bool is_kept);
Standing standing_of(const Analysis *analysis, const Edge *edge);

/* An edge at the cost of one pair, with `tile` as a workspace. It may differ from the grid's by
 * rounding, but is kept if and only if that is. */
Edge standing_edge(const Analysis *analysis, Tile *tile, size_t a, size_t b);

/* Whether all the kept edges are among those that the network holds. */
bool standing_all_held(const Analysis *analysis);

#endif
