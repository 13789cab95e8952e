/* What each rule for missing values would cost. */
#ifndef CORRLENS_PREPARE_MISSING_COSTS_H
#define CORRLENS_PREPARE_MISSING_COSTS_H

#include "prepare/scope.h"

typedef struct {
    size_t samples, features; /* that remain */
    size_t lost;              /* observed values that go with the others */
} MissingCost;

/* Samples that lack the group or a covariate, and samples and features with no value at all, go
 * first and at no cost, as in a cohort. "common" is the cheaper of the first two. */
typedef struct {
    MissingCost drop_samples, drop_features;
    MissingCost pairwise; /* which drops nothing more */
} MissingCosts;

MissingCosts missing_costs(const Dataset *dataset, const Scope *scope);

#endif
