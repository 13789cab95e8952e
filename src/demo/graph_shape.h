/* Sparse precision matrices, in the shapes that graphical models are usually tried on. */
#ifndef CORRLENS_DEMO_GRAPH_SHAPE_H
#define CORRLENS_DEMO_GRAPH_SHAPE_H

#include "base/memory.h"

enum { GRAPH_SHAPES = 5, MOST_GRAPH_FEATURES = 300 /* features */ };
#define GRAPH_SHAPE_NAMES "band hub cluster random scale-free"

/* Writes p features' correlations to the top left of `out`, which must be zero there. Their
 * precision matrix is, up to scale, minus `strength` on each edge of the graph, with the constant
 * diagonal that makes its least eigenvalue 0.2. A graph that needs random numbers draws them from
 * the seed p, so every sample has the same truth. O(p³). */
void graph_shape_correlations(size_t shape, size_t p, double strength, gsl_matrix *out);

#endif
