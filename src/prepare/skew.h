/* Whether features are so skewed that a few large values would decide their edges. */
#ifndef CORRLENS_PREPARE_SKEW_H
#define CORRLENS_PREPARE_SKEW_H

#include "prepare/scope.h"

/* Whether a quarter of the scope's features are, beyond those that chance would give. It examines
 * at most 400 features and 1,000 samples, evenly spread. */
bool skew_is_heavy(const Dataset *dataset, const Scope *scope);

#endif
