/* What multiplicity needs to know of the whole family: a fine histogram of its keys, and the
 * strongest of them exactly. */
#ifndef CORRLENS_INFER_CENSUS_H
#define CORRLENS_INFER_CENSUS_H

#include "base/tail.h"
#include "edge/sweep.h"

/* 2,048 bins for each doubling of the key, from 1/16 to 4,096; the end bins take the rest. */
enum { CENSUS_BINS = 1 << 15 };

typedef struct Census Census;

/* It counts all keys below `least_key` in the first bin, and holds none below `least_held`. */
Census *census_new(size_t pairs, double least_key, double least_held);
void census_free(Census *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)

/* Takes the census: let this consumer share one whole pass, then finish. */
Consumer *census_consumer(Census *census);
void census_finish(Census *census);

/* A census of all keys, by a pass of its own. */
Census *census_take(const EdgeSource *source, double least_held, Progress *progress, Error *err);

/* Whether the keys from this one up are in their own bins. */
bool census_reaches(const Census *census, double key);

size_t census_family(const Census *census); /* the edges that have a test */
size_t census_count(const Census *census, size_t bin);
const GArray *census_occupied(const Census *census); /* the bins with any keys, ascending */
double census_least_key(size_t bin);                 /* INFINITY for CENSUS_BINS */

/* The first bin whose keys all have at most this p-value. */
size_t census_bin_reaching(Reference reference, double p);

/* The keys in the `wanted` bins, ascending; the caller frees them. Costs a pass, unless they are
 * all among the strongest few million. */
double *census_gather(const Census *census, const EdgeSource *source, const bool *wanted,
                      Progress *progress, Error *err);

#endif
