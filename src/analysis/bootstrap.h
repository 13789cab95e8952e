/* Percentile intervals, and how often each edge is kept, from people drawn with replacement. */
#ifndef CORRLENS_ANALYSIS_BOOTSTRAP_H
#define CORRLENS_ANALYSIS_BOOTSTRAP_H

#include "analysis/results.h"

/* How many the settings ask for; or 0, with an error, if that is too few for their level. */
size_t bootstrap_resamples(const AnalysisSettings *settings, Error *err);

/* The analysis needs its verdict. */
Bootstrap *bootstrap_new(const Analysis *analysis, Progress *progress, Error *err);

#endif
