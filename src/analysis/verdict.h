/* Which of a network's edges are kept. Immutable, and shared by reference. */
#ifndef CORRLENS_ANALYSIS_VERDICT_H
#define CORRLENS_ANALYSIS_VERDICT_H

#include "analysis/scan.h"

typedef struct {
    Threshold threshold;        /* never "auto" */
    const Procedure *procedure; /* behind the adjusted p-values: the rule's own, or else BY */
    Correction *correction;     /* exact for the network's strongest edges */
    Decision decision;
    Coverage coverage;
} Verdict;

/* `pooled` is NULL unless the threshold's rule pools permutations. */
Verdict *verdict_new(const Network *network, const Scan *scan, const PooledNull *pooled,
                     const AnalysisSettings *settings, Progress *progress, Error *err);
void verdict_unref(Verdict *verdict);

/* Behind analysis_correction, which is what other folders call. */
Correction *verdict_correction(const Verdict *verdict, const Network *network, const Scan *scan,
                               double exact_from, Progress *progress, Error *err);

#endif
