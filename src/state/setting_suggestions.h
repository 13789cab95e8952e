/* The values to suggest for a setting. Each function gives an array of Suggestion *, perhaps empty.
 */
#ifndef CORRLENS_STATE_SETTING_SUGGESTIONS_H
#define CORRLENS_STATE_SETTING_SUGGESTIONS_H

#include "state/session.h"
#include "state/suggestion.h"

/* Values for a setting. `dataset` and `shown` may be NULL. */
GPtrArray *suggestions_for(SettingId id, const Settings *settings, const Dataset *dataset,
                           const Analysis *shown);

/* The answers that an error offers to its own question. */
GPtrArray *suggestions_of_answers(const Error *err);

/* Penalties, with their cost for the shown analysis. */
GPtrArray *suggestions_of_penalties(const Session *session);

/* Edge definitions, grouped as marginal, residual and graphical; choosing one may change the
 * adjustment. */
GPtrArray *suggestions_of_edges(const Session *session);

#endif
