/* The modules of an analysis: STAGE_MODULES. */
#ifndef CORRLENS_ANALYSIS_MODULE_SEARCH_H
#define CORRLENS_ANALYSIS_MODULE_SEARCH_H

#include "analysis/analysis.h"

/* The stage. It needs the fit. Modules rest on all pairs of features, whatever the family. */
Modules *module_search(const Analysis *analysis, Progress *progress, Error *err);

/* STAGE_UNCOLLAPSED: the same analysis without --collapse, run as far as its modules; and whether
 * an earlier one's will do. */
Analysis *uncollapsed_run(const Analysis *analysis, const GPtrArray *earlier, Progress *progress,
                          Error *err);
bool uncollapsed_serves(const Analysis *earlier, const Analysis *analysis);

/* Fails unless the analysis and its pin have the same eigengenes, or neither is collapsed. */
bool uncollapsed_check_pin(const Analysis *analysis, Error *err);

/* The module of one of the cohort's features, from 1; 0 if it has none. */
size_t analysis_module_of(const Analysis *analysis, size_t feature);

#endif
