#include "edge/sweep.h"

#include "base/numeric.h"

bool sweep(const EdgeSource *source, Consumer *consumers, const bool *touching, const char *phase,
           Progress *progress, Error *err)
{
    const size_t side = source_tile_side(source);
    const size_t across = (source->features + side - 1) / side;
    g_autofree bool *wanted = NEW(bool, across);
    for (size_t f = 0; f < source->features; f++)
        wanted[f / side] |= !touching || touching[f];
    progress_begin(progress, phase, across * (across + 1) / 2);
#pragma omp parallel if (across > 1 && threads_count() > 1)
    {
        g_autoptr(Tile) tile = tile_new(source);
#pragma omp for schedule(dynamic)
        for (size_t t = 0; t < across * across; t++) {
            const size_t row = t / across;
            const size_t column = t % across;
            if (column < row || progress_cancelled(progress))
                continue;
            if (wanted[row] || wanted[column]) {
                tile_fill(tile, source, row * side, column * side);
                for (Consumer *consumer = consumers; consumer; consumer = consumer->next)
                    consumer->digest(consumer, tile, threads_self());
            }
            progress_advance(progress, 1);
        }
    }
    return progress_check(progress, err);
}
