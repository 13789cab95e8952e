/* Principal components of the features, centred and not scaled, as R's prcomp takes them. */
#ifndef CORRLENS_PREPARE_COMPONENTS_H
#define CORRLENS_PREPARE_COMPONENTS_H

#include "base/memory.h"

enum { MOST_COMPONENT_ORDER = 5000 };

/* The leading `count` components' scores, of length 1, as count × samples. `values` is features ×
 * samples. NaN stands for a gap, which is filled from the components. O(k² l + k³) for the smaller
 * and the larger of the two sizes, k and l. */
gsl_matrix *components_new(const gsl_matrix *values, size_t count, Error *err);

/* Removing components makes even independent features correlate. This is the size of that bias, on
 * a scale where tests hold if it is at most the standard error of a correlation: the larger of 4
 * times its root mean square over the pairs, and half its bound for the worst pair. */
double components_bias(const gsl_matrix *values, const gsl_matrix *scores);

#endif
