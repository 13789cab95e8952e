/* One setting as the text that a user types and reads. */
#ifndef CORRLENS_SETTINGS_SETTING_TEXT_H
#define CORRLENS_SETTINGS_SETTING_TEXT_H

#include "settings/setting_table.h"

/* The defaults; and the defaults of the view and the simulation around an analysis's settings. */
Settings settings_initial(void);
Settings settings_around(const AnalysisSettings *analysis);

/* A setting in its one standard spelling, interned; NULL if it has no value. Knobs give a line for
 * each that has been turned. The others take one part of the settings. */
const char *setting_text(const Settings *settings, SettingId id);
const char *analysis_setting_text(const AnalysisSettings *settings, SettingId id);

const char *view_setting_text(const ViewSettings *view, SettingId id);

/* Sets one setting from its text, or leaves all as they were. "" restores the initial value. It
 * neither loads what a source brings nor looks inside a pin: settings_set does. */
bool setting_read(Settings *settings, SettingId id, const char *text, Error *err);

/* Puts "--NAME TEXT: " before the message, and is false. */
bool setting_blame(SettingId id, const char *text, Error *err);

/* "spline:4" for a choice with its usual argument, or "spline:DF" as the help shows it. The caller
 * frees it. */
char *choice_text(const Choice *choice, bool with_value);

/* "NAME=VALUE" for one of the demo's knobs. The caller frees it. */
char *knob_assignment(const AnalysisSettings *settings, size_t knob);

#endif
