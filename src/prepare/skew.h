/* Whether features are so skewed that a few large values would decide their edges. */
#ifndef CORRLENS_PREPARE_SKEW_H
#define CORRLENS_PREPARE_SKEW_H

#include "prepare/scope.h"

/* A lasting clause that says how the scope's features are, or NULL if they are not. It examines at
 * most 400 features and 1,000 samples, evenly spread. */
const char *skew_reason(const Dataset *dataset, const Scope *scope);

#endif
