/* An order of the features that puts those with strong positive edges together. */
#ifndef CORRLENS_EDGE_ORDERING_H
#define CORRLENS_EDGE_ORDERING_H

#include "edge/sweep.h"

enum { MOST_LANDMARKS = 2000 };

/* Shared by reference; g_atomic_rc_box_release lets go of it. */
typedef struct {
    bool is_exact;
    uint32_t *features;  /* at each position */
    uint32_t *positions; /* of each feature */
    uint32_t room[];
} Ordering;

/* Clusters by average linkage on the estimates, or with `by_parts` on the mean of the two groups'.
 * An undefined edge counts as 0. With more features than `landmarks`, that many evenly spaced ones
 * are clustered, and each of the rest follows the landmark with which it has its greatest edge; or
 * goes last, if none is positive. One pass, and memory for landmarks². */
Ordering *ordering_new(const EdgeSource *source, bool by_parts, size_t landmarks,
                       Progress *progress, Error *err);

#endif
