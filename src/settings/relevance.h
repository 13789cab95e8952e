/* Settings that count only beside another, as --bins does beside --edge mi. */
#ifndef CORRLENS_SETTINGS_RELEVANCE_H
#define CORRLENS_SETTINGS_RELEVANCE_H

#include "settings/setting_table.h"

/* What a setting needs in order to count, as "--edge mi", if neither the analysis nor its pin has
 * that; otherwise NULL. */
const char *setting_lacks(const AnalysisSettings *settings, SettingId id);

#endif
