/* A source computes the edges of a family, one tile at a time, so that no features × features
 * matrix need exist. The tiles lie on a fixed grid. Any thread may fill any tile, any number of
 * times, and an edge that it asks for always gets the same bits. A source also fills a block of a
 * single pair, which agrees with its tile to within rounding. */
#ifndef CORRLENS_EDGE_SOURCE_H
#define CORRLENS_EDGE_SOURCE_H

#include "base/memory.h"
#include "edge/family.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

enum { LONGEST_SIDE = 144 }; /* of a tile, so that it fits in one core's cache */

/* The least_key of a caller that reads only `estimate` and `part`. The source may leave anything in
 * the other planes, which can make it several times as fast. */
#define ESTIMATES_ONLY INFINITY

/* The least_size of a caller that compares every estimate with a cut. */
#define EVERY_SIZE DBL_MIN

/* The numbers of a block's edges. Each array is a plane: it has one number for each cell of the
 * block, row by row, and a "place" is an index into it. NaN means undefined. */
typedef struct {
    Block block;
    /* Set by the caller, who ignores the tests of edges whose key is below this value. For those, a
     * source may skip the test, and leave any key that is still below least_key. 0 asks for every
     * key exactly; see also ESTIMATES_ONLY. */
    double least_key;
    /* Set by the caller too. Of the edges below least_key, it ignores those whose absolute estimate
     * is below this value, and the source may leave any estimate that is still below it; with
     * INFINITY, anything at all. 0 asks for all their estimates, but only to within rounding. */
    double least_size;
    double *estimate;
    double *variance; /* of the estimate, on the scale on which its interval is symmetric */
    /* Ranks the edges, and is never negative. With a test it rises as the p-value falls (see
     * NullDistribution); with none it is the absolute estimate. */
    double *key;
    size_t parts;              /* as in its source */
    double *part[MOST_GROUPS]; /* each of those groups' own edge */
    /* Workspace for the groups' scaled variances. To save cache, the first two are the same memory
     * as `variance` and `key`, which are computed from them. */
    double *part_variance[MOST_GROUPS];
    double *statistic;    /* set only where it is not the key with the estimate's sign */
    double *samples, *df; /* set only under pairwise deletion */
    double *scratch;      /* source->scratch_planes planes of workspace */
    double *space;        /* the allocation that holds all the planes */
} Tile;

typedef struct EdgeSource EdgeSource;
struct EdgeSource {
    Family family;
    size_t parts; /* the planes of Tile.part that it fills; 0 unless it compares groups */
    size_t scratch_planes;

    bool is_slow; /* it gets small tiles, so that a cancel is noticed soon */
    /* Fills tile->block. Cells on or below the diagonal may be left with any value. */
    void (*fill)(const EdgeSource *source, Tile *tile);
    void (*free)(EdgeSource *source);
};

void source_free(EdgeSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdgeSource, source_free)

/* One pair's numbers, copied from a tile; from < to. */
typedef struct {
    uint32_t from, to;
    double estimate, variance, key, part[MOST_GROUPS], statistic, samples, df;
} Edge;

/* A number that sorts edges into pair order. */
static inline uint64_t edge_pair(const Edge *edge)
{
    return (uint64_t)edge->from << 32 | edge->to;
}

/* The side of the source's grid, in features. It does not depend on the number of threads. */
size_t source_tile_side(const EdgeSource *source);

/* Room for any tile of the source. Its least_key and least_size start at 0. */
Tile *tile_new(const EdgeSource *source);
void tile_free(Tile *tile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tile, tile_free)

/* Fills the tile whose block is the family_block of `from` <= `to`, which may be empty. Cells that
 * are not pairs of the family get a NaN estimate and key, so a reader need not test for them. */
void tile_fill(Tile *tile, const EdgeSource *source, size_t from, size_t to);

Edge tile_edge(const Tile *tile, size_t place);

/* A view of one place of a tile, as a 1 × 1 tile with no scratch planes. */
Tile tile_place(const Tile *tile, size_t place);

/* The edge of a pair of the family, to within rounding, filled alone in the given tile. */
Edge source_pair(const EdgeSource *source, Tile *tile, size_t a, size_t b);

/* The edge of a pair of the family, whose ends may be in either order. It costs a whole tile. */
Edge source_edge(const EdgeSource *source, size_t a, size_t b);

#endif
