/* A pass over all edges, on all threads. */
#ifndef CORRLENS_EDGE_SWEEP_H
#define CORRLENS_EDGE_SWEEP_H

#include "base/progress.h"
#include "edge/source.h"

/* The first member of whatever digests tiles. Tiles arrive in no fixed order, so a consumer keeps
 * a state for each thread and merges them in a way that does not depend on the order. */
typedef struct Consumer Consumer;
struct Consumer {
    void (*digest)(Consumer *consumer, const Tile *tile, size_t thread);
    Consumer *next; /* another that shares the pass */
    /* As a tile's: the weakest key that it reads, or ESTIMATES_ONLY if it reads no key, variance or
     * statistic, which can be several times as fast. It may rise during the pass. */
    _Atomic double least_key;
    /* Optional: follows `digest` on the same thread, one tile at a time and in a fixed order, for
     * sums whose rounding must not depend on the threads. */
    void (*merge)(Consumer *consumer, const Tile *tile, size_t thread);
};

/* Hands each tile to every consumer while it is in cache. If `touching` flags some features, tiles
 * with none of them are skipped. Fails only when cancelled. */
bool sweep(const EdgeSource *source, Consumer *consumers, const bool *touching, const char *phase,
           Progress *progress, Error *err);

#endif
