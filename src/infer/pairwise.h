/* Pairwise deletion: each marginal edge from the samples that have both its features.
 *
 * For a measure of moments, each feature keeps the residuals of its own fit, and tiles come from
 * matrix products. Any other measure fits and prepares each pair with a gap afresh. */
#ifndef CORRLENS_INFER_PAIRWISE_H
#define CORRLENS_INFER_PAIRWISE_H

#include "infer/test.h"

/* Takes over `complete`, the test of the same residuals, which is right for pairs with no gap. The
 * residuals must outlive the result. Degrees of freedom differ between the edges, so the keys are
 * −ln p. */
Test *pairwise_new(Test *complete, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, Error *err);

#endif
