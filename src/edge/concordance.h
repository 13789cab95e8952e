/* Counts concordance for Kendall's tau. For a pair of features, a sample's "net" is the number of
 * other samples that are on the same side of it in both features, less the number on opposite
 * sides. A "band" is LANES consecutive features, which are handled in one vector. */
#ifndef CORRLENS_EDGE_CONCORDANCE_H
#define CORRLENS_EDGE_CONCORDANCE_H

#include "edge/ranks.h"

typedef struct Concordance Concordance;

/* `ranks` must outlive it. With few samples it compares bit sets, in O(m²/64) a pair; with many it
 * counts in order, in O(m) steps of near constant cost. */
Concordance *concordance_new(const Ranks *ranks);
void concordance_free(Concordance *concordance);

/* How many features are compared with a band in one call: LANES or 1. The argument `first` below
 * must be a multiple of it. */
size_t concordance_height(const Concordance *concordance);

/* Sets out[row][sample][lane] to the net for features `first` + row and band * LANES + lane. Lanes
 * below `first_lane`, and anything past the last feature, get some finite value. */
void concordance_count(const Concordance *concordance, size_t first, size_t band, size_t first_lane,
                       Lanes *out);

/* For each lane, a sum over the samples and a sum of squares. */
typedef struct {
    Lanes totals, squares;
} ConcordanceSums;

/* Sets out[row] to the sums of the nets and of their squares, more quickly than from
 * concordance_count. Returns false, and sets nothing, if there are ties or many samples. */
bool concordance_sum_untied(const Concordance *concordance, size_t first, size_t band,
                            ConcordanceSums *out);

#endif
