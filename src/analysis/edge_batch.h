/* The edges of a listing that is too long to hold, in its order, a batch at a time. Each batch
 * takes one pass over the network, so the memory has a bound that no number of edges exceeds. */
#ifndef CORRLENS_ANALYSIS_EDGE_BATCH_H
#define CORRLENS_ANALYSIS_EDGE_BATCH_H

#include "analysis/edges.h"

enum { EDGE_BATCH_BYTES = 230000000 }; /* 7 million edges of one group */

/* One batch. The analysis and what the selection points to are borrowed. */
typedef struct {
    size_t count;
    bool is_last;
    double weakest_key; /* of all the selection's edges; INFINITY until that is known */
    Selection selection;

    /* Private. Each edge is stored as the first `width` words of its Edge. */
    const EdgeSource *source;
    const KeyHistogram *histogram; /* NULL unless it counts just these edges, in their order */
    Sort sort;
    size_t width, capacity;
    uint64_t *words;
} EdgeBatch;

/* An empty batch, before the first of all the edges that the selection admits. None is left out:
 * the selection's `most` only bounds the room that is taken. */
EdgeBatch edge_batch_begin(const Analysis *analysis, Selection selection, Sort sort,
                           size_t most_bytes);
void edge_batch_clear(EdgeBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EdgeBatch, edge_batch_clear)

/* Replaces the batch by the next, after which the weakest key is known. Fails only when cancelled
 * or short of memory. */
bool edge_batch_next(EdgeBatch *batch, Progress *progress, Error *err);

Edge edge_batch_at(const EdgeBatch *batch, size_t row);

#endif
