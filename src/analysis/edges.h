/* Reading the edges of an analysis that has its verdict.
 *
 * A network is too large to store, so its scan holds only the strongest edges. These calls answer
 * from those when that gives the same result, and otherwise make a pass over the network. They
 * fail only when cancelled or short of memory. */
#ifndef CORRLENS_ANALYSIS_EDGES_H
#define CORRLENS_ANALYSIS_EDGES_H

#include "analysis/analysis.h"

static inline const EdgeSource *analysis_source(const Analysis *analysis)
{
    return &analysis->network->test->source;
}

/* The size of the family that multiplicity is corrected for: the pairs that have a test, or an
 * estimate if nothing is tested. */
size_t analysis_family_size(const Analysis *analysis);

/* The number of edges, which also counts those that were left out of a family of tests. */
size_t analysis_edge_count(const Analysis *analysis);

/* How many edges the threshold chooses among. One on size needs no test, and so has them all. */
size_t analysis_candidate_count(const Analysis *analysis);

/* Lists the edges of a selection (the kept, the top K, those of some features), strongest first.
 * It needs only the network. The caller frees out->edges. */
bool analysis_select(const Analysis *analysis, const Selection *selection, EdgeList *out,
                     Progress *progress, Error *err);

/* Make it the first member of a struct that holds the results. */
typedef struct EdgeVisitor EdgeVisitor;
struct EdgeVisitor {
    void (*visit)(EdgeVisitor *visitor, const Edge *edge);
};

/* Visits every pair, defined or not, in no fixed order and from several threads at once. It lists
 * nothing, so it suits a family of any size. */
bool analysis_visit(const Analysis *analysis, EdgeVisitor *visitor, Progress *progress, Error *err);

/* For a caller that cannot wait for a pass, or has a vectorised one of its own. A borrowed list,
 * by falling key, that has all the edges which `decision` keeps, and perhaps others; or every pair
 * if `decision` is NULL. NULL if finding them would take a pass. */
const EdgeList *analysis_edges_at_hand(const Analysis *analysis, const Decision *decision);

/* A reference to adjusted p-values that are exact for every key from `weakest` up. */
Correction *analysis_correction(const Analysis *analysis, double weakest, Progress *progress,
                                Error *err);

#endif
