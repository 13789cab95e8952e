/* Sums of edges over squares of the clustered matrix. */
#ifndef CORRLENS_TOPIC_NETWORK_BINS_H
#define CORRLENS_TOPIC_NETWORK_BINS_H

#include "analysis/results.h"
#include "edge/ordering.h"

enum { MOST_BINS_ACROSS = 800 };

/* Sums over the defined edges of a square. */
typedef struct {
    double estimate, part[MOST_GROUPS];
    float peak; /* the largest size of an estimate */
    uint32_t count;
    uint32_t from, to; /* the edge that has it */
} EdgeSum;

/* Shared by reference; g_atomic_rc_box_release lets go of it. */
typedef struct {
    size_t row, column; /* the positions at which it starts */
    size_t width;       /* features to a bin */
    size_t side;
    EdgeSum sums[];
} Bins;

size_t bins_width(size_t features);

/* Over the whole matrix: of all edges, or of the kept ones. It takes at most one pass. */
Bins *bins_of_all(const Analysis *analysis, const Ordering *ordering, bool only_kept,
                  Progress *progress, Error *err);

/* Both at once, for a square window and with a feature to a bin. It works pair by pair. */
bool bins_of_window(const Analysis *analysis, const Ordering *ordering, Block window, Bins **all,
                    Bins **kept, Progress *progress, Error *err);

/* Over a block of positions that starts and ends between bins. An edge counts on both sides of the
 * diagonal. */
EdgeSum bins_sum(const Bins *bins, Block block);

#endif
