/* The clustered matrix of edges, seen through a window. Rows and columns are positions in the
 * clustered orders. A window is square as far as the matrix allows, and its span is its longer
 * side. A picture cuts it into a `grid` of cells. */
#ifndef CORRLENS_TOPIC_NETWORK_CLUSTERED_MATRIX_H
#define CORRLENS_TOPIC_NETWORK_CLUSTERED_MATRIX_H

#include "topic/inquiry.h"
#include "topic/network/bins.h"

/* A window of up to this many features has each edge apart, however many features there are. */
enum { WIDEST_CLOSE_UP = 256 };

/* The most rows or columns that a file names, each with its own edges. */
enum { MOST_NAMED = 60 };

typedef struct {
    Answer inquiry;
    MatrixShows shows; /* what --matrix asks for, or the edges where that cannot apply */
    MatrixAxes axes;
    /* How many features of the longer side have a kept edge and come first, the others being in no
     * telling order; NOT_FOUND if all are placed by their edges. */
    size_t placed;
    Block window;           /* the query's or --zoom's, moved if need be to hold the query's edge */
    Bins *all[2], *kept[2]; /* of the whole matrix, and of a close-up; NULL until needed */
} ClusteredMatrix;

extern const InquiryKind clustered_matrix_inquiry;

/* Whether the rows and the columns are the same features, in one order. */
static inline bool clustered_matrix_is_symmetric(const ClusteredMatrix *matrix)
{
    return matrix->axes.rows == matrix->axes.columns;
}

static inline size_t window_span(Block window)
{
    return MAX(window.rows, window.columns);
}

/* The span of a window that holds everything. */
static inline size_t clustered_matrix_span(const ClusteredMatrix *matrix)
{
    return MAX(matrix->axes.size.row, matrix->axes.size.column);
}

/* A window of about `span` features, with its middle as near to `middle` as may be. */
Block clustered_matrix_window_around(const ClusteredMatrix *matrix, Square middle, size_t span);

/* Of the two places that an edge may have, whether this is the second: the one below the diagonal,
 * or with no diagonal the one in the row of its `to`. */
bool clustered_matrix_is_below(const ClusteredMatrix *matrix, Square at);

/* Where an edge is in sight; if it is twice, below or not as asked. */
Square clustered_matrix_locate(const ClusteredMatrix *matrix, const Edge *edge, bool below);

/* The grid of a picture that has room for `most` cells each way. */
Square clustered_matrix_grid(const ClusteredMatrix *matrix, size_t most);

Square clustered_matrix_cell_at(const ClusteredMatrix *matrix, Square grid, Square position);
Block clustered_matrix_block(const ClusteredMatrix *matrix, Square grid, Square cell);

/* The sums for a cell's block: of its kept edges if only those are shown and it has any, and
 * otherwise of all its edges. */
EdgeSum clustered_matrix_sum(const ClusteredMatrix *matrix, Block block);

/* Of its kept edges, which are counted where they alone are shown or the block is one edge. */
EdgeSum clustered_matrix_kept(const ClusteredMatrix *matrix, Block block);

/* The mean edge; with groups, the baseline's below the diagonal and the other's above. It is 0
 * where only kept edges are shown and there are none, and NaN where no edge is defined. */
double clustered_matrix_value(const ClusteredMatrix *matrix, Block block);

#endif
