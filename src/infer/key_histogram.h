/* What multiplicity needs to know of the whole family: a fine histogram of its keys, and the
 * strongest of them exactly. */
#ifndef CORRLENS_INFER_KEY_HISTOGRAM_H
#define CORRLENS_INFER_KEY_HISTOGRAM_H

#include "base/tail.h"
#include "edge/sweep.h"

/* 2,048 bins for each doubling of the key, from 1/16 to 4,096; the end bins take the rest. */
enum { KEY_BINS = 1 << 15 };

typedef struct KeyHistogram KeyHistogram;

/* It counts all keys below `least_key` in the first bin, and holds none below `least_held`. */
KeyHistogram *key_histogram_new(size_t pairs, double least_key, double least_held);
void key_histogram_free(KeyHistogram *histogram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyHistogram, key_histogram_free)

/* Takes the census: let this consumer share one whole pass, then finish. */
Consumer *key_histogram_consumer(KeyHistogram *histogram);
void key_histogram_finish(KeyHistogram *histogram);

/* A census of all keys, by a pass of its own. */
KeyHistogram *key_histogram_take(const EdgeSource *source, double least_held, Progress *progress,
                                 Error *err);

/* Whether the keys from this one up are in their own bins. */
bool key_histogram_reaches(const KeyHistogram *histogram, double key);

size_t key_histogram_total(const KeyHistogram *histogram); /* the edges that have a test */
size_t key_histogram_count(const KeyHistogram *histogram, size_t bin);
const GArray *
key_histogram_occupied(const KeyHistogram *histogram); /* the bins with any keys, ascending */
double key_bin_start(size_t bin);                      /* INFINITY for KEY_BINS */

/* The first bin whose keys all have at most this p-value. */
size_t key_bin_reaching(NullDistribution null_distribution, double p);

/* The keys in the `wanted` bins, ascending; the caller frees them. Costs a pass, unless they are
 * all among the strongest few million. */
double *key_histogram_gather(const KeyHistogram *histogram, const EdgeSource *source,
                             const bool *wanted, Progress *progress, Error *err);

#endif
