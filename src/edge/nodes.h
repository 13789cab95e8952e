/* Sums over each feature's edges: degree, strength, and the connectivity of Zhang and Horvath
 * (2005). */
#ifndef CORRLENS_EDGE_NODES_H
#define CORRLENS_EDGE_NODES_H

#include "edge/cut.h"
#include "edge/sweep.h"

typedef struct {
    const Cut *cut;       /* only the edges that it keeps; NULL for all */
    bool is_signed;       /* an estimate w has the base weight (1 + w)/2, and not |w| */
    const double *powers; /* of the base weights, in rising order; the power 0 counts the edges */
    size_t count;
    bool by_sign; /* adds the SIGN_SUMS rows after those of the powers; not with is_signed */
} NodeWeights;

/* The numbers of positive and of negative edges, and the sum of the estimates. */
enum { SUM_POSITIVE, SUM_NEGATIVE, SUM_SIGNED, SIGN_SUMS };

static inline double base_weight(double estimate, bool is_signed)
{
    return is_signed ? (1 + estimate) / 2 : fabs(estimate);
}

/* For each power and feature, the sum over the feature's edges of that power of the base weight. It
 * takes one sweep. If there is a cut and `components` is not NULL, that gets the lowest feature of
 * each feature's connected component. */
gsl_matrix *nodes_sum(const EdgeSource *source, const NodeWeights *weights, size_t *components,
                      Progress *progress, Error *err);

/* The same with the powers 0 and 1 and by_sign, from a list that has all the edges which the cut
 * keeps. */
gsl_matrix *nodes_sum_listed(size_t features, const Edge *edges, size_t count, const Cut *cut,
                             size_t *components, Error *err);

#endif
