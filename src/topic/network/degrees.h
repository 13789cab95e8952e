/* Each feature's place in the network. */
#ifndef CORRLENS_TOPIC_NETWORK_DEGREES_H
#define CORRLENS_TOPIC_NETWORK_DEGREES_H

#include "analysis/centrality.h"
#include "topic/network/rewired.h"

typedef struct {
    size_t feature;
    Centrality centrality;
    Rewired rewired;
} Node;

/* A node for each feature, in order; the caller frees them. It takes at most three passes, and
 * runs no permutations. */
Node *degrees_find(const Analysis *analysis, Progress *progress, Error *err);

typedef struct {
    Answer inquiry;
    Node *all;
    Node *listed; /* those that --filter matches, as --sort-nodes orders them */
    size_t count;
    size_t components, alone; /* of two or more features; features with no kept edge */
    char *why_no_paths;       /* see centrality_why_no_paths */
} Degrees;

/* For the screen, the first answer is unfinished if the tests of rewiring are still to come. */
extern const InquiryKind degrees_inquiry;

/* The centrality that an order of influence, closeness or betweenness sorts by. */
double node_sorted_by(const Node *node, NodeOrder order);

/* A sentence on what that centrality is; NULL for any other order. */
const char *node_order_means(NodeOrder order);

/* What a strength adds up, as a clause. */
const char *degrees_strength_means(const Analysis *analysis);

#endif
