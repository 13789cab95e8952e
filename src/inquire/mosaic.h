/* The clustered matrix of edges, seen through a square window. Rows and columns are positions in
 * the clustered order. A picture cuts the window into `side` cells each way. */
#ifndef CORRLENS_INQUIRE_MOSAIC_H
#define CORRLENS_INQUIRE_MOSAIC_H

#include "inquire/bins.h"
#include "inquire/inquiry.h"

/* A window of up to this many features has each edge apart, however many features there are. */
enum { WIDEST_CLOSE_UP = 256 };

typedef enum { SHOWS_GROUPS, SHOWS_EDGES, SHOWS_KEPT } Shows;

typedef struct {
    Inquiry inquiry;
    Shows shows; /* what --matrix asks for, or the edges where that cannot apply */
    Ordering *ordering;
    Block window;           /* the query's or --zoom's, moved if need be to hold the query's edge */
    Bins *all[2], *kept[2]; /* of the whole matrix, and of a close-up; NULL until needed */
} Mosaic;

extern const InquiryKind mosaic_inquiry;

/* A row and a column, of positions or of cells. */
typedef struct {
    size_t row, column;
} Square;

/* A window of about `span` features, with its middle as near to `middle` as may be. */
Block mosaic_window_around(const Mosaic *mosaic, Square middle, size_t span);

/* Where an edge is in sight; if it is twice, below the diagonal or not as asked. */
Square mosaic_locate(const Mosaic *mosaic, const Edge *edge, bool below);

/* The side of a picture that has room for `most` cells. */
size_t mosaic_side(const Mosaic *mosaic, size_t most);

Square mosaic_cell_at(const Mosaic *mosaic, size_t side, Square position);
Block mosaic_block(const Mosaic *mosaic, size_t side, Square cell);

/* The sums for a cell's block: of its kept edges if only those are shown and it has any, else of
 * all.
 */
Tally mosaic_tally(const Mosaic *mosaic, Block block);

/* Of its kept edges, which are counted where they alone are shown or the block is one edge. */
Tally mosaic_kept(const Mosaic *mosaic, Block block);

/* The mean edge; with groups, the reference's below the diagonal and the other's above. It is 0
 * where only kept edges are shown and there are none, and NaN where no edge is defined. */
double mosaic_value(const Mosaic *mosaic, Block block);

#endif
