#include "analysis/scan.h"

#include <math.h>

enum { FEW_EDGES = 2000, SCREENED_FROM = 1 << 18 }; /* edges */

/* Only a measure made of moments can skip its test: for the others, the test also decides which
 * edges are defined. */
bool demand_skips_tests(Demand demand, const AnalysisSettings *settings)
{
    return demand.reads == READS_DECISIONS && settings->threshold.rule->decide &&
           settings->measure->by_moments && !settings->measure->is_graphical &&
           !settings_use_resampling(settings) && isnan(settings->margin);
}

static void scan_clear(gpointer item)
{
    Scan *scan = item;
    key_histogram_free(scan->histogram);
    g_free(scan->strongest.edges);
}

void scan_unref(Scan *scan)
{
    g_atomic_rc_box_release_full(scan, scan_clear);
}

/* The weakest key that can affect the verdict, in a family of this size. */
static double least_key_judged(const ScanRequest *request, size_t family)
{
    const Threshold threshold = network_threshold(request->network, request->threshold);
    const double level = threshold.rule->procedure ? threshold.value : 0;
    /* A rule that pools permutations has counted the keys for itself. */
    return procedure_least_key(threshold.rule->pools ? &by_procedure
                                                     : threshold_procedure(threshold),
                               request->network->test->null_distribution, family,
                               request->demand.reads == READS_DECISIONS ? level : 1);
}

static bool counts_every_key(const ScanRequest *request)
{
    return request->demand.reads == READS_EVERY_P && test_has_p(request->network->test);
}

static KeyHistogram *histogram_for(const ScanRequest *request)
{
    const Test *test = request->network->test;
    const size_t pairs = family_size(test->source.family);
    /* A small family is counted whole, so that any threshold can follow with no pass. */
    if (pairs < SCREENED_FROM && test_has_p(test) && request->demand.reads != READS_DECISIONS)
        return key_histogram_new(pairs, 0, 0);
    /* Pairs that turn out to have no test shrink the family, which lets weaker keys matter. This
     * allows for three in four of them; scan_extend makes up for more. */
    const double least = least_key_judged(request, pairs / 4);
    return key_histogram_new(pairs, counts_every_key(request) ? 0 : least, least);
}

/* Holding many edges slows the pass, so it is done only where it may save a second one. */
static size_t edges_to_hold(const ScanRequest *request)
{
    const Demand *demand = &request->demand;
    if (!demand->is_shown)
        return demand->listed;
    const bool reads_all_kept =
        demand->reads == READS_DECISIONS && request->threshold.rule->takes != TAKES_POWER;
    const bool can_hold_all =
        demand->draws_every_edge &&
        family_size(request->network->test->source.family) <= MOST_EDGES_LISTED;
    return MAX(demand->listed, reads_all_kept || can_hold_all ? MOST_EDGES_LISTED : FEW_EDGES);
}

Scan *scan_new(const ScanRequest *request, Consumer *companions, Progress *progress, Error *err)
{
    const Test *test = request->network->test;
    g_autoptr(Scan) scan = g_atomic_rc_box_new0(Scan);
    scan->histogram = histogram_for(request);
    Consumer *counter = key_histogram_consumer(scan->histogram);
    const bool holds_weak = request->demand.reads != READS_DECISIONS || !test_has_p(test);
    const Cut counted = cut_at(BY_KEY, holds_weak ? 0 : counter->least_key);
    const Selection selection = { .ranking = BY_KEY,
                                  .most = edges_to_hold(request),
                                  .cut = &counted };
    counter->next = companions;
    const bool ok =
        strongest_find(&test->source, &selection, counter, &scan->strongest, progress, err);
    counter->next = NULL;
    if (!ok)
        return NULL;
    key_histogram_finish(scan->histogram);
    return scan_extend(scan, request, progress, err);
}

bool scan_suffices(const Scan *scan, const ScanRequest *request)
{
    const KeyHistogram *histogram = scan->histogram;
    return key_histogram_reaches(histogram, 0) ||
           (!counts_every_key(request) &&
            key_histogram_reaches(histogram,
                                  least_key_judged(request, key_histogram_total(histogram))));
}

Scan *scan_extend(Scan *scan, const ScanRequest *request, Progress *progress, Error *err)
{
    if (scan_suffices(scan, request))
        return g_atomic_rc_box_acquire(scan);
    const double least = least_key_judged(request, key_histogram_total(scan->histogram));
    KeyHistogram *whole = key_histogram_take(&request->network->test->source, least, progress, err);
    if (!whole)
        return NULL;
    const EdgeList *held = &scan->strongest;
    Scan *extended = g_atomic_rc_box_new0(Scan);
    *extended =
        (Scan){ whole, { g_memdup2(held->edges, held->count * sizeof(Edge)), held->count } };
    return extended;
}
