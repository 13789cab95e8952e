/* Percentile intervals, and how often each edge is kept, from people drawn with replacement. */
#ifndef CORRLENS_ANALYSIS_BOOTSTRAP_H
#define CORRLENS_ANALYSIS_BOOTSTRAP_H

#include "analysis/results.h"

/* The analysis needs its verdict. */
Bootstrap *bootstrap_new(const Analysis *analysis, Progress *progress, Error *err);

#endif
