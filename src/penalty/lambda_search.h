/* Walks down a grid of lambdas, each fit starting from the last, and chooses one of them.
 *
 * EBIC has 100 values from the largest correlation down to a hundredth of it, and takes the least.
 * It skips the values where a bound on the deviance shows that no fit can do better, short of
 * having a tenth fewer terms than the one before. StARS has 30 values over the same range, and
 * takes the last before the instability reaches 0.05. A given lambda has a short grid that runs a
 * little past it, with EBIC as the criterion. */
#ifndef CORRLENS_PENALTY_LAMBDA_SEARCH_H
#define CORRLENS_PENALTY_LAMBDA_SEARCH_H

#include "penalty/method.h"

/* A Penalty's `fit` and `path`. A fit at a given lambda needs no walk. */
Graph *lambda_search_fit(const LassoMethod *method, const Sample *sample, const Tuning *tuning,
                         const Graph *warm, Progress *progress, Error *err);
LambdaPath *lambda_search_path(const LassoMethod *method, const Sample *sample,
                               const Tuning *tuning, Progress *progress, Error *err);

#endif
