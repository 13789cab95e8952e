/* Rules that say which edges are kept. */
#ifndef CORRLENS_INFER_THRESHOLD_H
#define CORRLENS_INFER_THRESHOLD_H

#include "edge/strongest.h"
#include "infer/multiplicity.h"

typedef enum { TAKES_NOTHING, TAKES_LEVEL, TAKES_SIZE, TAKES_COUNT, TAKES_POWER } RuleArgument;

typedef struct {
    bool decides; /* false when no edge is either kept or not */
    Cut cut;
    size_t kept;
    double power; /* of a soft threshold; NaN if there is none */
} Decision;

typedef struct Rule Rule;

typedef struct {
    const Rule *rule;
    double value;   /* NaN for a power that is to be chosen */
    bool is_signed; /* a soft weight is a power of (1 + w)/2, and not of |w| */
} Threshold;

/* A rule has a procedure, or a way to decide by the size of the estimates, or neither. */
struct Rule {
    const char *name;
    const char *argument; /* its name in the help */
    const char *means;
    RuleArgument takes;
    double usual; /* the value when none is given */
    const Procedure *procedure;
    /* `largest` are the first edges by size, or none if those are not known. */
    bool (*decide)(const EdgeSource *source, EdgeList largest, Threshold threshold, Decision *out,
                   Progress *progress, Error *err);
    bool needs_zeros;
    bool permutes; /* its cut comes from the permutations' largest statistics */
};

extern const Rule rules[]; /* the first is "auto"; ends with a NULL name */

/* What "auto" stands for; any other threshold as it is. */
Threshold threshold_resolve(Threshold threshold, bool has_p, bool permuted, bool has_zeros);

/* What adjusts the p-values: the rule's own procedure, or else BY. */
const Procedure *threshold_procedure(Threshold threshold);

/* Counts the edges that reach each of some rising sizes. */
bool threshold_count(const EdgeSource *source, const double *sizes, size_t count, size_t *out,
                     Progress *progress, Error *err);

/* "BY 0.05", "top 20"; the caller frees it. */
char *threshold_label(Threshold threshold);

#endif
