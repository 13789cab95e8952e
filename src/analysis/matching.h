/* The edges of two analyses side by side, matched by the names of their features. Neither set of
 * edges is held: a pass fills a tile of each at a time. */
#ifndef CORRLENS_ANALYSIS_MATCHING_H
#define CORRLENS_ANALYSIS_MATCHING_H

#include "analysis/results.h"

typedef enum { BEFORE, AFTER, SIDES } ComparisonSide;

typedef enum {
    FATE_LOST,
    FATE_GAINED,
    FATE_FLIPPED,     /* kept by both, with opposite signs */
    FATE_KEPT,        /* kept by both, otherwise */
    FATE_ONLY_BEFORE, /* kept by the one analysis that has such an edge */
    FATE_ONLY_AFTER,
    FATE_NEITHER, /* in both, and kept by neither; every shared edge, if a threshold keeps no set */
    FATE_COUNT
} Fate;

typedef struct {
    uint32_t from, to;      /* among the matching's features; from < to */
    double estimate[SIDES]; /* NaN where there is no such edge */
    Fate fate;
} Change;

/* It borrows from the two analyses' verdicts and what those were made of. */
typedef struct {
    const EdgeSource *sources[SIDES];
    const Cut *cuts[SIDES]; /* both NULL unless both thresholds decide */
    bool same_signs;        /* the sign of an edge means the same in both */
    bool same_scale;        /* and so does its size */
    size_t count;           /* the features of `after` in their order, then the rest of `before` */
    const char **names;
    size_t *places[SIDES]; /* in each analysis, or NOT_FOUND */
} Pairing;

Pairing *pairing_new(const Analysis *before, const Analysis *after);
void pairing_free(Pairing *pairing);

/* The kind of change in an edge that both analyses have. */
static inline Fate pairing_fate(const Pairing *pairing, const double estimate[SIDES],
                                const bool kept[SIDES])
{
    if (kept[BEFORE] != kept[AFTER])
        return kept[BEFORE] ? FATE_LOST : FATE_GAINED;
    if (!kept[AFTER])
        return FATE_NEITHER;
    return pairing->same_signs && estimate[BEFORE] * estimate[AFTER] < 0 ? FATE_FLIPPED : FATE_KEPT;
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

/* Gives the sink every edge that both analyses have or that one keeps. Fails only when cancelled.
 */
bool pairing_pass(const Pairing *pairing, ChangeSink *sink, Progress *progress, Error *err);

#endif
