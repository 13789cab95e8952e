/* Why a variable that the user looks for is no feature of an analysis. */
#ifndef CORRLENS_ANALYSIS_ABSENCE_H
#define CORRLENS_ANALYSIS_ABSENCE_H

#include "analysis/analysis.h"

/* If `text` is the name of a variable that is no feature, or is part of such a name and of no
 * feature's, this fails with the reason: "IL6 was dropped as mostly missing". */
bool absence_check(const Analysis *analysis, const char *text, Error *err);

#endif
