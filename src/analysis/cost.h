/* What work will take, said before it starts. A verb says it on standard error, and the explorer
 * asks whether to go on. */
#ifndef CORRLENS_ANALYSIS_COST_H
#define CORRLENS_ANALYSIS_COST_H

#include "analysis/analysis.h"

#define WORTH_ASKING_BYTES 1e9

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
