/* Other cohorts that a study might have had. */
#ifndef CORRLENS_RESAMPLE_REDRAW_H
#define CORRLENS_RESAMPLE_REDRAW_H

#include "analysis/analysis.h"

typedef struct {
    /* Changes a copy of the cohort's values, once for all the draws. May be NULL. */
    void (*prepare)(const Analysis *analysis, gsl_matrix *values);
    /* `base` is the fit's cohort, with those values. */
    Cohort *(*draw)(const Fit *fit, const Cohort *base, Random *random, Error *err);
} Redraw;

/* People drawn with replacement, within groups. Copies of a person share a fold. */
extern const Redraw redraw_people;

/* With two groups, the labels shuffled over each group's own residuals; a person in both has the
 * two swapped or not. With one, each feature's residuals shuffled on their own. */
extern const Redraw redraw_under_null;

/* The cohort itself. */
extern const Redraw redraw_same;

#endif
