/* Whether each group is like the baseline in the covariates that are adjusted for. */
#ifndef CORRLENS_WORDS_BALANCE_H
#define CORRLENS_WORDS_BALANCE_H

#include "adjust/fit.h"

/* Adds a note if it is not: a mean, or a level's share, is a quarter of a pooled SD apart, or
 * one SD is half as large again as the other. It describes these samples, and is no test. */
void balance_add_note(GPtrArray *notes, const Fit *fit);

#endif
