/* The kept edges against the known ones, over the whole family. An edge is known if --reference
 * lists it, or else if a demo's truth for it is not zero. */
#ifndef CORRLENS_ANALYSIS_SCORE_H
#define CORRLENS_ANALYSIS_SCORE_H

#include "analysis/analysis.h"

/* The counts are 0 unless the threshold decides. */
struct Score {
    bool decides;
    size_t true_kept, false_kept;
    size_t missed;       /* known and in the family, but not kept */
    size_t untested;     /* known, but with no estimate or test, and so not in the family */
    size_t out_of_scope; /* in the reference, but with an end that the analysis leaves out */
    GArray *known;       /* pair_codes of the cohort's features, sorted */
};

/* For an analysis that has its verdict. It leaves `*out` alone if no edges are known, and fails
 * only when cancelled. */
bool score_find(const Analysis *analysis, Score **out, Progress *progress, Error *err);
void score_unref(Score *score);

/* Whether two of the cohort's features, in either order, are a known edge; `score` may be NULL. */
bool score_knows(const Score *score, size_t a, size_t b);

/* NaN if nothing is kept, or if nothing is known. */
double score_precision(const Score *score);
double score_recall(const Score *score);

#endif
