/* How two networks differ, in words. Each text belongs to the caller. */
#ifndef CORRLENS_WORDS_REWIRING_WORDING_H
#define CORRLENS_WORDS_REWIRING_WORDING_H

#include "analysis/rewiring.h"

#define REWIRING_MEANS "A feature’s rewiring is the root mean square of the changes in its edges."

/* Whether a contrast has so many features that the networks are worth comparing as wholes. */
bool wording_compares_wholes(const Analysis *analysis);

/* Whether it also keeps so few edges that a reader might take the networks to be the same. */
bool wording_keeps_few(const Analysis *analysis);

/* Whether the networks differ at all, and how many features are rewired. */
char *wording_wholes(const Analysis *analysis, const Rewiring *rewiring);

/* The same if the tests have been run. Otherwise why not. */
char *wording_rewiring(const Analysis *analysis);

/* What one feature's numbers mean. `size` is its rewiring. */
char *wording_rewired_feature(const Analysis *analysis, size_t feature, double size);

/* For a verb's summary: the commands to try when few edges are kept. NULL at other times. */
char *wording_other_questions(const Analysis *analysis);

/* For a report: how the tests were done. */
char *wording_rewiring_method(const Analysis *analysis, const Rewiring *rewiring);

#endif
