/* Drops features that are counted too seldom to analyse. After division by the library size, zero
 * counts vary only with that size, so such features would all correlate. */
#ifndef CORRLENS_PREPARE_RARE_H
#define CORRLENS_PREPARE_RARE_H

#include "prepare/losses.h"

/* A feature stays if, in every group, its values vary, and count in `share` of the samples and in
 * at least two. A value counts if it is above 0 and, once scaled to the median of the library
 * sizes, at least `least_count`, as in edgeR's filterByExpr. */
typedef struct {
    double share, least_count;
    const double *sizes;          /* of the scope's samples; NULL leaves the values unscaled */
    const GArray *const *members; /* each group's samples, as positions in the scope */
    size_t groups;
    const bool *applies; /* for each variable; the others stay */
} RareRule;

/* Fails if fewer than two features are left. */
bool rare_drop(const Losses *losses, const RareRule *rule, Error *err);

#endif
