#include "edge/source.h"

#include "base/numeric.h"

/* Even a few features should make work for every thread. */
enum { SHORTEST_SIDE = 24, FEWEST_TILES_ACROSS = 4, SLOW_SIDE = 16 };
enum { OTHER_PLANES = 4 }; /* than the two of each part */

void source_free(EdgeSource *source)
{
    if (source)
        source->free(source);
}

size_t source_tile_side(const EdgeSource *source)
{
    if (source->is_slow)
        return SLOW_SIDE;
    const size_t steps = source->family.features / FEWEST_TILES_ACROSS / SHORTEST_SIDE;
    return MIN(MAX(steps, 1) * SHORTEST_SIDE, LONGEST_SIDE);
}

Tile *tile_new(const EdgeSource *source)
{
    const size_t plane = source_tile_side(source) * source_tile_side(source);
    Tile *tile = NEW(Tile, 1);
    const size_t parts = MAX(source->parts, 2);
    tile->parts = source->parts;
    tile->space = NEW(double, (OTHER_PLANES + 2 * parts + source->scratch_planes) * plane + 8);
    tile->estimate = cache_aligned(tile->space);
    for (size_t g = 0; g < parts; g++) {
        tile->part_variance[g] = tile->estimate + (1 + g) * plane;
        tile->part[g] = tile->part_variance[g] + parts * plane;
    }
    tile->variance = tile->part_variance[0];
    tile->key = tile->part_variance[1];
    tile->statistic = tile->part[parts - 1] + plane;
    tile->samples = tile->statistic + plane;
    tile->df = tile->samples + plane;
    tile->scratch = tile->df + plane;
    return tile;
}

void tile_free(Tile *tile)
{
    g_free(tile->space);
    g_free(tile);
}

void tile_fill(Tile *tile, const EdgeSource *source, size_t from, size_t to)
{
    tile->block = family_block(source->family, source_tile_side(source), from, to);
    const Block *block = &tile->block;
    if (block_size(block) > 0)
        source->fill(source, tile);
    for (size_t row = 0; block->row + block->rows > block->column && row < block->rows; row++) {
        vector_fill(tile->estimate + row * block->columns, block_first_column(block, row), NAN);
        vector_fill(tile->key + row * block->columns, block_first_column(block, row), NAN);
    }
}

static inline double part_at(const Tile *tile, size_t part, size_t place)
{
    return part < tile->parts ? tile->part[part][place] : 0;
}

/* With a loop over the parts, the edge would be built aside and copied, which is slower. */
Edge tile_edge(const Tile *tile, size_t place)
{
    _Static_assert(MOST_GROUPS == 5, "every part must be copied");
    return (Edge){ .from = (uint32_t)(tile->block.row + place / tile->block.columns),
                   .to = (uint32_t)(tile->block.column + place % tile->block.columns),
                   .estimate = tile->estimate[place],
                   .variance = tile->variance[place],
                   .key = tile->key[place],
                   .part = { part_at(tile, 0, place), part_at(tile, 1, place),
                             part_at(tile, 2, place), part_at(tile, 3, place),
                             part_at(tile, 4, place) },
                   .statistic = tile->statistic[place],
                   .samples = tile->samples[place],
                   .df = tile->df[place] };
}

Tile tile_place(const Tile *tile, size_t place)
{
    Tile view = { .block = { .rows = 1, .columns = 1 },
                  .parts = tile->parts,
                  .estimate = tile->estimate + place,
                  .variance = tile->variance + place,
                  .key = tile->key + place,
                  .statistic = tile->statistic + place,
                  .samples = tile->samples + place,
                  .df = tile->df + place };
    for (size_t g = 0; g < MAX(tile->parts, 1); g++) {
        view.part[g] = tile->part[g] + place;
        view.part_variance[g] = tile->part_variance[g] + place;
    }
    return view;
}

Edge source_pair(const EdgeSource *source, Tile *tile, size_t a, size_t b)
{
    tile->block = (Block){ MIN(a, b), MAX(a, b), 1, 1 };
    source->fill(source, tile);
    return tile_edge(tile, 0);
}

Edge source_edge(const EdgeSource *source, size_t a, size_t b)
{
    const size_t from = MIN(a, b);
    const size_t to = MAX(a, b);
    g_autoptr(Tile) tile = tile_new(source);
    tile_fill(tile, source, from, to);
    return tile_edge(tile,
                     (from - tile->block.row) * tile->block.columns + to - tile->block.column);
}
