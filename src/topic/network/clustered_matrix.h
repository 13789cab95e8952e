/* The clustered matrix of edges, seen through a square window. Rows and columns are positions in
 * the clustered order. A picture cuts the window into `side` cells each way. */
#ifndef CORRLENS_TOPIC_NETWORK_CLUSTERED_MATRIX_H
#define CORRLENS_TOPIC_NETWORK_CLUSTERED_MATRIX_H

#include "topic/inquiry.h"
#include "topic/network/bins.h"

/* A window of up to this many features has each edge apart, however many features there are. */
enum { WIDEST_CLOSE_UP = 256 };

typedef struct {
    Answer inquiry;
    MatrixShows shows; /* what --matrix asks for, or the edges where that cannot apply */
    Ordering *ordering;
    Block window;           /* the query's or --zoom's, moved if need be to hold the query's edge */
    Bins *all[2], *kept[2]; /* of the whole matrix, and of a close-up; NULL until needed */
} ClusteredMatrix;

extern const InquiryKind clustered_matrix_inquiry;

/* A row and a column, of positions or of cells. */
typedef struct {
    size_t row, column;
} Square;

/* A window of about `span` features, with its middle as near to `middle` as may be. */
Block clustered_matrix_window_around(const ClusteredMatrix *matrix, Square middle, size_t span);

/* Where an edge is in sight; if it is twice, below the diagonal or not as asked. */
Square clustered_matrix_locate(const ClusteredMatrix *matrix, const Edge *edge, bool below);

/* The side of a picture that has room for `most` cells. */
size_t clustered_matrix_side(const ClusteredMatrix *matrix, size_t most);

Square clustered_matrix_cell_at(const ClusteredMatrix *matrix, size_t side, Square position);
Block clustered_matrix_block(const ClusteredMatrix *matrix, size_t side, Square cell);

/* The sums for a cell's block: of its kept edges if only those are shown and it has any, and
 * otherwise of all its edges. */
EdgeSum clustered_matrix_sum(const ClusteredMatrix *matrix, Block block);

/* Of its kept edges, which are counted where they alone are shown or the block is one edge. */
EdgeSum clustered_matrix_kept(const ClusteredMatrix *matrix, Block block);

/* The mean edge; with groups, the baseline's below the diagonal and the other's above. It is 0
 * where only kept edges are shown and there are none, and NaN where no edge is defined. */
double clustered_matrix_value(const ClusteredMatrix *matrix, Block block);

#endif
