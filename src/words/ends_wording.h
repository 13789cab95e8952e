/* A family of these against those, in words. Each function gives NULL if it is all pairs. */
#ifndef CORRLENS_WORDS_ENDS_WORDING_H
#define CORRLENS_WORDS_ENDS_WORDING_H

#include "analysis/analysis.h"

/* "weight against 2,500 features" */
char *wording_ends(const Analysis *analysis);

/* Sentences that name the family, and say when its p-values hold. */
char *wording_family(const Analysis *analysis);

/* That, and for a methods paragraph how the features at the ends were prepared and chosen. */
char *wording_ends_method(const Analysis *analysis);

#endif
