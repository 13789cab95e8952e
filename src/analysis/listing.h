/* The edges that --show, --filter and --sort ask for. None of them changes the family of tests. */
#ifndef CORRLENS_ANALYSIS_LISTING_H
#define CORRLENS_ANALYSIS_LISTING_H

#include "analysis/analysis.h"

/* The most that a screen or a figure lists. */
enum { EDGES_HELD = 100000 };

/* Immutable, and shared by reference. */
typedef struct {
    Analysis *analysis;
    EdgeList list;
    bool cut_short; /* the caller's limit left edges out */
} Listing;

/* Lists at most `limit` edges, the strongest. */
Listing *listing_new(Analysis *analysis, size_t limit, Progress *progress, Error *err);
Listing *listing_ref(Listing *listing);
void listing_unref(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_unref)

/* For an edge weaker than those the network holds, the adjusted p-value is an upper bound. */
EdgeReport listing_report(const Listing *listing, size_t row);

/* The row of a pair, or NOT_FOUND. */
size_t listing_find(const Listing *listing, size_t from, size_t to);

/* The edge that --pair names, or else the first that is listed. */
bool listing_chosen_edge(const Listing *listing, Edge *edge, Error *err);

/* Flags the features that --filter matches, or gives NULL if there is no filter. The caller frees
 * the flags. Fails if none matches. */
bool listing_filter(const Analysis *analysis, bool **touching, Error *err);

#endif
