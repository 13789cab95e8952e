#include "analysis/comparison.h"

#include "analysis/listing.h"
#include "base/numeric.h"

#include <string.h>

/* About how many edges are sampled: of those that either analysis keeps, and of the rest. */
enum { KEPT_SAMPLED = 4000, REST_SAMPLED = 2000 };

/* What one thread has seen. */
typedef struct {
    size_t counts[CHANGE_KINDS], matches[CHANGE_KINDS], barely_lost;
    GArray *largest[CHANGE_KINDS];
    double floors[CHANGE_KINDS]; /* a smaller change than this will not be listed */
    GArray *sample;
} ThreadChanges;

typedef struct {
    ChangeSink sink;
    const Comparison *comparison;
    EdgeMatching *matching;
    uint64_t chances[CHANGE_KINDS]; /* of being sampled, out of 2³² */
    ThreadChanges *seen;
    size_t threads;
} ChangeCounter;

static inline double change_size(const EdgeMatching *matching, const Change *change)
{
    const double *estimate = change->estimate;
    if (comparison_ranks_by_change(matching, change->kind))
        return fabs(estimate[AFTER] - estimate[BEFORE]);
    return fabs(
        estimate[change->kind == CHANGE_LOST || change->kind == CHANGE_ONLY_BEFORE ? BEFORE
                                                                                   : AFTER]);
}

static gint compare_pairs(gconstpointer a, gconstpointer b)
{
    const uint64_t x = pair_code(((const Change *)a)->from, ((const Change *)a)->to);
    const uint64_t y = pair_code(((const Change *)b)->from, ((const Change *)b)->to);
    return (x > y) - (x < y);
}

static gint compare_sizes(gconstpointer a, gconstpointer b, gpointer matching)
{
    const double x = change_size(matching, a);
    const double y = change_size(matching, b);
    return x != y ? (x < y) - (x > y) : compare_pairs(a, b);
}

static void keep_largest(GArray *changes, EdgeMatching *matching)
{
    g_array_sort_with_data(changes, compare_sizes, matching);
    g_array_set_size(changes, MIN(changes->len, CHANGES_LISTED));
}

static void list_change(ThreadChanges *seen, EdgeMatching *matching, const Change *change)
{
    GArray *largest = seen->largest[change->kind];
    g_array_append_vals(largest, change, 1);
    if (largest->len < 2 * CHANGES_LISTED)
        return;
    keep_largest(largest, matching);
    seen->floors[change->kind] =
        change_size(matching, &g_array_index(largest, Change, CHANGES_LISTED - 1));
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
        seen->counts[change->kind]++;
        if (change->kind == CHANGE_LOST)
            seen->barely_lost += change->estimate[AFTER] / change->estimate[BEFORE] >= 0.9;
        const bool matches = comparison_admits(self->comparison, change);
        seen->matches[change->kind] += matches;
        if (matches && change_size(self->matching, change) >= seen->floors[change->kind])
            list_change(seen, self->matching, change);
        if (hash_of(change) < self->chances[change->kind])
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

/* At most this many. */
static size_t shared_pairs(const EdgeMatching *matching)
{
    const size_t features = matching->sources[BEFORE]->family.features +
                            matching->sources[AFTER]->family.features - matching->count;
    const size_t fewer = MIN(family_size(matching->sources[BEFORE]->family),
                             family_size(matching->sources[AFTER]->family));
    return MIN(family_size(family_all(features)), fewer);
}

static ChangeCounter counter_new(const Comparison *comparison, size_t kept)
{
    EdgeMatching *matching = comparison->matching;
    ChangeCounter self = { .sink.digest = digest,
                           .comparison = comparison,
                           .matching = matching,
                           .threads = threads_count() };
    self.seen = NEW(ThreadChanges, self.threads);
    for (ThreadChanges *seen = self.seen; seen < self.seen + self.threads; seen++) {
        for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
            seen->largest[kind] = changes_new();
        seen->floors[CHANGE_NEITHER] = matching->cuts[AFTER] ? INFINITY : 0;
        seen->sample = changes_new();
    }
    for (ChangeKind kind = 0; kind <= CHANGE_KEPT; kind++)
        self.chances[kind] = chance(KEPT_SAMPLED, MIN(kept, shared_pairs(matching)));
    self.chances[CHANGE_NEITHER] = chance(REST_SAMPLED, shared_pairs(matching));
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
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        GArray *largest = changes_new();
        for (size_t t = 0; t < counter->threads; t++) {
            self->counts[kind] += counter->seen[t].counts[kind];
            self->matches[kind] += counter->seen[t].matches[kind];
            move_changes(largest, counter->seen[t].largest[kind]);
        }
        keep_largest(largest, self->matching);
        move_changes(self->list, largest);
        self->starts[kind + 1] = self->list->len;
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
    const EdgeMatching *matching = counter->matching;
    for (const Edge *edge = held->edges; edge < held->edges + held->count; edge++) {
        const bool kept[SIDES] = { cut_keeps(matching->cuts[BEFORE], edge),
                                   cut_keeps(matching->cuts[AFTER], edge) };
        Change change = {
            edge->from, edge->to, { edge->estimate, edge->estimate }, CHANGE_NEITHER
        };
        change.kind = matching_change_kind(matching, change.estimate, kept);
        digest(&counter->sink, &change, 1, 0);
    }
}

/* Two networks can be compared without a pass too, if they have the same edges, the kept ones are
 * at hand, and nobody will draw the rest. */
static bool kept_edges_suffice(const EdgeMatching *matching, const Analysis *const sides[SIDES])
{
    const Family family = matching->sources[AFTER]->family;
    bool suffice = sides[AFTER]->demand.reads == READS_DECISIONS && !sides[AFTER]->demand.filter &&
                   memcmp(matching->places[BEFORE], matching->places[AFTER],
                          matching->count * sizeof(size_t)) == 0 &&
                   memcmp(&family, &matching->sources[BEFORE]->family, sizeof family) == 0;
    for (ComparisonSide side = 0; side < SIDES; side++)
        suffice = suffice && analysis_family_size(sides[side]) == family_size(family) &&
                  analysis_edges_at_hand(sides[side], &sides[side]->verdict->decision);
    return suffice;
}

/* The edges that each side keeps, in pair order, with NaN for the other side's estimate. */
static GArray *kept_by_either(const EdgeMatching *matching, const Analysis *const sides[SIDES])
{
    GArray *changes = changes_new();
    for (ComparisonSide side = 0; side < SIDES; side++) {
        const EdgeList *held = analysis_edges_at_hand(sides[side], &sides[side]->verdict->decision);
        for (const Edge *edge = held->edges; edge < held->edges + held->count; edge++) {
            Change change = { edge->from, edge->to, { NAN, NAN }, CHANGE_NEITHER };
            change.estimate[side] = edge->estimate;
            if (cut_keeps(matching->cuts[side], edge))
                g_array_append_val(changes, change);
        }
    }
    g_array_sort(changes, compare_pairs); /* stable, so BEFORE stays first */
    return changes;
}

static void digest_kept(ChangeCounter *counter, const Analysis *const sides[SIDES])
{
    const EdgeMatching *matching = counter->matching;
    g_autoptr(GArray) changes = kept_by_either(matching, sides);
    g_autoptr(Tile) before = tile_new(matching->sources[BEFORE]);
    g_autoptr(Tile) after = tile_new(matching->sources[AFTER]);
    for (size_t i = 0; i < changes->len; i++) {
        Change *change = &g_array_index(changes, Change, i);
        if (i + 1 < changes->len && compare_pairs(change, change + 1) == 0)
            change->estimate[AFTER] = g_array_index(changes, Change, ++i).estimate[AFTER];
        const bool kept[SIDES] = { !isnan(change->estimate[BEFORE]),
                                   !isnan(change->estimate[AFTER]) };
        for (ComparisonSide side = 0; side < SIDES; side++)
            if (!kept[side])
                change->estimate[side] =
                    source_pair(matching->sources[side], side == BEFORE ? before : after,
                                change->from, change->to)
                        .estimate;
        change->kind = matching_change_kind(matching, change->estimate, kept);
        digest(&counter->sink, change, 1, 0);
    }
}

/* Every edge that either threshold keeps was counted, unless the two are the same; so the totals
 * give the rest. */
static void count_the_rest(Comparison *self, const Analysis *after)
{
    size_t *counts = self->counts;
    const size_t kept = after->verdict->decision.kept;
    counts[CHANGE_KEPT] = kept - counts[CHANGE_GAINED] - counts[CHANGE_FLIPPED];
    counts[CHANGE_NEITHER] = analysis_family_size(after) - kept - counts[CHANGE_LOST];
    memcpy(self->matches, counts, sizeof self->matches);
}

/* A feature that only the pinned analysis has cannot be asked for. A filter that matches nothing is
 * for the listing to refuse. */
static bool *filter_features(const Analysis *after, const EdgeMatching *matching)
{
    g_autofree bool *own = NULL;
    if (!listing_filter(after, after->demand.filter, &own, NULL) || !own)
        return NULL;
    return memcpy(NEW(bool, matching->count), own, cohort_features(after->cohort) * sizeof *own);
}

static void comparison_clear(gpointer item)
{
    Comparison *self = item;
    matching_free(self->matching);
    g_free(self->touching);
    g_array_unref(self->list);
    g_array_unref(self->sample);
}

Comparison *comparison_new(const Analysis *before, const Analysis *after, Progress *progress,
                           Error *err)
{
    g_autoptr(Comparison) self = g_atomic_rc_box_new0(Comparison);
    self->matching = matching_new(before, after);
    self->decides = self->matching->cuts[AFTER] != NULL;
    self->touching = filter_features(after, self->matching);
    self->list = changes_new();
    self->sample = changes_new();
    ChangeCounter counter =
        counter_new(self, MAX(before->verdict->decision.kept, after->verdict->decision.kept));
    const Analysis *const sides[SIDES] = { before, after };
    const bool is_one_network = can_skip_pass(before, after);
    const bool is_held = is_one_network || kept_edges_suffice(self->matching, sides);
    if (is_one_network)
        digest_held(&counter, &after->scan->strongest);
    else if (is_held)
        digest_kept(&counter, sides);
    const bool ok = is_held || matching_pass(self->matching, &counter.sink, progress, err);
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
    size_t shared = comparison->counts[CHANGE_NEITHER];
    for (ChangeKind kind = 0; kind <= CHANGE_KEPT; kind++)
        shared += comparison->counts[kind];
    return shared;
}
