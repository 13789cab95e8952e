/* Settings from the words of a command line, and back. */
#ifndef CORRLENS_SETTINGS_COMMAND_LINE_H
#define CORRLENS_SETTINGS_COMMAND_LINE_H

#include "settings/changes.h"

/* Sets one setting from what a user typed, or leaves all as they were. "" restores the initial
 * value. A new source resets the rest, but for the threads and the graphics, and brings its own. */
bool settings_set(Settings *settings, SettingId id, const char *text, Error *err);

/* Applies "--name value", "--name=value", "-o FILE" and a data file, in the table's order. */
bool settings_parse(Settings *settings, char *const *arguments, Error *err);

/* The two halves of settings_parse. The Assignments point into the words. */
GArray *settings_read_words(char *const *arguments, Error *err);
bool settings_assign(Settings *settings, const GArray *assignments, Error *err);

/* The source and what differs from its own settings, quoted for a shell. The caller frees it. */
char *settings_command_line(const Settings *settings);

#endif
