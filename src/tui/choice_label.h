/* The choices in force, as the header and the side panel both give them. */
#ifndef CORRLENS_TUI_CHOICE_LABEL_H
#define CORRLENS_TUI_CHOICE_LABEL_H

#include "analysis/analysis.h"

/* False for a setting that plays no part in this analysis, whatever its value. */
bool choice_applies(const Analysis *analysis, SettingId id);

/* A few words, or a dash if it does not apply. The caller frees them. */
char *choice_in_force(const Analysis *analysis, SettingId id);

#endif
