/* Hierarchical clustering by average linkage. */
#ifndef CORRLENS_EDGE_LINKAGE_H
#define CORRLENS_EDGE_LINKAGE_H

#include "base/memory.h"

#include <stdint.h>

/* The leaves of the tree from left to right: without ties, R's
 * hclust(as.dist(1 - similarity), "average")$order less 1. The matrix is symmetric, has no NaN, and
 * is overwritten. O(n²). */
void linkage_order(gsl_matrix *similarity, uint32_t *order);

#endif
