/* What could be set against all the other features. */
#ifndef CORRLENS_STATE_END_SUGGESTIONS_H
#define CORRLENS_STATE_END_SUGGESTIONS_H

#include "state/setting_suggestions.h"

/* For --from: "none", the selected edge's ends that are not there already, the numeric columns, and
 * the features. None is current. The session must show an analysis. */
GPtrArray *suggestions_of_ends(const Session *session);

#endif
