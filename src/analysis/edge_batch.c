#include "analysis/edge_batch.h"

#include "base/numeric.h"

#include <string.h>

enum { WORD = sizeof(uint64_t), BUCKETS = 256, FEW_EDGES = 24, CHUNK = 256 };

_Static_assert(offsetof(Edge, key) < offsetof(Edge, part) &&
                   offsetof(Edge, variance) < offsetof(Edge, part) &&
                   offsetof(Edge, estimate) < offsetof(Edge, part),
               "what every edge has must come first");

/* Only a few tests set the members that follow the parts. */
static size_t words_in_use(const Test *test)
{
    const bool uses_all = test->is_pairwise || test->underlying || test_has_own_statistic(test);
    return uses_all ? sizeof(Edge) / WORD : offsetof(Edge, part) / WORD + test->source.parts;
}

EdgeBatch edge_batch_begin(const Analysis *analysis, Selection selection, Sort sort,
                           size_t most_bytes)
{
    const size_t width = words_in_use(analysis->network->test);
    const Cut *cut = selection.cut;
    const bool by_key_alone =
        cut && cut->ranking == BY_KEY && cut->least_size == 0 && !selection.touching;
    /* No edge is left out, so the ranking only says which of its numbers must be defined. */
    if (selection_may_keep_untested(&selection))
        selection.ranking = BY_SIZE;
    const KeyHistogram *histogram = analysis->scan->histogram;
    const bool is_counted =
        by_key_alone && sort == SORT_P && key_histogram_reaches(histogram, cut->least);
    return (EdgeBatch){ .weakest_key = by_key_alone ? cut->least : INFINITY,
                        .histogram = is_counted ? histogram : NULL,
                        .source = analysis_source(analysis),
                        .selection = selection,
                        .sort = sort,
                        .width = width,
                        .capacity = MAX(MIN(selection.most, most_bytes / WORD / width), 2) };
}

void edge_batch_clear(EdgeBatch *batch)
{
    g_free(batch->words);
}

static inline uint64_t *row_at(const EdgeBatch *batch, size_t row)
{
    return batch->words + row * batch->width;
}

Edge edge_batch_at(const EdgeBatch *batch, size_t row)
{
    Edge edge = { 0 };
    memcpy(&edge, row_at(batch, row), batch->width * WORD);
    return edge;
}

/* Where an edge stands in the order: by `value`, and among equals by `pair`. Both rise. */
typedef struct {
    uint64_t value, pair;
} Position;

static inline bool precedes(Position a, Position b)
{
    return a.value < b.value || (a.value == b.value && a.pair < b.pair);
}

static inline double member_at(const void *edge, size_t offset)
{
    double value = 0;
    memcpy(&value, (const char *)edge + offset, sizeof value);
    return value;
}

/* `edge` is an Edge or its first words. The bits of a double rise with its size. In the order of
 * the p-values, edges that have none come last, largest first. */
static inline Position position_of(Sort sort, const void *edge)
{
    uint32_t ends[2];
    memcpy(ends, edge, sizeof ends);
    const double key = member_at(edge, offsetof(Edge, key));
    const bool is_untested = sort == SORT_P && isnan(key);
    const double value =
        sort == SORT_P && !is_untested ? key : member_at(edge, offsetof(Edge, estimate));
    const double size = sort == SORT_PAIR ? 0 : fabs(value);
    const uint64_t middle = UINT64_MAX / 2;
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    const uint64_t start = is_untested ? 2 * middle : middle;
    return (Position){ sort == SORT_ESTIMATE && value < 0 ? start + bits : start - bits,
                       (uint64_t)ends[0] << 32 | ends[1] };
}

static inline Position position_at(const EdgeBatch *batch, size_t row)
{
    return position_of(batch->sort, row_at(batch, row));
}

static inline void swap_rows(const EdgeBatch *batch, size_t i, size_t j)
{
    uint64_t *a = row_at(batch, i);
    uint64_t *b = row_at(batch, j);
    for (size_t w = 0, width = batch->width; w < width; w++) {
        const uint64_t word = a[w];
        a[w] = b[w];
        b[w] = word;
    }
}

static void sort_few(const EdgeBatch batch, size_t first, size_t end)
{
    for (size_t row = first + 1; row < end; row++) {
        const Position position = position_at(&batch, row);
        for (size_t at = row; at > first && precedes(position, position_at(&batch, at - 1)); at--)
            swap_rows(&batch, at, at - 1);
    }
}

/* Divides some rows' range of values, or of pairs if the values are equal, into BUCKETS. */
typedef struct {
    bool by_pair;
    uint64_t least;
    int shift;
} Buckets;

static Buckets buckets_for(const EdgeBatch batch, size_t first, size_t end)
{
    Position least = { UINT64_MAX, UINT64_MAX };
    Position most = { 0, 0 };
    for (size_t row = first; row < end; row++) {
        const Position own = position_at(&batch, row);
        least = (Position){ MIN(least.value, own.value), MIN(least.pair, own.pair) };
        most = (Position){ MAX(most.value, own.value), MAX(most.pair, own.pair) };
    }
    const bool by_pair = least.value == most.value;
    Buckets buckets = { by_pair, by_pair ? least.pair : least.value, 0 };
    while (((by_pair ? most.pair : most.value) - buckets.least) >> buckets.shift >= BUCKETS)
        buckets.shift++;
    return buckets;
}

static inline size_t bucket_of(Buckets buckets, Position position)
{
    return ((buckets.by_pair ? position.pair : position.value) - buckets.least) >> buckets.shift;
}

/* Moves the rows into buckets, in place, and sets where each starts (McIlroy, Bostic and McIlroy's
 * American flag sort). Every swap settles one row. */
static void distribute(const EdgeBatch batch, size_t first, size_t end, size_t starts[BUCKETS + 1])
{
    const Buckets buckets = buckets_for(batch, first, end);
    size_t next[BUCKETS] = { 0 };
    for (size_t row = first; row < end; row++)
        next[bucket_of(buckets, position_at(&batch, row))]++;
    starts[0] = first;
    for (size_t b = 0; b < BUCKETS; b++) {
        starts[b + 1] = starts[b] + next[b];
        next[b] = starts[b];
    }
    for (size_t settled = first; settled < end;)
        for (size_t b = 0; b < BUCKETS; b++)
            for (size_t row = next[b]; row < starts[b + 1]; row++, settled++)
                swap_rows(&batch, row, next[bucket_of(buckets, position_at(&batch, row))]++);
}

static void sort_rows(const EdgeBatch *batch, size_t first, size_t end)
{
    g_autoptr(GArray) unsorted = g_array_new(FALSE, FALSE, sizeof(size_t[2]));
    g_array_append_vals(unsorted, (size_t[]){ first, end }, 1);
    while (unsorted->len > 0) {
        size_t starts[BUCKETS + 1];
        const size_t *last = &g_array_index(unsorted, size_t, 2 * (size_t)(unsorted->len - 1));
        distribute(*batch, last[0], last[1], starts);
        g_array_set_size(unsorted, unsorted->len - 1);
        for (size_t b = 0; b < BUCKETS; b++) {
            if (starts[b + 1] - starts[b] > FEW_EDGES)
                g_array_append_vals(unsorted, &starts[b], 1);
            else
                sort_few(*batch, starts[b], starts[b + 1]);
        }
    }
}

static void sort_batch(const EdgeBatch *batch)
{
    size_t starts[BUCKETS + 1];
    distribute(*batch, 0, batch->count, starts);
#pragma omp parallel for schedule(dynamic) if (threads_are_worthwhile(batch->count))
    for (size_t b = 0; b < BUCKETS; b++)
        sort_rows(batch, starts[b], starts[b + 1]);
}

/* Puts in row `wanted` the edge that sorting would, with those that precede it before it. */
static void partition_at(const EdgeBatch *batch, size_t wanted)
{
    size_t starts[BUCKETS + 1] = { 0, batch->count };
    size_t b = 0;
    while (starts[b + 1] - starts[b] > 1) {
        distribute(*batch, starts[b], starts[b + 1], starts);
        for (b = 0; starts[b + 1] <= wanted;)
            b++;
    }
}

/* Collects the edges between two positions. Whenever the batch is full, it leaves its last quarter
 * to a later pass by moving `before`. */
typedef struct {
    Consumer consumer;
    EdgeBatch *batch;
    Cut cut; /* that they all reach */
    Position after, before;
    GMutex lock;
} Collector;

static void collect(Collector *self, const Edge *edge)
{
    EdgeBatch *batch = self->batch;
    const Position position = position_of(batch->sort, edge);
    if (edge->key < batch->weakest_key)
        batch->weakest_key = edge->key;
    if (!precedes(self->after, position) || !precedes(position, self->before))
        return;
    if (batch->count == batch->capacity) {
        partition_at(batch, batch->capacity * 3 / 4);
        batch->count = batch->capacity * 3 / 4;
        batch->is_last = false;
        self->before = position_at(batch, batch->count);
    }
    if (precedes(position, self->before))
        memcpy(row_at(batch, batch->count++), edge, batch->width * WORD);
}

static void collect_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    Collector *self = (Collector *)consumer;
    const Selection *selection = &self->batch->selection;
    const Cut cut = self->cut;
    const size_t size = block_size(&tile->block);
    for (size_t at = 0; at < size; at += CHUNK) {
        uint32_t places[CHUNK];
        Edge edges[CHUNK];
        const size_t reaching = vector_find_reaching(tile_strengths(tile, cut.ranking) + at,
                                                     MIN(CHUNK, size - at), cut.least, places);
        size_t count = 0;
        for (size_t i = 0; i < reaching; i++) {
            edges[count] = tile_edge(tile, at + places[i]);
            count += selection_admits(selection, &edges[count]);
        }
        g_mutex_lock(&self->lock);
        for (size_t i = 0; i < count; i++)
            collect(self, &edges[i]);
        g_mutex_unlock(&self->lock);
    }
}

/* The weakest key of the next batch, which takes as many of the histogram's bins as fit, and at
 * least one. Knowing it beforehand spares the pass the tests of weaker edges. */
static double least_key_that_fits(const EdgeBatch *batch)
{
    size_t bin = batch->count > 0 ? key_bin(edge_batch_at(batch, batch->count - 1).key) : KEY_BINS;
    for (size_t taken = 0; bin > 0; bin--) {
        const size_t more = key_histogram_count(batch->histogram, bin - 1);
        if (taken > 0 && taken + more > batch->capacity)
            break;
        taken += more;
    }
    return key_bin_start(bin);
}

bool edge_batch_next(EdgeBatch *batch, Progress *progress, Error *err)
{
    const Selection *selection = &batch->selection;
    const Cut whole = selection->cut ? *selection->cut : cut_at(selection->ranking, 0);
    const bool is_planned = batch->histogram && batch->capacity < selection->most;
    const double least = is_planned ? fmax(whole.least, least_key_that_fits(batch)) : whole.least;
    const Cut cut = cut_at(whole.ranking, least);
    Collector collector = { { .digest = collect_tile,
                              .least_key = cut.ranking == BY_KEY ? cut_least_key(&cut) : 0,
                              .least_size = cut_least_size(&cut) },
                            batch,
                            cut,
                            .after = batch->count > 0 ? position_at(batch, batch->count - 1)
                                                      : (Position){ 0, 0 },
                            .before = { UINT64_MAX, UINT64_MAX } };
    if (!batch->words)
        batch->words = NEW_LARGE(uint64_t, batch->capacity * batch->width, err);
    batch->count = 0;
    batch->is_last = least == whole.least;
    g_mutex_init(&collector.lock);
    const bool ok = batch->words && sweep(batch->source, &collector.consumer, selection->touching,
                                          "ranking edges", progress, err);
    g_mutex_clear(&collector.lock);
    if (ok)
        sort_batch(batch);
    return ok;
}
