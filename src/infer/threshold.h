/* Rules that say which edges are kept. */
#ifndef CORRLENS_INFER_THRESHOLD_H
#define CORRLENS_INFER_THRESHOLD_H

#include "edge/strongest.h"
#include "infer/multiplicity.h"

typedef enum { TAKES_NOTHING, TAKES_LEVEL, TAKES_SIZE, TAKES_COUNT, TAKES_POWER } ThresholdArgument;

typedef struct {
    bool decides; /* false if the rule neither keeps nor drops edges */
    Cut cut;
    size_t kept;
    double power; /* of a soft threshold; NaN if there is none */
} Decision;

/* The edges with the largest absolute estimates, if some are known, largest first. */
typedef struct {
    EdgeList list;
    double complete_from; /* every edge of at least this size is listed; may be INFINITY */
} LargestEdges;

typedef struct ThresholdRule ThresholdRule;

typedef struct {
    const ThresholdRule *rule;
    double value;    /* NaN for a power that is to be chosen */
    bool is_signed;  /* a soft weight is a power of (1 + w)/2, and not of |w| */
    double at_least; /* the size that a kept edge must also have; 0 for any */
} Threshold;

/* A rule decides by adjusted p-values if it has a `procedure`, or by the estimates if it has
 * `decide`. With neither it makes no decision. */
struct ThresholdRule {
    const char *name;
    const char *argument; /* its name in the help */
    const char *means;
    ThresholdArgument takes;
    double usual; /* the value when none is given */
    const Procedure *procedure;
    /* `largest` may save a sweep, and may be empty. */
    bool (*decide)(const EdgeSource *source, LargestEdges largest, Threshold threshold,
                   Decision *out, Progress *progress, Error *err);
    /* It suits only a penalty that sets edges to exactly zero. */
    bool needs_zeros;
    bool permutes; /* its cut comes from the permutations' largest statistics */
    bool pools;    /* it estimates its error rate from permutations of its own, pooled over edges */
};

extern const ThresholdRule rules[]; /* the first is "auto"; ends with a NULL name */

static inline bool rule_decides(const ThresholdRule *rule)
{
    return rule->procedure || (rule->decide && rule->takes != TAKES_POWER);
}

/* What "auto" stands for; any other threshold as it is, but that `at_least` is 0 if the rule keeps
 * no set of edges. */
Threshold threshold_resolve(Threshold threshold, bool has_p, bool permuted, bool has_zeros);

/* What adjusts the p-values: the rule's own procedure, or else BY. */
const Procedure *threshold_procedure(Threshold threshold);

/* For each of `sizes`, which rise, counts the edges whose absolute estimate is at least that. */
bool threshold_count(const EdgeSource *source, const double *sizes, size_t count, size_t *out,
                     Progress *progress, Error *err);

/* Counts the edges that each cut keeps. They share a ranking, and each keeps all that the one
 * before it does. */
bool threshold_count_kept(const EdgeSource *source, const Cut *cuts, size_t count, size_t *out,
                          Progress *progress, Error *err);

/* "BY 0.05", "top 20", "BY 0.05, size ≥ 0.3"; the caller frees it. */
char *threshold_label(Threshold threshold);

#endif
