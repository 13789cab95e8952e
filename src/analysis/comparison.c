#include "analysis/comparison.h"

#include "analysis/listing.h"
#include "base/numeric.h"

#include <string.h>

/* About how many edges are sampled: of those that either analysis keeps, and of the rest. */
enum { KEPT_SAMPLED = 4000, REST_SAMPLED = 2000 };

/* What one thread has seen. */
typedef struct {
    size_t counts[FATE_COUNT], matches[FATE_COUNT], barely_lost;
    GArray *largest[FATE_COUNT];
    double floors[FATE_COUNT]; /* a smaller change than this will not be listed */
    GArray *sample;
} ThreadChanges;

typedef struct {
    ChangeSink sink;
    const Comparison *comparison;
    Pairing *pairing;
    uint64_t chances[FATE_COUNT]; /* of being sampled, out of 2³² */
    ThreadChanges *seen;
    size_t threads;
} ChangeCounter;

static inline double change_size(const Pairing *pairing, const Change *change)
{
    const double *estimate = change->estimate;
    if (comparison_ranks_by_change(pairing, change->fate))
        return fabs(estimate[AFTER] - estimate[BEFORE]);
    return fabs(
        estimate[change->fate == FATE_LOST || change->fate == FATE_ONLY_BEFORE ? BEFORE : AFTER]);
}

static gint compare_pairs(gconstpointer a, gconstpointer b)
{
    const uint64_t x = pair_code(((const Change *)a)->from, ((const Change *)a)->to);
    const uint64_t y = pair_code(((const Change *)b)->from, ((const Change *)b)->to);
    return (x > y) - (x < y);
}

static gint compare_sizes(gconstpointer a, gconstpointer b, gpointer pairing)
{
    const double x = change_size(pairing, a);
    const double y = change_size(pairing, b);
    return x != y ? (x < y) - (x > y) : compare_pairs(a, b);
}

static void keep_largest(GArray *changes, Pairing *pairing)
{
    g_array_sort_with_data(changes, compare_sizes, pairing);
    g_array_set_size(changes, MIN(changes->len, CHANGES_LISTED));
}

static void list_change(ThreadChanges *seen, Pairing *pairing, const Change *change)
{
    GArray *largest = seen->largest[change->fate];
    g_array_append_vals(largest, change, 1);
    if (largest->len < 2 * CHANGES_LISTED)
        return;
    keep_largest(largest, pairing);
    seen->floors[change->fate] =
        change_size(pairing, &g_array_index(largest, Change, CHANGES_LISTED - 1));
}

/* A 32-bit hash of the pair. Sampling by it keeps the same points in the plot as settings change.
 */
static inline uint64_t hash_of(const Change *change)
{
    const uint64_t golden = 0x9e3779b97f4a7c15;
    const uint64_t mixed = pair_code(change->from, change->to) * golden;
    return (mixed ^ mixed >> 32) * golden >> 32;
}

static void digest(ChangeSink *sink, const Change *changes, size_t count, size_t thread)
{
    const ChangeCounter *self = (const ChangeCounter *)sink;
    ThreadChanges *seen = &self->seen[thread];
    for (const Change *change = changes; change < changes + count; change++) {
        seen->counts[change->fate]++;
        if (change->fate == FATE_LOST)
            seen->barely_lost += change->estimate[AFTER] / change->estimate[BEFORE] >= 0.9;
        const bool matches = comparison_admits(self->comparison, change);
        seen->matches[change->fate] += matches;
        if (matches && change_size(self->pairing, change) >= seen->floors[change->fate])
            list_change(seen, self->pairing, change);
        if (hash_of(change) < self->chances[change->fate])
            g_array_append_vals(seen->sample, change, 1);
    }
}

static GArray *changes_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Change));
}

static uint64_t chance(size_t wanted, size_t among)
{
    return ((uint64_t)MIN(wanted, among) << 32) / MAX(among, 1);
}

static size_t shared_pairs(const Pairing *pairing)
{
    const size_t features = pairing->sources[BEFORE]->family.features +
                            pairing->sources[AFTER]->family.features - pairing->count;
    return family_size(family_all(features));
}

static ChangeCounter counter_new(const Comparison *comparison, size_t kept)
{
    Pairing *pairing = comparison->pairing;
    ChangeCounter self = { .sink.digest = digest,
                           .comparison = comparison,
                           .pairing = pairing,
                           .threads = threads_count() };
    self.seen = NEW(ThreadChanges, self.threads);
    for (ThreadChanges *seen = self.seen; seen < self.seen + self.threads; seen++) {
        for (Fate fate = 0; fate < FATE_COUNT; fate++)
            seen->largest[fate] = changes_new();
        seen->floors[FATE_NEITHER] = pairing->cuts[AFTER] ? INFINITY : 0;
        seen->sample = changes_new();
    }
    for (Fate fate = 0; fate <= FATE_KEPT; fate++)
        self.chances[fate] = chance(KEPT_SAMPLED, MIN(kept, shared_pairs(pairing)));
    self.chances[FATE_NEITHER] = chance(REST_SAMPLED, shared_pairs(pairing));
    return self;
}

static void move_changes(GArray *into, GArray *from)
{
    g_array_append_vals(into, from->data, from->len);
    g_array_unref(from);
}

/* Adds up and frees the threads' results. Sorting makes the sum the same however they shared the
 * work. */
static void gather(Comparison *self, ChangeCounter *counter)
{
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        GArray *largest = changes_new();
        for (size_t t = 0; t < counter->threads; t++) {
            self->counts[fate] += counter->seen[t].counts[fate];
            self->matches[fate] += counter->seen[t].matches[fate];
            move_changes(largest, counter->seen[t].largest[fate]);
        }
        keep_largest(largest, self->pairing);
        move_changes(self->list, largest);
        self->starts[fate + 1] = self->list->len;
    }
    for (size_t t = 0; t < counter->threads; t++) {
        self->barely_lost += counter->seen[t].barely_lost;
        move_changes(self->sample, counter->seen[t].sample);
    }
    g_array_sort(self->sample, compare_pairs);
    g_free(counter->seen);
}

/* Two thresholds of one network can be compared without a pass if all the edges that they keep are
 * at hand. */
static bool can_skip_pass(const Analysis *before, const Analysis *after)
{
    if (after->demand.filter || before->network != after->network ||
        analysis_family_size(after) < family_size(analysis_source(after)->family))
        return false;
    const Decision *decision = &after->verdict->decision;
    /* An analysis differs from itself in no edge, so a screen needs none but the strongest. */
    if (before->verdict == after->verdict && after->demand.reads != READS_DECISIONS)
        return decision->decides;
    return analysis_edges_at_hand(after, &before->verdict->decision) &&
           analysis_edges_at_hand(after, decision);
}

static void digest_held(ChangeCounter *counter, const EdgeList *held)
{
    const Pairing *pairing = counter->pairing;
    for (const Edge *edge = held->edges; edge < held->edges + held->count; edge++) {
        const bool kept[SIDES] = { cut_keeps(pairing->cuts[BEFORE], edge),
                                   cut_keeps(pairing->cuts[AFTER], edge) };
        Change change = { edge->from, edge->to, { edge->estimate, edge->estimate }, FATE_NEITHER };
        change.fate = pairing_fate(pairing, change.estimate, kept);
        digest(&counter->sink, &change, 1, 0);
    }
}

/* Every edge that either threshold keeps was counted, unless the two are the same; so the totals
 * give the rest. */
static void count_the_rest(Comparison *self, const Analysis *after)
{
    size_t *counts = self->counts;
    const size_t kept = after->verdict->decision.kept;
    counts[FATE_KEPT] = kept - counts[FATE_GAINED];
    counts[FATE_NEITHER] = analysis_family_size(after) - kept - counts[FATE_LOST];
    memcpy(self->matches, counts, sizeof self->matches);
}

/* A feature that only the pinned analysis has cannot be asked for. A filter that matches nothing is
 * for the listing to refuse. */
static bool *filter_features(const Analysis *after, const Pairing *pairing)
{
    g_autofree bool *own = NULL;
    if (!listing_filter(after, after->demand.filter, &own, NULL) || !own)
        return NULL;
    return memcpy(NEW(bool, pairing->count), own, cohort_features(after->cohort) * sizeof *own);
}

static void comparison_clear(gpointer item)
{
    Comparison *self = item;
    pairing_free(self->pairing);
    g_free(self->touching);
    g_array_unref(self->list);
    g_array_unref(self->sample);
}

Comparison *comparison_new(const Analysis *before, const Analysis *after, Progress *progress,
                           Error *err)
{
    g_autoptr(Comparison) self = g_atomic_rc_box_new0(Comparison);
    self->pairing = pairing_new(before, after);
    self->decides = self->pairing->cuts[AFTER] != NULL;
    self->touching = filter_features(after, self->pairing);
    self->list = changes_new();
    self->sample = changes_new();
    ChangeCounter counter =
        counter_new(self, MAX(before->verdict->decision.kept, after->verdict->decision.kept));
    const bool is_held = can_skip_pass(before, after);
    if (is_held)
        digest_held(&counter, &after->scan->strongest);
    const bool ok = is_held || pairing_pass(self->pairing, &counter.sink, progress, err);
    gather(self, &counter);
    if (is_held)
        count_the_rest(self, after);
    self->is_sampled = self->sample->len < comparison_shared(self);
    return ok ? g_steal_pointer(&self) : NULL;
}

void comparison_unref(Comparison *comparison)
{
    g_atomic_rc_box_release_full(comparison, comparison_clear);
}

size_t comparison_shared(const Comparison *comparison)
{
    size_t shared = comparison->counts[FATE_NEITHER];
    for (Fate fate = 0; fate <= FATE_KEPT; fate++)
        shared += comparison->counts[fate];
    return shared;
}
