/* Sums of edges over rectangles of the clustered matrix. */
#ifndef CORRLENS_TOPIC_NETWORK_BINS_H
#define CORRLENS_TOPIC_NETWORK_BINS_H

#include "analysis/results.h"
#include "edge/cross_ordering.h"

enum { MOST_BINS_ACROSS = 800 };

/* One number for the rows and one for the columns: a position, a cell or a size. */
typedef struct {
    size_t row, column;
} Square;

/* The rows are the family's from set and the columns its to set, each in an order of its own. For
 * all pairs the two orders are one object. */
typedef struct {
    Ordering *rows, *columns;
    Square size;
} MatrixAxes;

/* Sums over the defined edges of a rectangle. */
typedef struct {
    double estimate, part[MOST_GROUPS];
    float peak; /* the largest size of an estimate */
    uint32_t count;
    uint32_t from, to; /* the edge that has it */
} EdgeSum;

/* Shared by reference; g_atomic_rc_box_release lets go of it. */
typedef struct {
    Square start; /* its first positions */
    Square width; /* features to a bin */
    Square count;
    EdgeSum sums[];
} Bins;

size_t bins_width(size_t features);

/* Over the whole matrix: of all edges, or of the kept ones. It takes at most one pass. */
Bins *bins_of_all(const Analysis *analysis, const MatrixAxes *axes, bool only_kept,
                  Progress *progress, Error *err);

/* Both at once, for a window and with a feature to a bin. It works pair by pair. */
bool bins_of_window(const Analysis *analysis, const MatrixAxes *axes, Block window, Bins **all,
                    Bins **kept, Progress *progress, Error *err);

/* Over a block of positions that starts and ends between bins. An edge counts twice if both its
 * features are rows as well as columns. */
EdgeSum bins_sum(const Bins *bins, Block block);

#endif
