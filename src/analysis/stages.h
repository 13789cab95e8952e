/* The pipeline: a row for each stage, with what it needs and the settings that it reads. */
#ifndef CORRLENS_ANALYSIS_STAGES_H
#define CORRLENS_ANALYSIS_STAGES_H

#include "analysis/results.h"

/* An analysis with no results yet. */
Analysis *analysis_new(const AnalysisSettings *settings, Demand demand);

/* The stages whose results differ between two settings. */
Stages stages_stale(const AnalysisSettings *a, const AnalysisSettings *b);

#endif
