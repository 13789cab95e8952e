/* The last two stages of an analysis. Each is immutable, and shared by reference. */
#ifndef CORRLENS_ANALYSIS_NETWORK_H
#define CORRLENS_ANALYSIS_NETWORK_H

#include "analysis/settings.h"
#include "edge/strongest.h"
#include "infer/test.h"

/* All edges, as a source, and what one pass over them found. */
typedef struct {
    Test *test;
    Census *census;
    EdgeList strongest; /* by key */
} Network;

Network *network_new(const Fit *fit, const Settings *settings, size_t hold, Progress *progress,
                     Error *err);
Network *network_ref(Network *network);
void network_unref(Network *network);

/* Which edges are kept. */
typedef struct {
    Threshold threshold;        /* never "auto" */
    const Procedure *procedure; /* behind the adjusted p-values: the rule's own, or else BY */
    Correction *correction;     /* exact for the network's strongest edges */
    Decision decision;
    double quantile; /* the intervals' half-width, in standard errors */
} Verdict;

Verdict *verdict_new(const Network *network, const Settings *settings, Progress *progress,
                     Error *err);
Verdict *verdict_ref(Verdict *verdict);
void verdict_unref(Verdict *verdict);

/* A reference to a correction that is exact for all keys from `exact_from` up. */
Correction *verdict_correction(const Verdict *verdict, const Network *network, double exact_from,
                               Progress *progress, Error *err);

#endif
