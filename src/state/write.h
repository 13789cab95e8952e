/* Writing what is shown to a file, in the background. */
#ifndef CORRLENS_STATE_WRITE_H
#define CORRLENS_STATE_WRITE_H

#include "state/session.h"

/* Starts writing the view's figure or the listed edges, as the path's extension says. Unless
 * `replace` is set, an existing file is an error that asks for "write!". */
bool write_start(Session *session, const char *path, bool replace, Error *err);

/* "edges.tsv: 15 edges", for a job that has succeeded. */
const char *write_outcome(const Job *job);

#endif
