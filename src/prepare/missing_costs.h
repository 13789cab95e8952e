/* What each rule for missing values would cost. */
#ifndef CORRLENS_PREPARE_MISSING_COSTS_H
#define CORRLENS_PREPARE_MISSING_COSTS_H

#include "prepare/missing.h"

/* As in a cohort, samples that lack the group, the person or a covariate are dropped first, and so
 * are samples and features with no value at all. Those do not count as lost. */
MissingCosts missing_costs(const Dataset *dataset, const Scope *scope);

#endif
