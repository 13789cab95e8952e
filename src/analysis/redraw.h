/* Other cohorts that a study might have had. */
#ifndef CORRLENS_ANALYSIS_REDRAW_H
#define CORRLENS_ANALYSIS_REDRAW_H

#include "analysis/results.h"

typedef struct Redraw Redraw;

/* People drawn with replacement, within groups. Copies of a person share a fold. */
extern const Redraw redraw_people;

/* With two groups, the labels shuffled over each group's own residuals; a person in both has the
 * two swapped or not. With one, each feature's residuals shuffled on their own. */
extern const Redraw redraw_under_null;

/* The cohort itself. */
extern const Redraw redraw_same;

/* What all the draws share. It borrows the analysis, which needs its fit. */
typedef struct Urn Urn;
Urn *urn_new(const Analysis *analysis, const Redraw *redraw, Error *err);
void urn_free(Urn *urn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Urn, urn_free)

/* From any thread. */
Cohort *urn_draw(const Urn *urn, Random *random, Error *err);

#endif
