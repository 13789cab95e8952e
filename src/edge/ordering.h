/* An order of the features that puts those with strong positive edges together. */
#ifndef CORRLENS_EDGE_ORDERING_H
#define CORRLENS_EDGE_ORDERING_H

#include "edge/sweep.h"

enum { MOST_LANDMARKS = 2000 };

/* Shared by reference; g_atomic_rc_box_release lets go of it. */
typedef struct {
    /* Every feature was a landmark. */
    bool is_exact;
    uint32_t *features;  /* at each position */
    uint32_t *positions; /* of each feature */
    uint32_t room[];
} Ordering;

/* Clusters the features by average linkage. Their similarity is the estimate or, with `by_parts`,
 * the mean of the groups' own edges; an undefined one counts as 0.
 *
 * With more features than `landmarks`, only that many evenly spaced ones are clustered. Each other
 * feature is placed after the landmark that is most similar to it, or last if no similarity is
 * positive. It takes one sweep, and memory for landmarks². */
Ordering *ordering_new(const EdgeSource *source, bool by_parts, size_t landmarks,
                       Progress *progress, Error *err);

#endif
