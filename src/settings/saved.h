/* Saved analyses: FILE.corrlens, as corrlens-analysis(5) describes it. */
#ifndef CORRLENS_SETTINGS_SAVED_H
#define CORRLENS_SETTINGS_SAVED_H

#include "settings/settings.h"

/* Whether a path is that of a saved analysis. */
bool saved_is_named(const char *path);

/* Replaces `settings` by the file's. */
bool saved_read(const char *path, Settings *settings, Error *err);

/* Fails if a file that the settings name could not be found again, as a pipe cannot. */
bool saved_check(const Settings *settings, Error *err);

/* The contents of a saved analysis that is to stand at `path`; inputs_record_sums comes first. */
GString *saved_text(const Settings *settings, const char *path, Error *err);

#endif
