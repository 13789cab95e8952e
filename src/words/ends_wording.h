/* A family of these against those, in words. Each text is NULL if it is all pairs. */
#ifndef CORRLENS_WORDS_ENDS_WORDING_H
#define CORRLENS_WORDS_ENDS_WORDING_H

#include "analysis/analysis.h"

/* "weight against 2,500 features" */
char *wording_ends(const Analysis *analysis);

/* Sentences that name the family, and say when its p-values hold. */
char *wording_family(const Analysis *analysis);

/* That, and for a methods paragraph how the features at the ends were prepared and chosen. */
char *wording_ends_method(const Analysis *analysis);

/* How many of the cohort's features are numeric covariates that stand at an end. */
size_t wording_count_traits(const Cohort *cohort);

#endif
