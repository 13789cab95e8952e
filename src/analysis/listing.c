#include "analysis/listing.h"

#include "analysis/absence.h"
#include "analysis/chosen.h"

#include <stdlib.h>

bool listing_filter(const Analysis *analysis, const char *text, bool **touching, Error *err)
{
    *touching = NULL;
    if (!text)
        return true;
    const Cohort *cohort = analysis->cohort;
    g_autofree bool *flags = NEW(bool, cohort_features(cohort));
    /* A whole name means that feature alone: F1, and not F10 as well. */
    const size_t named = cohort_feature_of(cohort, names_find(analysis->dataset->names, text));
    bool any = false;
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        flags[f] =
            named != NOT_FOUND ? f == named : text_contains(cohort_feature_name(cohort, f), text);
        any |= flags[f];
    }
    if (!any)
        return absence_check(analysis, text, err) &&
               fail(err, "no feature has '%s' in its name", text);
    *touching = g_steal_pointer(&flags);
    return true;
}

bool listing_selection(const Listing *listing, const bool *touching, Selection *out, Error *err)
{
    const ViewSettings *view = &listing->view;
    const Decision *decision = &listing->analysis->verdict->decision;
    size_t wanted = family_size(analysis_source(listing->analysis)->family);
    if (view->show != SHOW_ALL)
        wanted = view->show == SHOW_TOP ? view->show_count : decision->kept;
    *out = (Selection){ .ranking = view->sort == SORT_SIZE ? BY_SIZE : BY_KEY,
                        .most = wanted,
                        .cut = view->show == SHOW_KEPT ? &decision->cut : NULL,
                        .touching = touching };
    return view->show != SHOW_KEPT || decision->decides ||
           fail_usage(err, "--show kept needs a threshold that keeps some edges and not others, "
                           "such as --threshold abs:0.3");
}

/* An edge that has an estimate and no test has no place in a ranking by key. If the selection has
 * room, those edges follow the rest, largest first. */
static bool append_untested(Listing *listing, Selection selection, Progress *progress, Error *err)
{
    const Analysis *analysis = listing->analysis;
    EdgeList *list = &listing->list;
    if (selection.ranking != BY_KEY || list->count == selection.most ||
        !selection_may_keep_untested(&selection) ||
        analysis_family_size(analysis) == analysis_edge_count(analysis))
        return true;
    selection.ranking = BY_SIZE;
    selection.most -= list->count;
    selection.untested_only = true;
    EdgeList untested;
    if (!analysis_select(analysis, &selection, &untested, progress, err))
        return false;
    list->edges = g_renew(Edge, list->edges, list->count + untested.count + 1);
    for (size_t i = 0; i < untested.count; i++)
        list->edges[list->count++] = untested.edges[i];
    g_free(untested.edges);
    return true;
}

static bool select_edges(Listing *listing, size_t limit, Progress *progress, Error *err)
{
    g_autofree bool *touching = NULL;
    Selection selection;
    if (!listing_filter(listing->analysis, listing->view.filter, &touching, err) ||
        !listing_selection(listing, touching, &selection, err))
        return false;
    const size_t wanted = selection.most;
    selection.most = MIN(wanted, limit);
    if (!analysis_select(listing->analysis, &selection, &listing->list, progress, err) ||
        !append_untested(listing, selection, progress, err))
        return false;
    listing->cut_short = wanted > limit && listing->list.count == limit;
    return true;
}

static int compare_pairs(const void *a, const void *b)
{
    return edge_pair(a) < edge_pair(b) ? -1 : 1;
}

static int compare_estimates(const void *a, const void *b)
{
    const double x = ((const Edge *)a)->estimate;
    const double y = ((const Edge *)b)->estimate;
    return x != y ? (x < y) - (x > y) : compare_pairs(a, b);
}

static void listing_clear(gpointer item)
{
    Listing *listing = item;
    g_free(listing->list.edges);
    analysis_unref(listing->analysis);
}

Listing *listing_new(Analysis *analysis, const Settings *settings, size_t limit, Progress *progress,
                     Error *err)
{
    g_autoptr(Listing) listing = g_atomic_rc_box_new0(Listing);
    listing->analysis = analysis_ref(analysis);
    listing->view = settings->view;
    listing->simulation = settings->simulation;
    if (limit > 0 && !select_edges(listing, limit, progress, err))
        return NULL;
    EdgeList *list = &listing->list;
    const Sort sort = listing->view.sort;
    if (list->count > 1 && (sort == SORT_ESTIMATE || sort == SORT_PAIR))
        qsort(list->edges, list->count, sizeof(Edge),
              sort == SORT_PAIR ? compare_pairs : compare_estimates);
    return g_steal_pointer(&listing);
}

Listing *listing_ref(Listing *listing)
{
    return g_atomic_rc_box_acquire(listing);
}

void listing_unref(Listing *listing)
{
    g_atomic_rc_box_release_full(listing, listing_clear);
}

EdgeReport listing_report(const Listing *listing, size_t row)
{
    return analysis_report(listing->analysis, NULL, &listing->list.edges[row]);
}

Settings listing_settings(const Listing *listing)
{
    return (Settings){ analysis_settled(listing->analysis), listing->simulation, listing->view };
}

size_t listing_find(const Listing *listing, size_t from, size_t to)
{
    for (size_t row = 0; row < listing->list.count; row++)
        if (listing->list.edges[row].from == from && listing->list.edges[row].to == to)
            return row;
    return NOT_FOUND;
}

bool listing_chosen_edge(const Listing *listing, Edge *edge, Error *err)
{
    const Analysis *analysis = listing->analysis;
    const char *pair = listing->view.pair;
    size_t from = 0;
    size_t to = 0;
    if (pair ? !analysis_find_pair(analysis, pair, &from, &to, err)
             : listing->list.count == 0 && !fail(err, "there are no edges to choose from"))
        return false;
    *edge = pair ? source_edge(analysis_source(analysis), from, to) : listing->list.edges[0];
    return true;
}
