/* Recomputing only the stages that a change makes stale. */
#ifndef CORRLENS_ANALYSIS_CACHE_H
#define CORRLENS_ANALYSIS_CACHE_H

#include "analysis/analysis.h"

/* Gives `analysis` those stages of `earlier` (which may be NULL) that it lacks and that are still
 * fresh under its own settings. */
void cache_inherit(Analysis *analysis, Analysis *earlier);

#endif
