/* Where the features of a graph go. It is made from what no slider moves: the strongest edges
 * whatever the threshold; the plain correlations where there is a lambda; and in a demo, whose
 * knobs change the data, only the order of the features. */
#ifndef CORRLENS_TOPIC_NETWORK_SKELETON_H
#define CORRLENS_TOPIC_NETWORK_SKELETON_H

#include "analysis/results.h"
#include "topic/network/graph_layout.h"

enum { EDGES_TO_A_NODE = 5 };

/* The part of a network that a graph is about. */
typedef struct {
    size_t centre;   /* the feature whose neighbourhood it is, or NOT_FOUND */
    size_t capacity; /* in features */
    Ranking ranking;
    const char *filter; /* --filter, unless there is a centre; interned, or NULL */
} Extent;

typedef struct {
    size_t feature;
    Position site;
} Seat;

typedef struct {
    GArray *seats; /* Seat; shared by reference */
    bool is_round; /* names belong on the outside */
    bool has_all;  /* every feature has a seat */
} Skeleton;

/* The strongest edges that a graph of this extent could use: with a centre, all of its own;
 * with a filter, as many as a listing holds. */
bool extent_edges(const Analysis *analysis, const Extent *extent, EdgeList *out, Progress *progress,
                  Error *err);

/* `ranked` is from extent_edges. */
bool skeleton_make(const Analysis *analysis, const Extent *extent, const EdgeList *ranked,
                   Skeleton *out, Progress *progress, Error *err);

/* Whether two analyses have one skeleton for any one extent. */
bool skeleton_is_shared(const Analysis *a, const Analysis *b);

#endif
