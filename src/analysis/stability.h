/* How far the centralities would change with other samples: percentile intervals from the
 * bootstrap, and the case-dropping stability of Epskamp, Borsboom and Fried (2018, Behavior
 * Research Methods 50:195). This is STAGE_STABILITY. */
#ifndef CORRLENS_ANALYSIS_STABILITY_H
#define CORRLENS_ANALYSIS_STABILITY_H

#include "analysis/centrality.h"

/* Shortest paths are resampled only if the edges times the features that have one are this few. */
enum { MOST_RESAMPLED_PATH_STEPS = 500000 };

/* NaN where the centrality is undefined, in the data or in over a fifth of the resamples. */
typedef struct {
    double lower[CENTRALITY_KINDS], upper[CENTRALITY_KINDS];
} CentralityIntervals;

/* One allocation. */
struct Stability {
    ReplicateCounts replicates; /* of the bootstrap */
    size_t subsamples;          /* for each share that is dropped */
    bool skips_paths;           /* the analysis has them, but too many to resample */
    /* The CS coefficient: the largest share of the people, of ten from 0.05 to 0.75, that can be
     * dropped while over 95% of the subsamples' centralities correlate above 0.7 with the whole
     * sample's. It is 0 if none can, and NaN if the centrality is undefined or never differs. */
    double coefficient[CENTRALITY_KINDS];
    CentralityIntervals of_feature[];
};

/* The analysis needs its verdict. It takes memory for features × resamples numbers of each kind. */
Stability *stability_new(const Analysis *analysis, Progress *progress, Error *err);
void stability_unref(Stability *stability);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stability, stability_unref)

#endif
