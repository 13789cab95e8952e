/* A measure, prepared for one group: what every measure's file provides, and what they share. */
#ifndef CORRLENS_EDGE_ESTIMATOR_H
#define CORRLENS_EDGE_ESTIMATOR_H

#include "adjust/fit.h"
#include "base/tail.h"
#include "edge/source.h"

typedef enum { INFERENCE_CALIBRATED, INFERENCE_CLASSICAL } Inference;

enum { MOST_BINS = 100 };

typedef struct {
    Inference inference;
    bool for_contrast;
    size_t bins;         /* of mutual information; 0 chooses */
    bool estimates_only; /* every fill will be ESTIMATES_ONLY */
} Recipe;

/* Each has a number for each pair of a block. A pair with from >= to may be left unset. */
typedef struct {
    double *estimate;
    double *spread; /* on the measure's scale, the variance is max(spread, least_spread) / size */
    double *key;    /* of the test against zero; NULL where that is not wanted */
    double *statistic; /* filled with the key, if the estimator has its own */
    double *scratch;
    /* As a tile's. With ESTIMATES_ONLY, `key` is NULL, and a spread is room to work in, or a lower
     * bound if the estimator has `spreads`. */
    double least_key;
} Planes;

/* Some of the pairs in one row of a block. */
typedef struct {
    const Block *block;
    size_t row, count;
    uint32_t columns[LONGEST_SIDE];
} Picks;

/* Picks the pairs whose `keys`, a plane, reach `least`; with no keys, all of them. */
void picks_find(Picks *picks, const Block *block, size_t row, const double *keys, double least);

/* The place of one in a plane. */
static inline size_t picks_place(const Picks *picks, size_t i)
{
    return picks->row * picks->block->columns + picks->columns[i];
}

/* Copy those pairs' numbers from a plane to a list, which is returned, and back. */
double *picks_gather(const Picks *picks, const double *plane, double *list);
void picks_scatter(const Picks *picks, const double *list, double *plane);

typedef struct Estimator Estimator;
struct Estimator {
    size_t features;
    double effective; /* independent samples */
    double size;      /* NaN if there is no variance */
    double least_spread;
    NullDistribution null_distribution;
    bool has_statistic; /* other than the key with the estimate's sign */
    bool is_slow;       /* each pair costs far more than a dot product */
    size_t scratch_planes;
    GPtrArray *notes; /* may be NULL */
    /* For each feature, the largest key that its edges can have, or NaN if they have no test. May
     * be NULL. */
    double *most_keys;
    void (*fill)(const Estimator *estimator, const Block *block, const Planes *out);
    void (*free)(Estimator *estimator);
    /* Optional: lists some pairs' spreads, given the plane of estimates. A contrast then asks only
     * for those that can matter. */
    void (*spreads)(const Estimator *estimator, const Picks *picks, const double *estimates,
                    double *out);
    /* Optional, where an estimate can be far from symmetric: the skewness of its distribution. */
    double (*skewness)(const Estimator *estimator, size_t from, size_t to);
};

/* Its fill, with the keys held to their bounds. */
void estimator_fill(const Estimator *estimator, const Block *block, const Planes *out);

/* What an estimator that wraps `inner` starts from: its numbers, with the wrapper's functions. */
Estimator estimator_around(const Estimator *inner,
                           void (*fill)(const Estimator *, const Block *, const Planes *),
                           void (*release)(Estimator *));

void estimator_free(Estimator *estimator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_free)

/* Adds the note "3 features WHAT: a, b, c." for the flagged features. */
void estimator_note(Estimator *estimator, const Residuals *residuals, const bool *flagged,
                    const char *what);

/* The independent samples that the residuals are worth to this kind of inference. */
double estimator_effective(const Residuals *residuals, Inference inference);

/* Gives each residual the noise's variance where the inference is calibrated. Centred values are
 * always weighted, which makes their mean product R's cov. */
void residuals_weigh(const Residuals *residuals, Inference inference, double *values);

/* All the residuals, weighted so. */
gsl_matrix *residuals_weighted(const Residuals *residuals, Inference inference, Error *err);

/* out = the dot products of the block's rows of `features` with its columns. */
void block_products(const gsl_matrix *features, const Block *block, double *out);

/* The same, with the rows from one matrix and the columns from another of its shape. */
void block_cross_products(const gsl_matrix *of_rows, const gsl_matrix *of_columns,
                          const Block *block, double *out);

static inline double wald_key(double estimate, double variance)
{
    const double size = fabs(estimate) / sqrt(variance);
    return variance > 0 ? size : NAN;
}

/* The same for many, with each variance times `factor`. */
void wald_keys(size_t count, const double *estimate, const double *variance, double factor,
               double *key);

#endif
