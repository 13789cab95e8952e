/* The pinned analysis, which the present one is compared with. It is held in --pin as the lines
 * "SETTING=VALUE" by which it differs from the present settings, or as "same". */
#ifndef CORRLENS_ANALYSIS_PIN_H
#define CORRLENS_ANALYSIS_PIN_H

#include "analysis/settings.h"

/* The pinned analysis's own settings. Fails if nothing is pinned. */
bool pin_settings(const Settings *settings, Settings *pinned, Error *err);

/* After a change from `before`, rewrites the pin so that it stands for the same analysis. */
void pin_hold(Settings *settings, const Settings *before);

#endif
