/* The contrasts that a variable allows: any two of its levels, in either order. A few levels are
 * offered as pairs. Many are chosen in steps: COL, then COL=REFERENCE, then COL=REFERENCE,OTHER. */
#ifndef CORRLENS_STATE_CONTRAST_SUGGESTIONS_H
#define CORRLENS_STATE_CONTRAST_SUGGESTIONS_H

#include "prepare/cohort.h"
#include "state/suggestion.h"

/* `now` is the setting's text, or NULL. */
void contrast_suggestions_add(GPtrArray *suggestions, const Dataset *dataset, size_t variable,
                              const char *now);

/* If `now` is one of the first two steps, adds the suggestions of the next and returns true. */
bool contrast_suggestions_continue(GPtrArray *suggestions, const Dataset *dataset, const char *now);

#endif
