/* A false discovery rate estimated by permutation. The keys of all edges in all permutations are
 * pooled, and show how many edges would reach any key by chance. Only histograms are kept, so the
 * memory does not grow with the family. */
#ifndef CORRLENS_ANALYSIS_POOLED_NULL_H
#define CORRLENS_ANALYSIS_POOLED_NULL_H

#include "analysis/results.h"

/* The analysis needs its network. Fails unless that is a tested contrast of two groups. */
PooledNull *pooled_null_new(const Analysis *analysis, Progress *progress, Error *err);

#endif
