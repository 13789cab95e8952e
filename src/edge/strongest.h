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
    bool untested_only;   /* the ranking is BY_SIZE, and only edges with no key belong */
    bool estimates_only;  /* the ranking is BY_SIZE, and no key or variance will be read */
} Selection;

/* Whether the edge has a defined strength, and meets the selection's conditions. */
bool selection_admits(const Selection *selection, const Edge *edge);

/* Whether its cut can keep an edge that has no test. */
static inline bool selection_may_keep_untested(const Selection *selection)
{
    return !selection->cut || selection->cut->ranking == BY_SIZE;
}

/* Finds up to `most` edges in one sweep, strongest first and with ties in pair order. `companions`
 * are other consumers of that sweep, or NULL. The caller frees out->edges. */
bool strongest_find(const EdgeSource *source, const Selection *selection, Consumer *companions,
                    EdgeList *out, Progress *progress, Error *err);

#endif
