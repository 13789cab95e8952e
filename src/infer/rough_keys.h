/* A permutation asks of each key only whether it reaches the data's, and which is the largest. For
 * a calibrated contrast of two groups' covariances, single precision nearly always tells. */
#ifndef CORRLENS_INFER_ROUGH_KEYS_H
#define CORRLENS_INFER_ROUGH_KEYS_H

#include "infer/test.h"

/* A source of keys alone. Each is within absolute + relative × itself of the test's key. It is the
 * test's own key, to within rounding, if it is its tile's largest or that close to its bar. */
typedef struct {
    EdgeSource source;
    double absolute, relative;
} RoughKeys;

/* `bars` has a number for each pair, in pair order. It and the test must outlive the result, and
 * the groups must not be weighted to a pooled population. NULL if the test is of another kind, or
 * too small to gain, or beyond single precision; or if memory runs out. */
RoughKeys *rough_keys_new(const Test *test, const double *bars);
void rough_keys_free(RoughKeys *keys);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoughKeys, rough_keys_free)

#endif
