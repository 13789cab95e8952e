/* Sums over each feature's edges, from one pass. */
#ifndef CORRLENS_EDGE_NODES_H
#define CORRLENS_EDGE_NODES_H

#include "edge/cut.h"
#include "edge/sweep.h"

typedef struct {
    const Cut *cut;       /* only the edges that it keeps; NULL for all */
    bool is_signed;       /* an edge's base weight is (1 + w)/2, and not |w| */
    const double *powers; /* rising; 0 counts the edges */
    size_t count;
} Weighing;

static inline double base_weight(double estimate, bool is_signed)
{
    return is_signed ? (1 + estimate) / 2 : fabs(estimate);
}

/* The sums of each power of the base weights, as powers × features. With a cut, `components` may
 * get the first feature of each feature's connected component. */
gsl_matrix *nodes_sum(const EdgeSource *source, const Weighing *weighing, size_t *components,
                      Progress *progress, Error *err);

/* The same with the powers 0 and 1, from a list that has all the edges which the cut keeps. */
gsl_matrix *nodes_sum_listed(size_t features, const Edge *edges, size_t count, const Cut *cut,
                             size_t *components, Error *err);

#endif
