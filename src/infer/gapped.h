/* One group's features with their gaps, from which each pair's moments are taken on the samples
 * that have both. A pair is centred again on those samples, as by R's cor(use = "pairwise"). */
#ifndef CORRLENS_INFER_GAPPED_H
#define CORRLENS_INFER_GAPPED_H

#include "edge/measure.h"

enum { FEWEST_SHARED = 4, GAPPED_PLANES = 3 };

typedef struct Gapped Gapped;

/* O(features × samples) in time and memory. */
Gapped *gapped_new(const Residuals *residuals, Inference inference, Error *err);
void gapped_free(Gapped *gapped);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gapped, gapped_free)

/* Writes one feature as the pairs take it: its values, or if adjusted its weighted residuals, whose
 * sample variance is then the errors'. Returns the share of its values, less one, that they are
 * worth. */
double gapped_row(const Residuals *residuals, Inference inference, size_t row, double *out);

typedef struct {
    size_t samples;
    double effective; /* how many independent samples they are worth; 0 if there is no edge */
} Shared;

/* Writes the two features' centred values on the samples that have both. */
Shared gapped_pair(const Gapped *gapped, size_t from, size_t to, double *x, double *y);

/* Whether ties in either feature, before or after adjustment, might limit the evidence that their
 * correlation `r` gives on so many samples. */
bool gapped_ties_matter(const Gapped *gapped, size_t from, size_t to, double r, double samples);

/* The first step of a block, which fills GAPPED_PLANES planes. It takes one matrix product of the
 * values with 0 in the gaps, and a step for each gap and pair. */
void gapped_multiply(const Gapped *gapped, const Block *block, double *planes);

/* One row of a block: the feature `from` against the `count` features that start at `first`. */
typedef struct {
    size_t from, first, count;
    /* NaN where rounding could matter, or there is no edge; gapped_pair then decides. */
    double estimate[LONGEST_SIDE];
    double samples[LONGEST_SIDE];
    double least_variance[LONGEST_SIDE]; /* a lower bound on that of the edge's test */
    /* Of each end, scaled to length 1, on the shared samples. The squares are about the mean. */
    double means[2][LONGEST_SIDE], squares[2][LONGEST_SIDE];
    double jackknife[LONGEST_SIDE]; /* see gapped_jackknife */
} GappedRow;

/* The second step: a row's Pearson correlations if the scale is Fisher's, and otherwise its
 * covariances. */
void gapped_estimate(const Gapped *gapped, Scale scale, const EstimatorOptions *options,
                     const Block *block, const double *planes, size_t row, GappedRow *out);

/* Sets the jackknife's scaled variance of the listed correlations of a row, as cosine_pair would
 * find it, in a fraction of the time. */
void gapped_jackknife(const Gapped *gapped, const RowPairs *pairs, GappedRow *row);

/* The samples of one of a row's pairs. */
Shared gapped_shared(const Gapped *gapped, const GappedRow *row, size_t column);

#endif
