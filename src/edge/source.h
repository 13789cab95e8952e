/* Edges come in tiles. A source fills any tile of a fixed grid, from any thread and as often as
 * asked, always with the same bits; so no features × features matrix need exist. It also
 * fills a block of one pair, to within rounding. */
#ifndef CORRLENS_EDGE_SOURCE_H
#define CORRLENS_EDGE_SOURCE_H

#include "base/memory.h"

#include <math.h>
#include <stdint.h>

enum { LONGEST_SIDE = 144 }; /* of a tile, whose planes should fit a core's cache */

/* The pairs of `rows` features from `row` with `columns` features from `column`. */
typedef struct {
    size_t row, column, rows, columns;
} Block;

static inline size_t block_size(const Block *block)
{
    return block->rows * block->columns;
}

#define ESTIMATES_ONLY INFINITY

/* Each plane holds a number for each pair of the block, row by row. NaN is undefined. */
typedef struct {
    Block block;
    /* Set by the caller. A key below it need only stay below, and its variance may be too low. With
     * ESTIMATES_ONLY, neither means anything. */
    double least_key;
    double *estimate;
    double *variance; /* on the scale of the interval */
    double *key;      /* ranks the edges: it rises as p falls, or else with the size */
    double *part[2];  /* in a contrast, each group's edge */
    double *statistic, *samples, *df; /* only where the source has its own for each edge */
    double *scratch;                  /* source->scratch_planes more */
    double *space;                    /* holds them all */
} Tile;

typedef struct EdgeSource EdgeSource;
struct EdgeSource {
    size_t features;
    size_t scratch_planes;
    bool is_contrast;
    bool is_slow; /* so its tiles are small, and a cancel is seen in time */
    void (*fill)(const EdgeSource *source, Tile *tile);
    void (*free)(EdgeSource *source);
};

void source_free(EdgeSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdgeSource, source_free)

/* One pair's numbers, lifted from a tile; from < to. */
typedef struct {
    uint32_t from, to;
    double estimate, variance, key, part[2], statistic, samples, df;
} Edge;

static inline size_t pair_count(size_t features)
{
    return features * (features - 1) / 2;
}

/* The place of a pair in a table of them all, from 0. */
static inline size_t pair_index(size_t features, size_t from, size_t to)
{
    return pair_count(features) - pair_count(features - from) + to - from - 1;
}

/* Orders pairs as a table lists them. */
static inline uint64_t edge_pair(const Edge *edge)
{
    return (uint64_t)edge->from << 32 | edge->to;
}

/* Features along a side of the source's tiles. It does not depend on the threads. */
size_t source_tile_side(const EdgeSource *source);

Tile *tile_new(const EdgeSource *source);
void tile_free(Tile *tile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tile, tile_free)

/* Fills the tile of the grid that holds features `from` <= `to`. On the diagonal, the places that
 * are not a pair with from < to get a NaN estimate and key. */
void tile_fill(Tile *tile, const EdgeSource *source, size_t from, size_t to);

Edge tile_edge(const Tile *tile, size_t place);

/* One place of a tile, as a tile of its own. */
Tile tile_place(const Tile *tile, size_t place);

/* One edge, at the cost of its tile. */
Edge source_edge(const EdgeSource *source, size_t a, size_t b);

#endif
