/* Filling in values that are missing because they were too low to measure. */
#ifndef CORRLENS_PREPARE_LOW_VALUES_H
#define CORRLENS_PREPARE_LOW_VALUES_H

#include "prepare/scope.h"

/* A copy of the dataset's values, in which the features' cells that the file marks as below a limit
 * are filled in, or with `all` every missing one. Each gets half of the feature's least value in
 * the file. Where that is 0 or less, as among logs, half would be no lower, and it gets the least.
 * Half of a large log would be an outlier, so without `all` it is at most one SD below the least.
 */
gsl_matrix *low_values_fill(const Dataset *dataset, bool all, Error *err);

#endif
