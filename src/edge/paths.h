/* Centralities from shortest paths, where an edge of weight w has the length 1/|w|. */
#ifndef CORRLENS_EDGE_PATHS_H
#define CORRLENS_EDGE_PATHS_H

#include "edge/strongest.h"

/* For each feature, sets:
 * - `closeness`: 1 over the sum of its distances to the others in the largest component (the first,
 *   if several are as large). It is NaN outside that component, where the sum is not comparable.
 * - `betweenness`: how many pairs' shortest paths run through it, with tied paths sharing a pair.
 * Edges of weight 0 join nothing. The time grows as the edges times the features that have one. */
void paths_centralities(size_t features, const EdgeList *list, double *closeness,
                        double *betweenness);

#endif
