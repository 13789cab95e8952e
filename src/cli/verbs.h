/* The batch interface. */
#ifndef CORRLENS_CLI_VERBS_H
#define CORRLENS_CLI_VERBS_H

#include "plot/figures.h"

typedef struct {
    Analysis *analysis;       /* with no stages yet */
    const FigureKind *figure; /* for "plot" */
    Progress *progress;
    GString *remarks; /* for standard error, once the work is done */
} Request;

typedef struct {
    const char *name;
    const char *usage; /* what follows the name */
    const char *means;
    bool takes_figure;
    bool (*run)(const Request *request, Error *err);
} Verb;

extern const Verb verbs[]; /* ends with a NULL name */

#endif
