/* What the data checks find in an analysis. Immutable, and shared by reference. */
#ifndef CORRLENS_ANALYSIS_FINDINGS_H
#define CORRLENS_ANALYSIS_FINDINGS_H

#include "analysis/analysis.h"
#include "prepare/finding.h"

struct Findings {
    GPtrArray *list; /* Finding */
};

/* From the residuals if the analysis has its fit, else from its cohort, else from its dataset. */
Findings *findings_new(const Analysis *analysis, Progress *progress, Error *err);
void findings_unref(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_unref)

/* The grave ones that bear on this kind of edge, which are said before the result. The caller frees
 * the array, and the analysis keeps the findings. Demos and examples have none: their faults are
 * what they teach. */
GPtrArray *findings_first(const Analysis *analysis);

#endif
