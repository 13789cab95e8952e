/* What each reported number means, with the edge's own values put in. */
#ifndef CORRLENS_TOPIC_EDGES_EXPLAIN_H
#define CORRLENS_TOPIC_EDGES_EXPLAIN_H

#include "analysis/results.h"

/* Each is a paragraph that the caller frees. */
typedef char *Explainer(const Analysis *analysis, const EdgeReport *report);

Explainer explain_estimate, explain_groups, explain_uncertainty, explain_p, explain_adjusted,
    explain_truth, explain_weight, explain_samples, explain_frequency, explain_equivalence;

#endif
