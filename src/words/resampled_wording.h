/* Resampling in words. Each result belongs to the caller. */
#ifndef CORRLENS_WORDS_RESAMPLED_WORDING_H
#define CORRLENS_WORDS_RESAMPLED_WORDING_H

#include "analysis/results.h"

/* What a permutation or a shuffle takes to be true, as a clause. */
const char *wording_null(const Analysis *analysis);

/* How the bootstrap or the permutations were done, and the test of the whole network; or NULL. */
char *wording_resampling(const Analysis *analysis);

/* What the shuffle check found. */
char *wording_shuffle_check(const Analysis *analysis);

/* Failed resamples, and too few of them for the threshold. */
void wording_add_resampling_notes(GPtrArray *notes, const Analysis *analysis);

#endif
