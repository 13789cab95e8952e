/* How two values of the settings differ. */
#ifndef CORRLENS_SETTINGS_CHANGES_H
#define CORRLENS_SETTINGS_CHANGES_H

#include "settings/setting_text.h"

/* Compare and copy one setting of the analysis. */
bool setting_differs(const AnalysisSettings *a, const AnalysisSettings *b, SettingId id);
void setting_copy(AnalysisSettings *to, const AnalysisSettings *from, SettingId id);

bool settings_equal(const Settings *a, const Settings *b);

/* One use of a setting, as it would be typed. */
typedef struct {
    SettingId id;
    const char *text;
} Assignment;

/* The Assignments that turn `from` into `to`, in order. The two have one source. */
GArray *settings_changes(const Settings *from, const Settings *to);

#endif
