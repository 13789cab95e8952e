/* The files that an analysis reads, and whether they are still those it was saved with. */
#ifndef CORRLENS_SETTINGS_INPUTS_H
#define CORRLENS_SETTINGS_INPUTS_H

#include "read/dataset.h"
#include "settings/changes.h"

/* The setting that one use of a setting is about: itself, or the one inside a line of --pin. */
Assignment inputs_innermost(Assignment use);

/* Whether its value is a list of names, which may be given as @FILE. */
bool inputs_takes_list(SettingId id);

/* The path in one use of a setting, or NULL if it names no file; the caller frees it. `*start` is
 * where it stands in the text. */
char *inputs_path_in(Assignment use, size_t *start);

/* A use as it is read from a file in the folder `home`, and as it is written for one: any path in
 * it then starts at that folder. The text is interned. */
Assignment inputs_from(Assignment use, const char *home);
Assignment inputs_for(Assignment use, const char *home);

/* Whether `path` is one of the files, by whatever links. */
bool inputs_include(const AnalysisSettings *settings, const char *path);

/* For Dataset.stamps: the size and time of each file that it is about to be read from. */
const char *inputs_stamps(const AnalysisSettings *settings);

/* The same for every other file: the lists, the reference, and those of the pin. */
const char *inputs_list_stamps(const AnalysisSettings *settings);

/* Whether a file that the setting names has changed between two of those. */
bool inputs_were_edited(const AnalysisSettings *settings, SettingId id, const char *then,
                        const char *now);

/* Sets --checksum to "file:SUM,meta:SUM", each the start of a SHA-256. A file that has been written
 * to since its stamp gets the sum "changed", which nothing matches. */
void inputs_record_sums(AnalysisSettings *settings, const Dataset *dataset,
                        const char *list_stamps);

/* Whether that found such a file. */
bool inputs_were_changed(const AnalysisSettings *settings);

/* Adds a warning for each file that does not match --checksum. It reads them all. */
void inputs_note_changes(const AnalysisSettings *settings, GPtrArray *notes);

#endif
