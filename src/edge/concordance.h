/* Counts concordance for Kendall's tau. For a pair of features, a sample's "net" is the number of
 * other samples that are on the same side of it in both features, less the number on opposite
 * sides. */
#ifndef CORRLENS_EDGE_CONCORDANCE_H
#define CORRLENS_EDGE_CONCORDANCE_H

#include "edge/ranks.h"

/* Up to this many samples, a pair costs m²/4 comparisons, made for many features at once. With more
 * it costs m slower steps. */
enum { MOST_SAMPLES_COMPARED = 1024 };

/* A strip of consecutive features, ready to be compared with any other. For one thread. */
typedef struct Concordance Concordance;

/* The strip starts at `first`, and has from 1 to `most` features, which is at most LONGEST_SIDE.
 * `ranks` must outlive it. */
Concordance *concordance_new(const Ranks *ranks, size_t first, size_t most);
void concordance_free(Concordance *strip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Concordance, concordance_free)

size_t concordance_width(const Concordance *strip);

/* For each feature of a strip: the sum of the nets, and that of their squared distances from what
 * they would be if concordance were even over all untied pairs of samples. */
typedef struct {
    double totals[LONGEST_SIDE], squares[LONGEST_SIDE];
} ConcordanceSums;

/* Compares one feature with the strip's. The sums of its first `skipped` may be anything finite. */
void concordance_sum(Concordance *strip, size_t feature, size_t skipped, ConcordanceSums *out);

#endif
