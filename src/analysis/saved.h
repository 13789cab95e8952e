/* Saved analyses: FILE.corrlens. */
#ifndef CORRLENS_ANALYSIS_SAVED_H
#define CORRLENS_ANALYSIS_SAVED_H

#include "analysis/settings.h"

/* Whether a path is that of a saved analysis. */
bool saved_is_named(const char *path);

/* Replaces `settings` by the file's, but for the threads and the graphics. */
bool saved_read(const char *path, Settings *settings, Error *err);

#endif
