/* Pairwise deletion: each marginal edge from the samples that have both its features. */
#ifndef CORRLENS_INFER_PAIRWISE_H
#define CORRLENS_INFER_PAIRWISE_H

#include "infer/test.h"

/* Takes over `complete`, which has the edges of the features with no gaps. The fit must outlive the
 * result. Degrees of freedom now differ between edges, so the keys are surprisals. */
Test *pairwise_new(Test *complete, const Measure *measure, const Recipe *recipe, const Fit *fit);

#endif
