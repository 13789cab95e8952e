/* Each feature's place in the network. */
#ifndef CORRLENS_TOPIC_NETWORK_DEGREES_H
#define CORRLENS_TOPIC_NETWORK_DEGREES_H

#include "analysis/stability.h"
#include "topic/network/group_centrality.h"
#include "topic/network/rewired.h"

typedef struct {
    size_t feature;
    Centrality centrality;
    GroupCentralities groups; /* set only if the analysis has group edges */
    Rewired rewired;
    CentralityIntervals intervals; /* set only if the analysis has its stability */
} Node;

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

/* Whether the analysis has the numbers that an order goes by. If not, the nodes go by degree. */
bool node_order_applies(const Analysis *analysis, NodeOrder order);

static inline bool nodes_are_sorted_by(const Listing *listing, NodeOrder order)
{
    return listing->view.sort_nodes == order && node_order_applies(listing->analysis, order);
}

/* The centrality that goes with an order: its own, or else strength. */
CentralityKind node_order_kind(const Analysis *analysis, NodeOrder order);

/* A sentence on what influence, closeness or betweenness is; NULL for any other order. */
const char *node_order_means(NodeOrder order);

/* What a strength adds up, as a clause. */
const char *degrees_strength_means(const Analysis *analysis);

#endif
