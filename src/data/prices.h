/* What each rule for missing values would cost. */
#ifndef CORRLENS_DATA_PRICES_H
#define CORRLENS_DATA_PRICES_H

#include "data/scope.h"

typedef struct {
    size_t samples, features; /* that remain */
    size_t lost;              /* observed values that go with the others */
} Price;

/* Samples that lack the group or a covariate, and samples and features with no value at all, go
 * first and at no cost, as in a cohort. "common" is the cheaper of the first two. */
typedef struct {
    Price drop_samples, drop_features;
    Price pairwise; /* which drops nothing more */
} Prices;

Prices prices_of(const Dataset *dataset, const Scope *scope);

#endif
