/* Centralities and their stability, in words. The caller frees each `char *`. */
#ifndef CORRLENS_WORDS_STABILITY_WORDING_H
#define CORRLENS_WORDS_STABILITY_WORDING_H

#include "analysis/stability.h"

#define HOW_TO_RESAMPLE                                                                            \
    "Under --inference bootstrap they have intervals, and their stability is measured."

#define GROUP_STRENGTH_MEANS "A group’s strength is the sum of the sizes of all its own edges."

/* What to bear in mind when the groups' strengths are compared, in one or two sentences. */
const char *wording_group_strength_caution(const Analysis *analysis);

/* "strength", "expected influence", ... */
const char *wording_centrality(CentralityKind kind);

/* Where groups are compared, a warning that the centralities are of the comparison, and a space.
 * It is empty for one group, and never NULL. */
char *wording_compared_centralities(const Analysis *analysis);

/* Every CS coefficient, how to read one, and what the intervals are good for. NULL for an analysis
 * that has no stability. */
char *wording_stability(const Analysis *analysis);

/* The same for one kind, short enough for the foot of a screen. */
char *wording_stability_of(const Analysis *analysis, CentralityKind kind);

#endif
