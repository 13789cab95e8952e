/* Rules that say which edges are kept. */
#ifndef CORRLENS_INFER_THRESHOLD_H
#define CORRLENS_INFER_THRESHOLD_H

#include "infer/multiplicity.h"

typedef enum { TAKES_NOTHING, TAKES_LEVEL, TAKES_SIZE, TAKES_COUNT } RuleArgument;

typedef struct {
    bool decides; /* false when no edge is either kept or not */
    Cut cut;
    size_t kept;
} Decision;

/* A rule has a procedure, or a way to decide by the size of the estimates, or neither. */
typedef struct {
    const char *name;
    const char *argument; /* its name in the help */
    const char *means;
    RuleArgument takes;
    double usual; /* the value when none is given */
    const Procedure *procedure;
    bool (*decide)(const EdgeSource *source, double value, Decision *out, Progress *progress,
                   Error *err);
} Rule;

extern const Rule rules[]; /* the first is "auto"; ends with a NULL name */

typedef struct {
    const Rule *rule;
    double value;
} Threshold;

/* What "auto" stands for; any other threshold as it is. */
Threshold threshold_resolve(Threshold threshold);

/* "BY 0.05", "top 20"; the caller frees it. */
char *threshold_label(Threshold threshold);

#endif
