/* The edges of two analyses side by side, matched by the names of their features. Neither set of
 * edges is held: a pass fills a tile of each at a time. */
#ifndef CORRLENS_ANALYSIS_MATCHING_H
#define CORRLENS_ANALYSIS_MATCHING_H

#include "analysis/results.h"

typedef enum { BEFORE, AFTER, SIDES } ComparisonSide;

typedef enum {
    CHANGE_LOST,
    CHANGE_GAINED,
    CHANGE_FLIPPED,     /* kept by both, with opposite signs */
    CHANGE_KEPT,        /* kept by both, otherwise */
    CHANGE_ONLY_BEFORE, /* kept by the one analysis that has such an edge */
    CHANGE_ONLY_AFTER,
    /* In both and kept by neither. If a threshold keeps no set, every shared edge is this. */
    CHANGE_NEITHER,
    CHANGE_KINDS
} ChangeKind;

typedef struct {
    uint32_t from, to;      /* among the matching's features; from < to */
    double estimate[SIDES]; /* NaN where there is no such edge */
    ChangeKind kind;
} Change;

/* It borrows the two analyses' verdicts, networks and datasets, which must outlive it. */
typedef struct {
    const EdgeSource *sources[SIDES];
    const Cut *cuts[SIDES]; /* both NULL unless both thresholds decide */
    bool same_signs;        /* the sign of an edge means the same in both */
    bool same_scale;        /* and so does its size */
    size_t count;           /* the features of `after` in their order, then the rest of `before` */
    const char **names;
    size_t *places[SIDES]; /* in each analysis, or NOT_FOUND */
} EdgeMatching;

EdgeMatching *matching_new(const Analysis *before, const Analysis *after);
void matching_free(EdgeMatching *matching);

/* The kind of change in an edge that both analyses have. */
static inline ChangeKind matching_change_kind(const EdgeMatching *matching,
                                              const double estimate[SIDES], const bool kept[SIDES])
{
    if (kept[BEFORE] != kept[AFTER])
        return kept[BEFORE] ? CHANGE_LOST : CHANGE_GAINED;
    if (!kept[AFTER])
        return CHANGE_NEITHER;
    return matching->same_signs && estimate[BEFORE] * estimate[AFTER] < 0 ? CHANGE_FLIPPED
                                                                          : CHANGE_KEPT;
}

/* Something that reads the changes, a block at a time. Make it the first member of a struct that
 * holds the results. */
typedef struct ChangeSink ChangeSink;
struct ChangeSink {
    /* On any thread. */
    void (*digest)(ChangeSink *sink, const Change *changes, size_t count, size_t thread);
    /* Optional: follows on the same thread, one block at a time and in a fixed order. */
    void (*merge)(ChangeSink *sink, size_t thread);
    atomic_bool has_enough; /* ends the pass early */
};

/* Gives the sink every edge that both analyses have or that one keeps.
 * Fails only when cancelled. */
bool matching_pass(const EdgeMatching *matching, ChangeSink *sink, Progress *progress, Error *err);

#endif
