/* For each sample of a pair of features, the number of other samples that are in the same order
 * with it on both, less the number in opposite order. */
#ifndef CORRLENS_EDGE_CONCORDANCE_H
#define CORRLENS_EDGE_CONCORDANCE_H

#include "edge/ranks.h"

/* A feature is compared with a band of this many at once. */
enum { LANES = 8 };

typedef struct Concordance Concordance;

/* `ranks` must outlive it. With few samples it compares bit sets, in O(m²/64) a pair; with many it
 * counts in order, in O(m) steps of near constant cost. */
Concordance *concordance_new(const Ranks *ranks);
void concordance_free(Concordance *concordance);

/* Sets out[i * LANES + lane] for sample i, `feature`, and feature band * LANES + lane. Lanes below
 * `first_lane`, or past the last feature, get some finite value. */
void concordance_count(const Concordance *concordance, size_t feature, size_t band,
                       size_t first_lane, double *out);

/* A quicker way to the sums of those numbers and of their squares, for each lane. False, with
 * nothing set, if there are ties or many samples. */
bool concordance_sum_untied(const Concordance *concordance, size_t feature, size_t band,
                            double *totals, double *squares);

#endif
