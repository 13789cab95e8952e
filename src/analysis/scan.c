#include "analysis/scan.h"

#include "base/numeric.h"
#include "infer/screen.h"

#include <math.h>

enum { FEW_EDGES = 2000, SCREENED_FROM = 1 << 18, GLIMPSED_FROM = 10000000 }; /* edges */
static const double small_p = 0.05;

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

static const Procedure *procedure_of(const ScanRequest *request)
{
    const Threshold threshold = network_threshold(request->network, request->threshold);
    /* A rule that pools permutations has counted the keys for itself. */
    return threshold.rule->pools ? &by_procedure : threshold_procedure(threshold);
}

/* The weakest key that can affect the verdict, or an adjusted p-value up to `most_read`, in a
 * family of this size. */
static double least_key_judged(const ScanRequest *request, size_t family, double most_read)
{
    const Threshold threshold = network_threshold(request->network, request->threshold);
    const double level = threshold.rule->procedure ? threshold.value : 0;
    return procedure_least_key(procedure_of(request), request->network->test->null_distribution,
                               family, fmax(level, most_read));
}

/* The p-value at which the weakest of `count` edges makes all their adjusted p-values small. */
static double decisive_p(const ScanRequest *request, size_t count)
{
    const double pairs = (double)family_size(request->network->test->source.family);
    return small_p * (double)count / (pairs * procedure_factor(procedure_of(request), pairs));
}

/* The largest adjusted p-value that the caller will read, given the strongest edges. */
static double most_read(const ScanRequest *request, const EdgeList *strongest)
{
    const Demand *demand = &request->demand;
    if (demand->reads == READS_DECISIONS)
        return 0;
    if (demand->reads != READS_LISTED_P || strongest->count < MAX(demand->listed, 1))
        return 1;
    const double weakest = key_probability(request->network->test->null_distribution,
                                           strongest->edges[strongest->count - 1].key);
    return weakest <= decisive_p(request, strongest->count) ? small_p : 1;
}

static bool counts_every_key(const ScanRequest *request)
{
    return request->demand.reads == READS_EVERY_P && test_has_p(request->network->test);
}

static KeyHistogram *histogram_for(const ScanRequest *request)
{
    const Test *test = request->network->test;
    const size_t pairs = family_size(test->source.family);
    if (request->demand.reads == READS_GLIMPSE)
        return key_histogram_new(0, DBL_MAX, DBL_MAX);
    /* A small family is counted whole, so that any threshold can follow with no pass. */
    if (pairs < SCREENED_FROM && test_has_p(test) && request->demand.reads != READS_DECISIONS)
        return key_histogram_new(pairs, 0, 0);
    /* Pairs that turn out to have no test shrink the family, which lets weaker keys matter. This
     * allows for three in four of them; scan_extend makes up for more. */
    const double least = least_key_judged(request, pairs / 4, most_read(request, &(EdgeList){ 0 }));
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

/* A caller that reads only decisions has no use for an edge that cannot be kept. Without a test,
 * an edge's key is its size. */
static double least_key_held(const ScanRequest *request, const Consumer *counter)
{
    if (request->demand.reads != READS_DECISIONS)
        return 0;
    if (test_has_p(request->network->test))
        return counter->least_key;
    return request->threshold.rule->takes == TAKES_SIZE ? request->threshold.value : 0;
}

/* Once enough edges are known to have small adjusted p-values, the histogram can skip the keys
 * that bear only on large ones. In real data that is often half of the work. */
typedef struct {
    Consumer consumer;
    Consumer *counter;
    double decisive_key, raised_key;
    atomic_size_t found;
    size_t wanted;
} Raiser;

static void raise_least_key(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    Raiser *self = (Raiser *)consumer;
    if (self->found >= self->wanted)
        self->counter->least_key = self->raised_key;
    else
        self->found +=
            vector_count_reaching(tile->key, block_size(&tile->block), self->decisive_key);
}

static Raiser raiser_for(const ScanRequest *request, Consumer *counter, Consumer *next)
{
    const Test *test = request->network->test;
    const size_t wanted = edges_to_hold(request);
    const size_t bin = key_bin_reaching(test->null_distribution, decisive_p(request, wanted));
    return (Raiser){ { raise_least_key, next, DBL_MAX, INFINITY, NULL },
                     counter,
                     key_bin_start(bin),
                     least_key_judged(request, family_size(test->source.family) / 4, small_p),
                     .wanted = wanted };
}

/* One group's edges are often significant by the million, and each of those needs its test. */
bool scan_is_worth_a_glimpse(const ScanRequest *request)
{
    const Test *test = request->network->test;
    return test_has_p(test) && !design_compares(test->design) && test_is_screened(test) &&
           family_size(test->source.family) >= GLIMPSED_FROM;
}

Scan *scan_new(const ScanRequest *request, Consumer *companions, Progress *progress, Error *err)
{
    const Test *test = request->network->test;
    g_autoptr(Scan) scan = g_atomic_rc_box_new0(Scan);
    scan->histogram = histogram_for(request);
    Consumer *counter = key_histogram_consumer(scan->histogram);
    const Cut held = cut_at(BY_KEY, least_key_held(request, counter));
    const Selection selection = { .ranking = BY_KEY, .most = edges_to_hold(request), .cut = &held };
    const bool may_raise = request->demand.reads == READS_LISTED_P && test_has_p(test) &&
                           family_size(test->source.family) >= SCREENED_FROM;
    Raiser raiser = may_raise ? raiser_for(request, counter, companions) : (Raiser){ 0 };
    counter->next = may_raise ? &raiser.consumer : companions;
    const bool ok =
        strongest_find(&test->source, &selection, counter, &scan->strongest, progress, err);
    counter->next = NULL;
    if (!ok)
        return NULL;
    key_histogram_finish(scan->histogram);
    const EdgeList *strongest = &scan->strongest;
    const double weakest = strongest->count ? strongest->edges[strongest->count - 1].key : INFINITY;
    scan->complete_from =
        strongest->count < selection.most ? held.least : nextafter(weakest, INFINITY);
    scan->is_glimpse = request->demand.reads == READS_GLIMPSE;
    return scan->is_glimpse ? g_steal_pointer(&scan) : scan_extend(scan, request, progress, err);
}

static double least_key_needed(const Scan *scan, const ScanRequest *request)
{
    return least_key_judged(request, key_histogram_total(scan->histogram),
                            most_read(request, &scan->strongest));
}

bool scan_suffices(const Scan *scan, const ScanRequest *request)
{
    if (scan->is_glimpse)
        return false;
    return key_histogram_reaches(scan->histogram, 0) ||
           (!counts_every_key(request) &&
            key_histogram_reaches(scan->histogram, least_key_needed(scan, request)));
}

Scan *scan_extend(Scan *scan, const ScanRequest *request, Progress *progress, Error *err)
{
    if (scan_suffices(scan, request))
        return g_atomic_rc_box_acquire(scan);
    const double least = least_key_needed(scan, request);
    KeyHistogram *whole = key_histogram_take(&request->network->test->source, least, progress, err);
    if (!whole)
        return NULL;
    const EdgeList *held = &scan->strongest;
    Scan *extended = g_atomic_rc_box_new0(Scan);
    *extended = (Scan){ whole,
                        { g_memdup2(held->edges, held->count * sizeof(Edge)), held->count },
                        scan->complete_from,
                        false };
    return extended;
}
