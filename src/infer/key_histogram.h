/* What a correction for multiplicity needs to know about a family: a fine histogram of all its
 * keys, and the exact values of the strongest twenty million or more. One sweep fills it. */
#ifndef CORRLENS_INFER_KEY_HISTOGRAM_H
#define CORRLENS_INFER_KEY_HISTOGRAM_H

#include "base/tail.h"
#include "edge/sweep.h"

/* 2,048 bins for each doubling of the key, from 1/16 to 4,096; the end bins take the rest. */
enum { KEY_BINS = 1 << 15 };

typedef struct KeyHistogram KeyHistogram;

/* `pairs` is the size of the family. Keys below `least_key` are all counted in the first bin, so
 * the source need not compute them exactly. Exact values are stored only from `least_held` up. */
KeyHistogram *key_histogram_new(size_t pairs, double least_key, double least_held);
void key_histogram_free(KeyHistogram *histogram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyHistogram, key_histogram_free)

/* To fill the histogram, give this consumer to one sweep that skips no tile, and then finish.
 * Its least_key may be raised during the sweep. */
Consumer *key_histogram_consumer(KeyHistogram *histogram);
void key_histogram_finish(KeyHistogram *histogram);

/* A finished histogram with a least_key of 0, by a sweep of its own. */
KeyHistogram *key_histogram_take(const EdgeSource *source, double least_held, Progress *progress,
                                 Error *err);

/* Whether every key from this one up was counted in its proper bin. */
bool key_histogram_reaches(const KeyHistogram *histogram, double key);

size_t key_histogram_total(const KeyHistogram *histogram); /* the edges that have a test */
size_t key_histogram_count(const KeyHistogram *histogram, size_t bin);

/* The bins with any keys, ascending. */
const GArray *key_histogram_occupied(const KeyHistogram *histogram);

size_t key_bin(double key);       /* of a key that is not NaN */
double key_bin_start(size_t bin); /* INFINITY for KEY_BINS */

/* The first bin whose keys all have at most this p-value. */
size_t key_bin_reaching(NullDistribution null_distribution, double p);

/* The keys in the bins that `wanted` flags, ascending; the caller frees them. It takes a sweep
 * unless the histogram has stored them all. */
double *key_histogram_gather(const KeyHistogram *histogram, const EdgeSource *source,
                             const bool *wanted, Progress *progress, Error *err);

#endif
