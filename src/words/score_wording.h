/* The score against known edges, in words. */
#ifndef CORRLENS_WORDS_SCORE_WORDING_H
#define CORRLENS_WORDS_SCORE_WORDING_H

#include "analysis/results.h"
#include "analysis/score.h"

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
