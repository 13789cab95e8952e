/* The strongest edges of a pass, in memory proportional to their number. */
#ifndef CORRLENS_EDGE_STRONGEST_H
#define CORRLENS_EDGE_STRONGEST_H

#include "edge/cut.h"
#include "edge/sweep.h"

typedef struct {
    Edge *edges;
    size_t count;
} EdgeList;

typedef struct {
    Ranking ranking;
    size_t most;
    const Cut *cut;       /* only edges that it keeps; NULL for all */
    const bool *touching; /* only edges with a flagged feature; NULL for all */
    bool estimates_only;  /* by size, and the edges need no keys or variances */
} Selection;

/* Whether the edge is ranked at all, and passes the cut and the flags. */
bool selection_admits(const Selection *selection, const Edge *edge);

/* Finds the selection, strongest first, with ties in pair order. `companions` share the pass and
 * may be NULL. The caller frees out->edges. */
bool strongest_find(const EdgeSource *source, const Selection *selection, Consumer *companions,
                    EdgeList *out, Progress *progress, Error *err);

#endif
