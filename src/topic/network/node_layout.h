/* Where the features of a network diagram go. So that they stay still while a slider moves, the
 * layout uses only what no slider changes: the strongest edges, whatever the threshold; the plain
 * correlations if there is a lambda; and in a demo, whose knobs change the data, only the order of
 * the features. */
#ifndef CORRLENS_TOPIC_NETWORK_NODE_LAYOUT_H
#define CORRLENS_TOPIC_NETWORK_NODE_LAYOUT_H

#include "analysis/results.h"
#include "topic/network/graph_layout.h"

enum { EDGES_TO_A_NODE = 5 };

/* The part of a network that a diagram shows. */
typedef struct {
    size_t centre;   /* the feature whose neighbourhood it is, or NOT_FOUND */
    size_t capacity; /* in features */
    Ranking ranking;
    const char *filter; /* --filter, unless there is a centre; interned, or NULL */
} Subgraph;

/* A place for a node, and the feature that has first claim to it. */
typedef struct {
    size_t feature;
    Position position;
} NodeSlot;

typedef struct {
    GArray *slots; /* NodeSlot; shared by reference */
    bool is_round; /* names belong on the outside */
    bool has_all;  /* every feature has a slot */
} NodeLayout;

/* The strongest edges that a diagram of the subgraph could use: with a centre, all of its own; with
 * a filter, as many as a listing has. */
bool subgraph_edges(const Analysis *analysis, const Subgraph *subgraph, EdgeList *out,
                    Progress *progress, Error *err);

/* `ranked` is from subgraph_edges. */
bool node_layout_make(const Analysis *analysis, const Subgraph *subgraph, const EdgeList *ranked,
                      NodeLayout *out, Progress *progress, Error *err);

/* Whether two analyses have the same layout for any one subgraph. */
bool node_layout_is_shared(const Analysis *a, const Analysis *b);

#endif
