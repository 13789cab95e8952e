/* Other cohorts that a study might have had. */
#ifndef CORRLENS_RESAMPLE_REDRAW_H
#define CORRLENS_RESAMPLE_REDRAW_H

#include "analysis/analysis.h"

typedef Cohort *Redraw(const Analysis *analysis, Random *random, Error *err);

/* People drawn with replacement, within groups. Copies of a person share a fold. */
Redraw redraw_people;

/* With two groups, the labels shuffled over each group's own residuals; a person in both has the
 * two swapped or not. With one, each feature's residuals shuffled on their own. */
Redraw redraw_under_null;

/* The cohort itself. */
Redraw redraw_same;

#endif
