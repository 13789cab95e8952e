/* The user's own analysis, on shuffled data with nothing to find. */
#ifndef CORRLENS_ANALYSIS_SHUFFLE_CHECK_H
#define CORRLENS_ANALYSIS_SHUFFLE_CHECK_H

#include "analysis/results.h"

/* The analysis needs its verdict. */
ShuffleCheck *shuffle_check_new(const Analysis *analysis, Progress *progress, Error *err);

#endif
