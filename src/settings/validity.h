/* Which combinations of settings have a meaning, as far as that is known without the data. */
#ifndef CORRLENS_SETTINGS_VALIDITY_H
#define CORRLENS_SETTINGS_VALIDITY_H

#include "settings/settings.h"

/* Refuses a combination that has no meaning, with the reason; or just such a threshold. */
bool settings_check(const AnalysisSettings *settings, Error *err);
bool settings_check_threshold(const AnalysisSettings *settings, Error *err);

/* Refuses settings under which shuffled data would not show the null. */
bool settings_check_shuffling(const AnalysisSettings *settings, Error *err);

/* Why the edges can have no p-values, as a clause; NULL if the settings allow them. The data
 * may still rule them out; see Network.untested. */
const char *settings_never_tested(const AnalysisSettings *settings);

/* The same analysis by the calibrated test, with any threshold that needs resampling reset. */
AnalysisSettings settings_without_resampling(const AnalysisSettings *settings);

#endif
