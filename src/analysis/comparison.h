/* What became of each edge between the pinned analysis and the present one. The counts are exact;
 * the lists and the sample have fixed limits. Immutable, and shared by reference. */
#ifndef CORRLENS_ANALYSIS_COMPARISON_H
#define CORRLENS_ANALYSIS_COMPARISON_H

#include "analysis/matching.h"

enum { CHANGES_LISTED = 10000 };

struct Comparison {
    EdgeMatching *matching;
    bool decides; /* both thresholds do; else every shared edge has CHANGE_NEITHER */
    size_t counts[CHANGE_KINDS];
    bool *touching; /* the matching's features that --filter matches; NULL for all */
    size_t
        matches[CHANGE_KINDS]; /* of the counts, those with such a feature; only they are listed */
    size_t barely_lost;        /* lost edges that keep nine tenths of their size, or more */
    /* Changes by kind, the largest first. CHANGE_NEITHER is listed only if nothing decides. */
    GArray *list;
    size_t starts[CHANGE_KINDS + 1]; /* of each kind in the list */
    GArray *sample;                  /* of the shared Changes, to plot */
    bool is_sampled;                 /* some are left out of that */
};

/* Both analyses need their verdicts, and must outlive the result. It takes at most one pass. */
Comparison *comparison_new(const Analysis *before, const Analysis *after, Progress *progress,
                           Error *err);
void comparison_unref(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_unref)

static inline const Change *comparison_at(const Comparison *comparison, size_t row)
{
    return &g_array_index(comparison->list, Change, row);
}

static inline bool comparison_admits(const Comparison *comparison, const Change *change)
{
    const bool *touching = comparison->touching;
    return !touching || touching[change->from] || touching[change->to];
}

static inline size_t comparison_listed(const Comparison *comparison, ChangeKind kind)
{
    return comparison->starts[kind + 1] - comparison->starts[kind];
}

/* Whether the list of one kind goes by how far the edges moved, and not by their size. */
static inline bool comparison_ranks_by_change(const EdgeMatching *matching, ChangeKind kind)
{
    return matching->same_scale && matching->sources[BEFORE] != matching->sources[AFTER] &&
           kind != CHANGE_ONLY_BEFORE && kind != CHANGE_ONLY_AFTER;
}

/* The edges that both analyses have. */
size_t comparison_shared(const Comparison *comparison);

#endif
