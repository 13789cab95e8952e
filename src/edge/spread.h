/* Laying a graph out in the plane. */
#ifndef CORRLENS_EDGE_SPREAD_H
#define CORRLENS_EDGE_SPREAD_H

#include <stddef.h>

typedef struct {
    double x, y;
} Site;

typedef struct {
    size_t a, b;
} Tie;

/* Places each connected component so that distances follow the shortest paths (stress, lowered by
 * the stochastic descent of Zheng, Pawar and Goodman, with a fixed seed), evens it out to about one
 * node to a unit square, and packs the components into a square, the largest at the top left.
 * O(nodes³). */
void spread_graph(size_t nodes, const Tie *ties, size_t count, Site *sites);

/* Clockwise round the unit circle, from the top. Many go in and out by turns, so that an edge
 * between neighbours is long enough to see. */
void spread_circle(size_t nodes, Site *sites);

/* The first node in the middle, and the rest on two arcs, each at a height of its own so that its
 * name has room. Any first few of them are spread evenly. */
void spread_star(size_t nodes, Site *sites);

#endif
