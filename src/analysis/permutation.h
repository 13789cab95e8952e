/* Permutation p-values, as a network. What is permuted is the key of the calibrated test, which is
 * studentised; or, where there is no such test, the size of the estimate. */
#ifndef CORRLENS_ANALYSIS_PERMUTATION_H
#define CORRLENS_ANALYSIS_PERMUTATION_H

#include "analysis/results.h"

/* The analysis needs its fit. */
Network *permutation_network(const Analysis *analysis, Progress *progress, Error *err);

#endif
