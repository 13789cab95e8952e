/* Laying a graph out in the plane. */
#ifndef CORRLENS_TOPIC_NETWORK_GRAPH_LAYOUT_H
#define CORRLENS_TOPIC_NETWORK_GRAPH_LAYOUT_H

#include <stddef.h>

typedef struct {
    double x, y;
} Position;

typedef struct {
    size_t a, b;
    double weight; /* not negative */
} NodePair;

/* Places each connected component so that distances follow the shortest paths, on which a heavy
 * link is short (stress, lowered by the stochastic descent of Zheng, Pawar and Goodman 2019, with a
 * fixed seed). Then heavy links pull their ends together, against a repulsion between all nodes.
 * Each component is fitted to a box with a unit square for each node, and the boxes are packed into
 * a square, the largest at the top left. O(nodes³). */
void layout_graph(size_t nodes, const NodePair *links, size_t count, Position *positions);

/* Clockwise round the unit circle, from the top. Many go in and out by turns, so that an edge
 * between neighbours is long enough to see. */
void layout_circle(size_t nodes, Position *positions);

/* The first node in the middle, and the rest on two arcs, each at a height of its own so that its
 * name has room. Any first few of them are spread evenly. */
void layout_star(size_t nodes, Position *positions);

#endif
