#include "edge/sweep.h"

#include "base/numeric.h"

/* A sweep goes down this many rows of the grid before it moves right, so that the features of a
 * column of tiles stay in cache. */
enum { BAND = 8 };

typedef struct {
    const EdgeSource *source;
    Consumer *consumers;
    size_t down, across; /* the rows of the grid that meet the from set, and all its columns */
    const bool *wanted;  /* for each row or column of the grid */
    Progress *progress;
} Pass;

/* Fills and digests one tile of the grid; false if it is not part of the pass. */
static bool visit(const Pass *pass, size_t index, Tile *tile)
{
    const size_t top = index / (BAND * pass->across) * BAND;
    const size_t height = MIN(BAND, pass->down - top);
    const size_t row = top + (index - top * pass->across) % height;
    const size_t column = (index - top * pass->across) / height;
    const size_t side = source_tile_side(pass->source);
    const Block block = family_block(pass->source->family, side, row * side, column * side);
    if (!block_has_pairs(&block) || progress_cancelled(pass->progress))
        return false;
    progress_advance(pass->progress, 1);
    if (!pass->wanted[row] && !pass->wanted[column])
        return false;
    tile->least_key = ESTIMATES_ONLY;
    tile->least_size = INFINITY;
    for (const Consumer *consumer = pass->consumers; consumer; consumer = consumer->next) {
        tile->least_key = fmin(tile->least_key, consumer->least_key);
        tile->least_size = fmin(tile->least_size, consumer->least_size);
    }
    tile_fill(tile, pass->source, row * side, column * side);
    for (Consumer *consumer = pass->consumers; consumer; consumer = consumer->next)
        consumer->digest(consumer, tile, threads_self());
    return true;
}

static void visit_in_any_order(const Pass *pass, Tile *tile)
{
#pragma omp for schedule(dynamic)
    for (size_t index = 0; index < pass->down * pass->across; index++)
        visit(pass, index, tile);
}

static void visit_and_merge(const Pass *pass, Tile *tile)
{
#pragma omp for schedule(dynamic) ordered
    for (size_t index = 0; index < pass->down * pass->across; index++) {
        if (!visit(pass, index, tile))
            continue;
#pragma omp ordered
        for (Consumer *consumer = pass->consumers; consumer; consumer = consumer->next)
            if (consumer->merge)
                consumer->merge(consumer, tile, threads_self());
    }
}

bool sweep(const EdgeSource *source, Consumer *consumers, const bool *touching, const char *phase,
           Progress *progress, Error *err)
{
    const size_t side = source_tile_side(source);
    const Family family = source->family;
    const size_t down = (family.from_end + side - 1) / side;
    const size_t across = (family.features + side - 1) / side;
    g_autofree bool *wanted = NEW(bool, across);
    for (size_t f = 0; f < family.features; f++)
        wanted[f / side] |= !touching || touching[f];
    bool merges = false;
    for (const Consumer *consumer = consumers; consumer; consumer = consumer->next)
        merges |= consumer->merge != NULL;
    const Pass pass = { source, consumers, down, across, wanted, progress };
    progress_begin(progress, phase, family_block_count(family, side));
#pragma omp parallel if (across > 1 && threads_count() > 1)
    {
        g_autoptr(Tile) tile = tile_new(source);
        (merges ? visit_and_merge : visit_in_any_order)(&pass, tile);
    }
    return progress_check(progress, err);
}
