/* Writing what is shown to a file, in the background. */
#ifndef CORRLENS_STATE_WRITE_H
#define CORRLENS_STATE_WRITE_H

#include "state/session_state.h"
#include "state/suggestion.h"

/* Starts writing whatever the path's ending stands for. Unless `replace` is set, an existing file
 * or a very large one is an error that asks for "write!". The job's remark reads "edges.tsv: the 15
 * listed edges". */
bool write_start(Session *session, const char *path, bool replace, Error *err);

/* A name for each thing that can be written now: made from `typed`, or the usual one for "". */
GPtrArray *write_suggestions(const Session *session, const char *typed);

#endif
