/* One edge before its adjustment, to set beside the adjusted one. */
#ifndef CORRLENS_ANALYSIS_PAIR_H
#define CORRLENS_ANALYSIS_PAIR_H

#include "analysis/analysis.h"

/* The same measure, test and samples, with the features only centred. It is outside the family,
 * so it has no adjusted p-value and is neither kept nor not. O(samples). */
bool pair_marginal(const Analysis *analysis, size_t from, size_t to, EdgeReport *out, Error *err);

#endif
