/* Principal components of the features, centred and not scaled, as R's prcomp takes them. */
#ifndef CORRLENS_PREPARE_COMPONENTS_H
#define CORRLENS_PREPARE_COMPONENTS_H

#include "base/memory.h"

enum { MOST_COMPONENT_ORDER = 5000 };

/* The leading `count` components' scores, of length 1, as count × samples. `values` is features ×
 * samples. O(k² l + k³) for the smaller and the larger of the two sizes, k and l. */
gsl_matrix *components_new(const gsl_matrix *values, size_t count, Error *err);

#endif
