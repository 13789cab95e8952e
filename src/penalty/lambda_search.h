/* Chooses lambda by going down a grid of values, each fit starting from the one before.
 *
 * EBIC has 100 values, from the largest correlation down to a hundredth of it, and takes the one
 * with the least criterion. It skips values at which a bound on the deviance shows that no fit can
 * do better, assuming that a fit keeps at least nine tenths of the terms of the one before.
 *
 * StARS has 30 values over the same range, and takes the last before the instability reaches 0.05.
 * The path of a given lambda has a short grid that runs a little past it, and shows EBIC. */
#ifndef CORRLENS_PENALTY_LAMBDA_SEARCH_H
#define CORRLENS_PENALTY_LAMBDA_SEARCH_H

#include "penalty/method.h"

/* A Penalty's `fit` and `path`. A fit at a given lambda needs no search. */
Graph *lambda_search_fit(const LassoMethod *method, const GroupData *data, const Tuning *tuning,
                         const Graph *warm, Progress *progress, Error *err);
LambdaPath *lambda_search_path(const LassoMethod *method, const GroupData *data,
                               const Tuning *tuning, Progress *progress, Error *err);

#endif
