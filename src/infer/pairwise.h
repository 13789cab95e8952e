/* Pairwise deletion: each marginal edge from the samples that have both its features. */
#ifndef CORRLENS_INFER_PAIRWISE_H
#define CORRLENS_INFER_PAIRWISE_H

#include "infer/test.h"

/* Takes over `complete`, the test of the same fit, which is right for pairs with no missing value.
 * The fit must outlive the result. Degrees of freedom differ between the edges, so the keys are −ln
 * p. */
Test *pairwise_new(Test *complete, const Measure *measure, const EstimatorOptions *options,
                   const Fit *fit);

#endif
