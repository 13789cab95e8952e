/* Scores that were computed from the items of a questionnaire. As a feature, a score reverses the
 * partial correlations among its items. */
#ifndef CORRLENS_READ_SCALE_SCORES_H
#define CORRLENS_READ_SCALE_SCORES_H

#include "read/dataset.h"

/* Flags the features that are the sum or the mean of some ratings, wherever those stand and even if
 * some were reversed first. It judges by the samples that have the score and all its items. The
 * caller frees the flags. Only a narrow table that is mostly ratings is searched. */
bool *scale_scores_find(const Dataset *dataset);

#endif
