/* What was found in the data, and what "auto" did about them, in words. Each result belongs to the
 * caller. */
#ifndef CORRLENS_WORDS_DATA_WORDING_H
#define CORRLENS_WORDS_DATA_WORDING_H

#include "analysis/findings.h"

/* A warning for each of findings_first, with what to try as an option of the command line. */
GPtrArray *wording_findings(const Analysis *analysis);

/* A finding's mend, such as "adjust age", as an option that is quoted if a shell needs that. */
char *wording_mend(const char *mend);

/* "Auto chose --transform tmm, because ...": a sentence for each setting that prepares the
 * data, if its "auto" changed something. */
GPtrArray *wording_choices(const Analysis *analysis);

/* The same without reasons, as in "transform tmm, missing pairwise"; NULL if there are none. */
char *wording_choices_briefly(const Analysis *analysis);

#endif
