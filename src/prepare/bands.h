/* The groups of a slope: bands of a numeric covariate, with about as many samples in each. */
#ifndef CORRLENS_PREPARE_BANDS_H
#define CORRLENS_PREPARE_BANDS_H

#include "prepare/cohort.h"

enum { USUAL_BAND = 20, SMALLEST_BAND = 6 }; /* samples */

/* Makes a group of each band of scope->group, whose `level` is the band's mean. Equal values share
 * a band. If the covariate varies within a band, it is added to those that are adjusted for, as a
 * trend in two features' means would otherwise pass for an edge. */
bool bands_form(Cohort *cohort, Error *err);

#endif
