/* The pinned analysis, which the present one is compared with. It is held in --pin as the lines
 * "SETTING=VALUE" by which it differs from the present settings, or as "same". The two share their
 * source and their reference. */
#ifndef CORRLENS_SETTINGS_PIN_H
#define CORRLENS_SETTINGS_PIN_H

#include "settings/changes.h"

/* Adds a line to the pin, as setting_read would, unless the pin could then not be read. */
bool pin_read(Settings *settings, const char *text, Error *err);

/* The pinned analysis's own settings. Fails if nothing is pinned. */
bool pin_settings(const AnalysisSettings *settings, AnalysisSettings *pinned, Error *err);

/* After a change from `before`, rewrites the pin so that it stands for the same analysis. */
void pin_hold(AnalysisSettings *settings, const AnalysisSettings *before);

/* How `own` differs from `other`, as "adjust batch, edge spearman"; "" if it does not. The caller
 * frees it. */
char *pin_difference(const AnalysisSettings *own, const AnalysisSettings *other);

#endif
