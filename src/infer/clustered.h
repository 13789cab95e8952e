/* Covariances and correlations of repeated specimens. Each person weighs the same, and the
 * variance is the jackknife's over whole people, who may be in both groups. */
#ifndef CORRLENS_INFER_CLUSTERED_H
#define CORRLENS_INFER_CLUSTERED_H

#include "infer/test.h"

/* Of covariances on the linear scale, and of Pearson correlations on Fisher's. O(samples) a pair.
 */
Test *clustered_new(const Residuals *groups, size_t count, Scale scale, Inference inference,
                    bool testable, Error *err);

#endif
