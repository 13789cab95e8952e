/* Edges within people. Adjusting for the person removes each one's mean, but a person's residuals
 * can still move together, as when they drift from visit to visit. So where a jackknife over people
 * finds a larger variance than one over samples, the test takes that. */
#ifndef CORRLENS_INFER_WITHIN_H
#define CORRLENS_INFER_WITHIN_H

#include "infer/test.h"

/* Whether people are adjusted for, and the test has variances that can be raised. */
bool within_applies(const Test *test, const Residuals *groups);

/* Takes over `by_sample`, the test of these residuals, which must outlive the result. It costs
 * O(samples) for each pair whose key reaches least_key. */
Test *within_new(Test *by_sample, const Residuals *groups, Error *err);

#endif
