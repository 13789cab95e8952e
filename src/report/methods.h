/* An analysis as the methods paragraph of a paper. */
#ifndef CORRLENS_REPORT_METHODS_H
#define CORRLENS_REPORT_METHODS_H

#include "analysis/results.h"

/* What was done, from the stages themselves, so that every "auto" is resolved. It needs the
 * verdict. The caller frees each. */
char *methods_paragraph(const Analysis *analysis);

/* What the result does not show. */
char *methods_limits(const Analysis *analysis);

/* A paragraph each for the shuffle check, the score and the pin, where the analysis has them. */
GPtrArray *methods_other_results(const Analysis *analysis);

#endif
