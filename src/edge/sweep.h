/* A sweep is one pass over all the edges of a source's family, on all threads. */
#ifndef CORRLENS_EDGE_SWEEP_H
#define CORRLENS_EDGE_SWEEP_H

#include "base/progress.h"
#include "edge/source.h"

/* Something that reads tiles; make it the first member of a struct that holds the results. `digest`
 * is called from several threads at once, and in no fixed order. So keep a state for each thread,
 * and combine the states in a way that does not depend on the order. */
typedef struct Consumer Consumer;
struct Consumer {
    void (*digest)(Consumer *consumer, const Tile *tile, size_t thread);
    Consumer *next; /* the next consumer of the same sweep, or NULL */
    /* The Tile.least_key and least_size that this consumer needs. A tile is filled for the lowest
     * of its consumers' values. The consumer may raise them during the sweep. */
    _Atomic double least_key, least_size;
    /* Optional. It is called after `digest` on the same thread, but for one tile at a time and in a
     * fixed order. Use it for sums whose rounding must not depend on the threads. */
    void (*merge)(Consumer *consumer, const Tile *tile, size_t thread);
};

/* Fills each tile that holds a pair of the family, and hands it to every consumer while it is in
 * cache. If `touching` is not NULL it has a flag for each feature, and tiles with no flagged
 * feature are skipped. `phase` names the work in the progress line. Fails only when cancelled. */
bool sweep(const EdgeSource *source, Consumer *consumers, const bool *touching, const char *phase,
           Progress *progress, Error *err);

#endif
