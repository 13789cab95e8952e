/* The record of what an analysis chose where a setting left the choice to it. It is read off the
 * results of the stages, so whatever reports a choice agrees with the numbers. */
#ifndef CORRLENS_ANALYSIS_CHOSEN_H
#define CORRLENS_ANALYSIS_CHOSEN_H

#include "analysis/analysis.h"

typedef struct {
    const char *value;  /* in force, as it would be typed; interned, and NULL for none */
    const char *reason; /* a clause to follow "because"; NULL unless the program chose the value */
} Chosen;

/* For any setting of the analysis. Until the stage that chooses has run, it is what was asked. */
Chosen analysis_chosen(const Analysis *analysis, SettingId id);

/* The analysis's settings, as a start for changing them. A choice that rested on other settings is
 * written out, so that it outlasts them: a table that --adjust showed to have its samples in rows
 * keeps them there when the adjustment goes. */
AnalysisSettings analysis_settled(const Analysis *analysis);

/* For a refit of part of the analysis's data, or of a resample: replaces "auto" for the transform
 * and the basis by what the whole analysis chose, since the part might choose otherwise. */
void analysis_keep_choices(const Analysis *analysis, AnalysisSettings *settings);

#endif
