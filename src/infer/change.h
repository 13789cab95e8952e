/* How much each feature's edges differ between two groups: the mean, over its pairs in the family,
 * of the squared difference between the groups' edges. Correlations are compared as they are, and
 * not as Fisher's z. Each function writes a number for every feature, which is NaN if it has no
 * defined edge. */
#ifndef CORRLENS_INFER_CHANGE_H
#define CORRLENS_INFER_CHANGE_H

#include "base/progress.h"
#include "infer/test.h"

/* For any edges, by one pass over them. If `studentised`, each contrast is divided by its standard
 * error first. */
bool change_by_pass(const Test *test, bool studentised, double *out, Progress *progress,
                    Error *err);

/* Whether change_by_gram gives the same for this measure and fit, and sooner. */
bool change_has_shortcut(const Measure *measure, const Fit *fit);

/* With no pass over the pairs, in O(features × samples²). If `studentised`, the sum of squares
 * is divided by the sum of rough variances, and not by the number of pairs.
 *
 * A few sample-wide factors can fill that sum with their noise. `whitened`, unless NULL, gets a
 * second studentised sum in which no factor counts for much. It is for correlations, and not
 * covariances. */
bool change_by_gram(const Measure *measure, const Fit *fit, Inference inference, bool studentised,
                    double *out, double *whitened, Error *err);

#endif
