/* What each rule for missing values would cost. */
#ifndef CORRLENS_PREPARE_MISSING_COSTS_H
#define CORRLENS_PREPARE_MISSING_COSTS_H

#include "prepare/scope.h"

typedef struct {
    size_t samples, features; /* that remain */
    size_t lost;              /* observed values that go with the others */
} MissingCost;

/* As in a cohort, samples that lack the group or a covariate are dropped first, and so are samples
 * and features with no value at all; those do not count as lost. MISSING_COMMON is whichever of the
 * first two loses less. */
typedef struct {
    MissingCost drop_samples, drop_features;
    MissingCost pairwise; /* which drops nothing more */
} MissingCosts;

MissingCosts missing_costs(const Dataset *dataset, const Scope *scope);

#endif
