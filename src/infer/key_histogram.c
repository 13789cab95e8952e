#include "infer/key_histogram.h"

#include "base/names.h"
#include "base/numeric.h"

#include <math.h>
#include <string.h>

enum { BIN_SHIFT = 52 - 11, UNDEFINED = KEY_BINS, CHUNK = 256, STRETCH = 64 };
/* Each thread has room to store at least FEW_KEYS, and all together about MOST_KEYS at most. */
enum { FEW_KEYS = 1 << 18, MOST_KEYS = 1 << 25 };
static const int64_t first_bin = (int64_t)(1023 - 4) << 11;

/* What one thread has counted. It also stores every key that it saw in bins from `floor` up, and
 * raises `floor` when it runs out of room. */
typedef struct {
    size_t counts[KEY_BINS + 1];
    size_t floor;
    size_t held, capacity;
    double keys[];
} ThreadCounts;

struct KeyHistogram {
    Consumer consumer;
    size_t threads;
    ThreadCounts **tallies; /* once finished, the first has all the counts */
    size_t total;
    size_t floor;
    GArray *occupied;
};

/* The leading bits of a positive double rise with its value. */
static inline uint32_t bin_of(double key)
{
    int64_t bits = 0;
    memcpy(&bits, &key, sizeof bits);
    const int64_t bin = (int64_t)((uint64_t)bits >> BIN_SHIFT) - first_bin;
    return (uint32_t)(key >= 0 ? CLAMP(bin, 0, KEY_BINS - 1) : UNDEFINED);
}

size_t key_bin(double key)
{
    return bin_of(key);
}

double key_bin_start(size_t bin)
{
    if (bin == 0 || bin == KEY_BINS)
        return bin == 0 ? 0 : INFINITY;
    const uint64_t bits = (uint64_t)(first_bin + (int64_t)bin) << BIN_SHIFT;
    double key = 0;
    memcpy(&key, &bits, sizeof key);
    return key;
}

size_t key_bin_reaching(NullDistribution null_distribution, double p)
{
    size_t low = 0;
    for (size_t high = KEY_BINS; low < high;) {
        const size_t middle = (low + high) / 2;
        if (key_probability(null_distribution, key_bin_start(middle)) > p)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

VECTORISED static void find_bins(const double *keys, size_t count, uint32_t *bins)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        bins[i] = bin_of(keys[i]);
}

/* Appends without a branch, which would be mispredicted. */
static size_t hold(const double *keys, size_t count, double least, double *out)
{
    size_t held = 0;
    for (size_t i = 0; i < count; i++) {
        const double key = keys[i];
        out[held] = key;
        held += key >= least;
    }
    return held;
}

/* Once even the last bin is too full to store, no key reaches this, not even an infinite one. */
static double least_stored(const ThreadCounts *tally)
{
    return tally->floor < KEY_BINS ? key_bin_start(tally->floor) : NAN;
}

/* Keeps the strongest bins that fill seven eighths of the room. They are counted from the top,
 * since the first bin also counts keys that were never stored. */
static void raise_floor(ThreadCounts *tally)
{
    size_t floor = KEY_BINS;
    for (size_t room = tally->capacity * 7 / 8;
         floor > tally->floor && tally->counts[floor - 1] <= room;)
        room -= tally->counts[--floor];
    tally->floor = floor;
    tally->held = hold(tally->keys, tally->held, least_stored(tally), tally->keys);
}

static void count_keys(ThreadCounts *tally, const double *keys, size_t count)
{
    if (tally->held + count > tally->capacity)
        raise_floor(tally);
    uint32_t bins[CHUNK];
    find_bins(keys, count, bins);
    for (size_t i = 0; i < count; i++)
        tally->counts[bins[i]]++;
    tally->held += hold(keys, count, least_stored(tally), tally->keys + tally->held);
}

static void count_strong_keys(ThreadCounts *tally, const double *keys, size_t count, double least)
{
    uint32_t places[CHUNK];
    double strong[CHUNK];
    const size_t found = vector_find_reaching(keys, count, least, places);
    for (size_t i = 0; i < found; i++)
        strong[i] = keys[places[i]];
    count_keys(tally, strong, found);
    tally->counts[0] += vector_count_reaching(keys, count, 0) - found;
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const KeyHistogram *histogram = (const KeyHistogram *)consumer;
    ThreadCounts *tally = histogram->tallies[thread];
    const size_t size = block_size(&tile->block);
    const double least_key = consumer->least_key;
    for (size_t at = 0; at < size; at += CHUNK) {
        if (least_key > 0)
            count_strong_keys(tally, tile->key + at, MIN(CHUNK, size - at), least_key);
        else
            count_keys(tally, tile->key + at, MIN(CHUNK, size - at));
    }
}

KeyHistogram *key_histogram_new(size_t pairs, double least_key, double least_held)
{
    KeyHistogram *histogram = NEW(KeyHistogram, 1);
    histogram->consumer.digest = digest;
    histogram->consumer.least_key = least_key;
    histogram->consumer.least_size = INFINITY;
    histogram->occupied = indices_new();
    histogram->threads = threads_count();
    histogram->tallies = NEW(ThreadCounts *, histogram->threads);
    const size_t capacity = MAX(MIN(MOST_KEYS / histogram->threads, pairs), FEW_KEYS) + CHUNK;
    for (size_t t = 0; t < histogram->threads; t++) {
        /* Only the part of `keys` that is used is ever touched, so it is not cleared. */
        ThreadCounts *tally = histogram->tallies[t] =
            g_malloc(sizeof(ThreadCounts) + capacity * sizeof(double));
        memset(tally, 0, sizeof *tally);
        tally->floor = bin_of(fmax(least_key, least_held));
        tally->capacity = capacity;
    }
    return histogram;
}

void key_histogram_free(KeyHistogram *histogram)
{
    if (!histogram)
        return;
    for (size_t t = 0; t < histogram->threads; t++)
        g_free(histogram->tallies[t]);
    g_free(histogram->tallies);
    g_array_unref(histogram->occupied);
    g_free(histogram);
}

Consumer *key_histogram_consumer(KeyHistogram *histogram)
{
    return &histogram->consumer;
}

/* A small family leaves nearly every stretch of bins empty. */
VECTORISED static void find_occupied(const size_t *counts, GArray *occupied)
{
    for (size_t first = 0; first < KEY_BINS; first += STRETCH) {
        size_t any = 0;
#pragma omp simd reduction(| : any)
        for (size_t i = 0; i < STRETCH; i++)
            any |= counts[first + i];
        for (size_t bin = first; any && bin < first + STRETCH; bin++)
            if (counts[bin] > 0)
                g_array_append_vals(occupied, &(size_t){ bin }, 1);
    }
}

void key_histogram_finish(KeyHistogram *histogram)
{
    size_t *counts = histogram->tallies[0]->counts;
    for (size_t t = 0; t < histogram->threads; t++) {
        const ThreadCounts *tally = histogram->tallies[t];
        histogram->floor = MAX(histogram->floor, tally->floor);
        for (size_t bin = 0; t > 0 && bin < KEY_BINS; bin++)
            counts[bin] += tally->counts[bin];
    }
    find_occupied(counts, histogram->occupied);
    for (size_t i = 0; i < histogram->occupied->len; i++)
        histogram->total += counts[indices_at(histogram->occupied, i)];
}

KeyHistogram *key_histogram_take(const EdgeSource *source, double least_held, Progress *progress,
                                 Error *err)
{
    g_autoptr(KeyHistogram) histogram =
        key_histogram_new(family_size(source->family), 0, least_held);
    if (!sweep(source, &histogram->consumer, NULL, "counting p-values", progress, err))
        return NULL;
    key_histogram_finish(histogram);
    return g_steal_pointer(&histogram);
}

bool key_histogram_reaches(const KeyHistogram *histogram, double key)
{
    return key >= histogram->consumer.least_key;
}

const GArray *key_histogram_occupied(const KeyHistogram *histogram)
{
    return histogram->occupied;
}

size_t key_histogram_total(const KeyHistogram *histogram)
{
    return histogram->total;
}

size_t key_histogram_count(const KeyHistogram *histogram, size_t bin)
{
    return histogram->tallies[0]->counts[bin];
}

/* Puts the keys of the wanted bins into one array, bin after bin. */
typedef struct {
    Consumer consumer;
    bool *wanted;        /* with a false entry for UNDEFINED */
    atomic_size_t *next; /* for each occupied bin, where its next key goes */
    double *keys;
} Gatherer;

static void file_keys(const Gatherer *gatherer, const double *keys, size_t size)
{
    for (size_t at = 0; at < size; at += CHUNK) {
        const size_t count = MIN(CHUNK, size - at);
        uint32_t bins[CHUNK];
        find_bins(keys + at, count, bins);
        for (size_t i = 0; i < count; i++)
            if (gatherer->wanted[bins[i]])
                gatherer->keys[gatherer->next[bins[i]]++] = keys[at + i];
    }
}

static void file_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    file_keys((const Gatherer *)consumer, tile->key, block_size(&tile->block));
}

double *key_histogram_gather(const KeyHistogram *histogram, const EdgeSource *source,
                             const bool *wanted, Progress *progress, Error *err)
{
    g_autofree bool *padded = NEW(bool, KEY_BINS + 1);
    g_autofree atomic_size_t *next = NEW_LARGE(atomic_size_t, KEY_BINS, err);
    if (!next)
        return NULL;
    size_t total = 0;
    size_t first = KEY_BINS;
    for (size_t i = 0; i < histogram->occupied->len; i++) {
        const size_t bin = indices_at(histogram->occupied, i);
        padded[bin] = wanted[bin];
        atomic_init(&next[bin], total);
        total += wanted[bin] ? key_histogram_count(histogram, bin) : 0;
        first = wanted[bin] ? MIN(first, bin) : first;
    }
    const bool all_held = first >= histogram->floor;
    g_autofree double *keys = NEW_LARGE(double, total, err);
    if (!keys)
        return NULL;
    Gatherer gatherer = {
        { .digest = file_tile, .least_key = key_bin_start(first), .least_size = INFINITY },
        padded,
        next,
        keys
    };
    if (total == 0)
        return g_steal_pointer(&keys);
#pragma omp parallel for if (all_held && histogram->total > FEW_KEYS)
    for (size_t t = 0; t < (all_held ? histogram->threads : 0); t++)
        file_keys(&gatherer, histogram->tallies[t]->keys, histogram->tallies[t]->held);
    if (!all_held && !sweep(source, &gatherer.consumer, NULL, "adjusting p-values", progress, err))
        return NULL;
#pragma omp parallel for schedule(dynamic, 64) if (total > KEY_BINS)
    for (size_t i = 0; i < histogram->occupied->len; i++) {
        const size_t bin = indices_at(histogram->occupied, i);
        if (wanted[bin])
            vector_sort(keys + next[bin] - key_histogram_count(histogram, bin),
                        key_histogram_count(histogram, bin));
    }
    return g_steal_pointer(&keys);
}
