/* An analysis with the resampling that its settings ask for. Interfaces call this, and not
 * analysis_run, which knows nothing of resampling. */
#ifndef CORRLENS_ANALYSIS_RESAMPLE_H
#define CORRLENS_ANALYSIS_RESAMPLE_H

#include "analysis/analysis.h"

/* As analysis_run. */
bool resample_run(Analysis *analysis, Stage last, size_t hold, Progress *progress, Error *err);

/* The same, and then whatever is pinned, and the comparison with it. */
bool resample_run_with_pin(Analysis *analysis, Stage last, size_t hold, Progress *progress,
                           Error *err);

/* Its parts. The first needs the fit, and the others the verdict. */
Network *permutation_network(const Analysis *analysis, size_t hold, Progress *progress, Error *err);
Bootstrap *bootstrap_new(const Analysis *analysis, Progress *progress, Error *err);
ShuffleCheck *shuffle_check_new(const Analysis *analysis, Progress *progress, Error *err);

#endif
