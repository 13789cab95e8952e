#include "edge/source.h"

#include "base/numeric.h"

/* Even a few features should make work for every thread. */
enum { SHORTEST_SIDE = 24, FEWEST_TILES_ACROSS = 4, SLOW_SIDE = 16, PLANES = 8 };

void source_free(EdgeSource *source)
{
    if (source)
        source->free(source);
}

size_t source_tile_side(const EdgeSource *source)
{
    if (source->is_slow)
        return SLOW_SIDE;
    const size_t steps = source->features / FEWEST_TILES_ACROSS / SHORTEST_SIDE;
    return MIN(MAX(steps, 1) * SHORTEST_SIDE, LONGEST_SIDE);
}

Tile *tile_new(const EdgeSource *source)
{
    const size_t plane = source_tile_side(source) * source_tile_side(source);
    Tile *tile = NEW(Tile, 1);
    tile->space = NEW(double, (PLANES + source->scratch_planes) * plane + 8);
    tile->estimate = cache_aligned(tile->space);
    tile->variance = tile->estimate + plane;
    tile->key = tile->variance + plane;
    tile->part[0] = tile->key + plane;
    tile->part[1] = tile->part[0] + plane;
    tile->statistic = tile->part[1] + plane;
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
    const size_t side = source_tile_side(source);
    Block *block = &tile->block;
    block->row = from - from % side;
    block->column = to - to % side;
    block->rows = MIN(side, source->features - block->row);
    block->columns = MIN(side, source->features - block->column);
    source->fill(source, tile);
    for (size_t r = 0; block->row == block->column && r < block->rows; r++) {
        vector_fill(tile->estimate + r * block->columns, r + 1, NAN);
        vector_fill(tile->key + r * block->columns, r + 1, NAN);
    }
}

Edge tile_edge(const Tile *tile, size_t place)
{
    return (Edge){ .from = (uint32_t)(tile->block.row + place / tile->block.columns),
                   .to = (uint32_t)(tile->block.column + place % tile->block.columns),
                   .estimate = tile->estimate[place],
                   .variance = tile->variance[place],
                   .key = tile->key[place],
                   .part = { tile->part[0][place], tile->part[1][place] },
                   .statistic = tile->statistic[place],
                   .samples = tile->samples[place],
                   .df = tile->df[place] };
}

Tile tile_place(const Tile *tile, size_t place)
{
    return (Tile){ .block = { .rows = 1, .columns = 1 },
                   .estimate = tile->estimate + place,
                   .variance = tile->variance + place,
                   .key = tile->key + place,
                   .part = { tile->part[0] + place, tile->part[1] + place },
                   .statistic = tile->statistic + place,
                   .samples = tile->samples + place,
                   .df = tile->df + place };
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
