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

/* Gives an analysis that has its verdict a `score`, which stays NULL if no edges are known.
 * resample_run calls it, and analysis_run does not. Fails if the reference cannot be read. It needs
 * no pass over the edges if the network holds all those that are kept. */
bool score_analysis(Analysis *analysis, Progress *progress, Error *err);
Score *score_ref(Score *score);
void score_unref(Score *score);

/* Whether two of the cohort's features, in either order, are a known edge; `score` may be NULL. */
bool score_knows(const Score *score, size_t a, size_t b);

/* NaN if nothing is kept, or if nothing is known. */
double score_precision(const Score *score);
double score_recall(const Score *score);

/* "12 true, 3 false, 8 missed", and the same as a sentence with precision and recall. NULL if there
 * is nothing to count. The caller frees them. */
char *score_brief(const Analysis *analysis);
char *score_sentence(const Analysis *analysis);

/* One edge's part in it: "true", "false", "missed" or ""; and "known" if nothing decides. */
const char *score_mark(const EdgeReport *report);
char *score_explain(const Analysis *analysis, const EdgeReport *report);

/* How the reference was read, and what of it does not count. */
void score_add_notes(GPtrArray *notes, const Analysis *analysis);

#endif
