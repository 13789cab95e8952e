/* For each sample of a pair of features, the number of other samples that are in the same order
 * with it on both, less the number in opposite order. */
#ifndef CORRLENS_EDGE_CONCORDANCE_H
#define CORRLENS_EDGE_CONCORDANCE_H

#include "edge/ranks.h"

typedef struct Concordance Concordance;

/* `ranks` must outlive it. With few samples it compares bit sets, in O(m²/64) a pair; with many it
 * counts in order, in O(m) steps of near constant cost. */
Concordance *concordance_new(const Ranks *ranks);
void concordance_free(Concordance *concordance);

/* How many features are compared with a band at once: LANES, or 1. A `first` below is a multiple.
 */
size_t concordance_height(const Concordance *concordance);

/* Sets out[row][sample][lane] for feature `first` + row and feature band * LANES + lane. Lanes
 * below `first_lane`, and anything past the last feature, get some finite value. */
void concordance_count(const Concordance *concordance, size_t first, size_t band, size_t first_lane,
                       Lanes *out);

/* For each lane, a sum over the samples and a sum of squares. */
typedef struct {
    Lanes totals, squares;
} Sums;

/* A quicker way to the sums of those numbers, for each row. False, with nothing set, if there are
 * ties or many samples. */
bool concordance_sum_untied(const Concordance *concordance, size_t first, size_t band, Sums *out);

#endif
