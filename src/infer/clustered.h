/* Covariances and correlations when a person may give several samples. Each person has the same
 * weight. The variance is from a jackknife that leaves out whole people, who may be in several
 * groups. */
#ifndef CORRLENS_INFER_CLUSTERED_H
#define CORRLENS_INFER_CLUSTERED_H

#include "infer/test.h"

/* Tests covariances if the scale is linear, and Pearson correlations if it is Fisher's. The other
 * arguments are as for test_measure. It costs O(samples) for each pair. */
Test *clustered_test(Design design, const Residuals *groups, Scale scale, Inference inference,
                     bool testable, Error *err);

#endif
