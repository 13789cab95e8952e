/* Each feature's place in the network. */
#ifndef CORRLENS_TOPIC_NETWORK_DEGREES_H
#define CORRLENS_TOPIC_NETWORK_DEGREES_H

#include "topic/network/rewired.h"

/* Each number is NaN where it is undefined; degree and component are, unless the threshold decides.
 */
typedef struct {
    size_t feature;
    double degree;    /* kept edges */
    double strength;  /* the sum of their sizes; of all edges' sizes, or soft weights, if none is
                         chosen */
    double component; /* numbered from 1, in the order of their first features */
    double component_size; /* the number of features in that component */
    Rewired rewired;
} Node;

/* A node for each feature, in order; the caller frees them. It takes at most two passes, and
 * runs no permutations. */
Node *degrees_find(const Analysis *analysis, Progress *progress, Error *err);

typedef struct {
    Answer inquiry;
    Node *all;
    Node *listed; /* those that --filter matches, as --sort-nodes orders them */
    size_t count;
    size_t components, alone; /* of two or more features; features with no kept edge */
} Degrees;

/* For the screen, the first answer is unfinished if the tests of rewiring are still to come. */
extern const InquiryKind degrees_inquiry;

/* What a strength adds up, as a clause. */
const char *degrees_strength_means(const Analysis *analysis);

#endif
