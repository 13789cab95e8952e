/* One group's features with their gaps, from which each pair's moments are taken on the samples
 * that have both. A pair is centred again on those samples, as by R's cor(use = "pairwise"). */
#ifndef CORRLENS_INFER_GAPPED_H
#define CORRLENS_INFER_GAPPED_H

#include "edge/measure.h"

enum { FEWEST_SHARED = 4, GAPPED_SCRATCH_PLANES = 6 };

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

/* The jackknife's scaled variance of a correlation that gapped_fill has given, as cosine_pair would
 * find it, in a fraction of the time. */
double gapped_jackknife(const Gapped *gapped, size_t from, size_t to, double r, Shared *shared);

/* Planes of a block. */
typedef struct {
    double *estimate; /* NaN where rounding could matter, or there is no edge: ask gapped_pair */
    double *samples;
    double *least_variance; /* a lower bound on the variance that the edge's test divides by */
    double *scratch;
} GappedPlanes;

/* The Pearson correlations of a block if the scale is Fisher's, and otherwise its covariances. It
 * takes one matrix product of the values with 0 in the gaps, and a step for each gap and pair. */
void gapped_fill(const Gapped *gapped, Scale scale, const EstimatorOptions *options,
                 const Block *block, const GappedPlanes *out);

#endif
