/* The designs that a variable allows: any two of its levels, all of them, or a slope. A few levels
 * are offered as pairs. Many are chosen in steps: COL, then COL=REFERENCE, then
 * COL=REFERENCE,OTHER. */
#ifndef CORRLENS_STATE_CONTRAST_SUGGESTIONS_H
#define CORRLENS_STATE_CONTRAST_SUGGESTIONS_H

#include "settings/settings.h"
#include "state/suggestion.h"

/* Those of one variable. The one that `now` holds is marked as current. */
void contrast_suggestions_add(GPtrArray *suggestions, const Dataset *dataset, size_t variable,
                              const AnalysisSettings *now);

/* `now` is the text of --group, or NULL. If it is one of the first two steps, adds the suggestions
 * of the next and returns true. */
bool contrast_suggestions_continue(GPtrArray *suggestions, const Dataset *dataset, const char *now);

#endif
