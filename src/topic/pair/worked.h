/* One edge worked out as on a blackboard: each formula, and then the same with the edge's numbers.
 */
#ifndef CORRLENS_TOPIC_PAIR_WORKED_H
#define CORRLENS_TOPIC_PAIR_WORKED_H

#include "analysis/results.h"

/* Lines of at most 76 columns or of prose, under headings that start with "# ". There are three
 * parts: the estimate, its textbook test, and the correction for the family. The text starts with
 * the part that gives the named column of the table of edges. A part is left out where no short
 * formula gives the analysis's number, so the text may be empty. The caller frees it. */
char *worked_formulas(const Analysis *analysis, const EdgeReport *report, const char *column);

#endif
