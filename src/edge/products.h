/* The dot products of features in two precisions: a whole block roughly, by a matrix product in
 * single precision, and listed pairs exactly. */
#ifndef CORRLENS_EDGE_PRODUCTS_H
#define CORRLENS_EDGE_PRODUCTS_H

#include "edge/estimator.h"

typedef struct {
    size_t samples;
    /* A rough cosine is within this of the true one, and a rough sum of squared products within
     * this share of itself. */
    float error;
    /* For each feature, in multiples of `unit`. An edge is its cosine times the two scales. NaN if
     * the feature does not vary, has no test, or is too far from the unit for single precision. */
    float *scales;
    double unit;
    float *tails;   /* DotProducts.tail of each feature, or 0 */
    float *units;   /* the features at length 1 */
    float *squares; /* the squares of those; NULL unless they were asked for */
    double *space, *padded;
} Products;

/* The estimator must have its `dot.vectors`. The first gives a good `unit` for the second. */
double products_usual_scale(const Estimator *estimator);
Products *products_new(const Estimator *estimator, double unit, bool with_squares, Error *err);
void products_free(Products *products);

/* Planes of Σ xy, and of Σ x²y², for the features at length 1. */
void products_rough(const Products *products, const Block *block, float *out);
void products_rough_squared(const Products *products, const Block *block, float *out);

/* Lists Σ xy of the features as they are, and Σ x²y² unless `squared` is NULL. A pair's sums have
 * the same bits in any list. */
void products_exact(const Products *products, const ListedPairs *pairs, double *sums,
                    double *squared);

#endif
