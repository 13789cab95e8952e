/* The edges that --show, --filter and --sort ask for. None of them changes the family of tests. */
#ifndef CORRLENS_ANALYSIS_LISTING_H
#define CORRLENS_ANALYSIS_LISTING_H

#include "analysis/results.h"

/* Immutable, and shared by reference. */
typedef struct {
    Analysis *analysis;
    ViewSettings view;
    SimulationSettings simulation;
    EdgeList list;
    bool cut_short; /* the caller's limit left edges out */
} Listing;

/* Lists the strongest `limit` edges at most. It copies the view and simulation settings. */
Listing *listing_new(Analysis *analysis, const Settings *settings, size_t limit, Progress *progress,
                     Error *err);
Listing *listing_ref(Listing *listing);
void listing_unref(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_unref)

/* The adjusted p-value is exact for the edges that the scan holds, and an upper bound for weaker
 * ones. */
EdgeReport listing_report(const Listing *listing, size_t row);

/* The settings that give this listing again, and that a change starts from. */
Settings listing_settings(const Listing *listing);

/* The row of a pair, or NOT_FOUND. */
size_t listing_find(const Listing *listing, size_t from, size_t to);

/* The edge that --pair names, or else the first that is listed. */
bool listing_chosen_edge(const Listing *listing, Edge *edge, Error *err);

/* Flags the features that --filter matches, or gives NULL if there is no filter. The caller frees
 * the flags. Fails if none matches. */
bool listing_filter(const Analysis *analysis, const char *text, bool **touching, Error *err);

/* All the edges that the listing's view asks for, given its filter's flags. Fails if it asks for
 * the kept edges, and the threshold keeps no set. */
bool listing_selection(const Listing *listing, const bool *touching, Selection *out, Error *err);

#endif
