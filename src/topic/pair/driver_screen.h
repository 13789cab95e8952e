/* Which other features would move an edge most, in closed form. */
#ifndef CORRLENS_TOPIC_PAIR_DRIVER_SCREEN_H
#define CORRLENS_TOPIC_PAIR_DRIVER_SCREEN_H

#include "analysis/results.h"

/* Up to `most` of the cohort's features, as variables of the dataset, the likeliest first. It goes
 * by in-sample least squares with the analysis's covariates, basis and groups.
 * O(features × samples × terms). */
GArray *screen_features(const Analysis *analysis, const Edge *edge, size_t most, Error *err);

#endif
