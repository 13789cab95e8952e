/* What work will take, said before it starts. A verb says it on standard error, and the explorer
 * asks whether to go on. */
#ifndef CORRLENS_ANALYSIS_COST_H
#define CORRLENS_ANALYSIS_COST_H

#include "analysis/analysis.h"

#define WORTH_ASKING_BYTES 1e9

/* Resampling is refused past the pairs of this many features. */
enum { MOST_BOOTSTRAP_FEATURES = 1000, MOST_PERMUTED_FEATURES = 5000 };

/* Whether the analysis, which needs its cohort, computes no more pairs than these features have. */
bool cost_fits_in(const Analysis *analysis, size_t features);

typedef struct {
    double bytes;     /* of memory, or of a file */
    SettingId blamed; /* for most of them */
    char text[256];   /* a sentence with both, less its full stop */
} Cost;

/* The memory of the `wanted` stages that have yet to run, beyond that of the data. The analysis
 * needs its fit. Fails if its penalty cannot be used. */
bool cost_of_stages(const Analysis *analysis, Stages wanted, Cost *cost, Error *err);

static inline bool cost_is_worth_a_word(const Cost *cost)
{
    return cost->bytes > WORTH_A_WORD_BYTES;
}

#endif
