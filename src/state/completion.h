/* Ways to finish what is being typed. Each gives an array of Suggestion *, which may be empty. */
#ifndef CORRLENS_STATE_COMPLETION_H
#define CORRLENS_STATE_COMPLETION_H

#include "state/setting_suggestions.h"

/* The folders and tables whose paths start with `start`. */
GPtrArray *completion_of_path(const char *name, const char *start, bool with_folders);

/* Ways to finish the value in a line of the command language. Each suggestion's `lines` is the
 * whole line. */
GPtrArray *completion_of_line(const Session *session, const char *line);

#endif
