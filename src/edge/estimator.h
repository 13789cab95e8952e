/* An estimator is a measure prepared for one group of samples. This is the interface that each
 * measure's file implements, and the helpers that those files share.
 *
 * Estimators work in scaled variances. A scaled variance is an estimate's variance, on the
 * measure's Scale, times Estimator.divisor, so it does not shrink as the samples grow. For a
 * Pearson correlation of normal data it is 1, and the divisor is n − 3. */
#ifndef CORRLENS_EDGE_ESTIMATOR_H
#define CORRLENS_EDGE_ESTIMATOR_H

#include "adjust/fit.h"
#include "base/tail.h"
#include "edge/source.h"
#include "edge/ties.h"

/* Classical tests are the textbook ones, which assume normal data. Calibrated tests also allow for
 * heavy tails and for the fitting of the means; see corrlens-methods(7). */
typedef enum { INFERENCE_CALIBRATED, INFERENCE_CLASSICAL } Inference;

enum { MOST_BINS = 100 };

typedef struct {
    Inference inference;
    /* The edges will be compared between groups, and not tested against zero. */
    bool for_contrast;
    size_t bins;         /* of mutual information; 0 for mi_usual_bins */
    bool estimates_only; /* every fill will be ESTIMATES_ONLY */
    /* For a few features taken from a larger table, that table's Estimator.noise. If it is 0, the
     * features at hand are the table. */
    double noise;
} EstimatorOptions;

/* Where an estimator writes a block: planes, as in a Tile. Cells on or below the diagonal may be
 * left unset. */
typedef struct {
    double *estimate;
    double *scaled_variance; /* the variance is max(this, least_scaled_variance) / divisor */
    double *key;             /* of the test against zero; NULL if it is not wanted */
    double *statistic;       /* set along with the key, if the estimator has_statistic */
    double *scratch;
    /* As Tile.least_key. With ESTIMATES_ONLY, `key` is NULL. An estimator that has
     * `exact_variances` must then still leave a lower bound in `scaled_variance`; any other may
     * leave anything there. */
    double least_key;
} EstimatorPlanes;

/* Some of the pairs in one row of a block. The row and columns are counted from its corner. */
typedef struct {
    const Block *block;
    size_t row, count;
    uint32_t columns[LONGEST_SIDE];
} RowPairs;

/* Lists the row's pairs whose key, in the plane `keys`, is at least `least`. If `keys` is NULL it
 * lists them all. */
void row_pairs_find(RowPairs *pairs, const Block *block, size_t row, const double *keys,
                    double least);

/* The place in a plane of the i-th pair listed. */
static inline size_t row_pairs_place(const RowPairs *pairs, size_t i)
{
    return pairs->row * pairs->block->columns + pairs->columns[i];
}

/* Copy those pairs' numbers from a plane to a list, which is returned, and back. */
double *row_pairs_gather(const RowPairs *pairs, const double *plane, double *list);
void row_pairs_scatter(const RowPairs *pairs, const double *list, double *plane);

/* Any pairs of features, a few hundred at a time. */
enum { MOST_PAIRS_LISTED = 512 };
typedef struct {
    size_t count;
    uint32_t from[MOST_PAIRS_LISTED], to[MOST_PAIRS_LISTED];
} ListedPairs;

typedef struct Estimator Estimator;

/* Describes an estimator whose edges are dot products, so that they can be screened. */
typedef struct {
    const gsl_matrix *vectors; /* features × samples; NULL for any other estimator */
    double factor;             /* an edge is this times the dot product */
    /* On the linear scale, the scaled variance is at least that of the two features' products. It
     * is also at least this share of the product of their mean squares. */
    double least_variance;
    /* Optional: does for listed pairs what `fill` does after its matrix products. `estimate` lists
     * Σ xy, and on the linear scale `scaled_variance` lists Σ x²y². */
    void (*finish)(const Estimator *estimator, const ListedPairs *pairs,
                   const EstimatorPlanes *out);
    /* With a least_variance above 0. That share is raised by the pair's absolute cosine times this
     * number for each of its features. */
    double (*tail)(const Estimator *estimator, size_t feature);
} DotProducts;

struct Estimator {
    size_t features;
    double effective; /* the number of independent samples that the data are worth */
    double divisor;   /* turns a scaled variance into a variance; NaN if there is none */
    double least_scaled_variance;
    /* How many times more the edges vary because samples differ in noise (see noise.h); 0 or 1 if
     * they do not. The estimator has already allowed for it. */
    double noise;
    NullDistribution null_distribution;
    bool has_statistic; /* the statistic is not just the key with the estimate's sign */
    bool is_slow;       /* each pair costs far more than a dot product */
    size_t scratch_planes;
    GPtrArray *notes; /* may be NULL */
    /* For each feature, the largest key that its edges can have, or NaN if they have no test,
     * alone or in a contrast. May be NULL. */
    double *most_keys;
    /* For each feature, the near ties that weaken its tests; NULL if the test ignores them. They
     * belong to the innermost estimator. */
    NearTies *ties;
    DotProducts dot;
    void (*fill)(const Estimator *estimator, const Block *block, const EstimatorPlanes *out);
    void (*free)(Estimator *estimator);
    /* Optional: lists the scaled variances of some pairs, given the block's plane of estimates. It
     * lets a contrast start from lower bounds, and pay for exact variances only where a key may
     * reach least_key. */
    void (*exact_variances)(const Estimator *estimator, const RowPairs *pairs,
                            const double *estimates, double *out);
    /* Optional: the skewness of an estimate's sampling distribution, which makes its interval
     * asymmetric. */
    double (*skewness)(const Estimator *estimator, size_t from, size_t to);
};

/* Calls the estimator's `fill`, and then applies its `most_keys`. */
void estimator_fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out);

/* The same for its `dot.finish`. */
void estimator_finish(const Estimator *estimator, const ListedPairs *pairs,
                      const EstimatorPlanes *out);

/* The start of an estimator that wraps `inner`: a copy of it with another `fill` and `free`, and no
 * `exact_variances` or `dot`. */
Estimator estimator_around(const Estimator *inner,
                           void (*fill)(const Estimator *, const Block *, const EstimatorPlanes *),
                           void (*release)(Estimator *));

void estimator_free(Estimator *estimator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_free)

/* Adds the note "3 features WHAT: a, b, c." for the flagged features. */
void estimator_note(Estimator *estimator, const Residuals *residuals, const bool *flagged,
                    const char *what);

/* Lowers a feature's entry of `most_keys` to `key`. NaN takes its tests away. */
void estimator_limit_key(Estimator *estimator, size_t feature, double key);

/* Sets `most_keys` so that no calibrated p-value of a t or normal key is below the least that a
 * permutation test of either feature's values could give. */
void estimator_limit_by_ties(Estimator *estimator, const Residuals *residuals,
                             const EstimatorOptions *options);

/* Adds to `ties[row]`, if there are `ties`, those that a feature has before it is adjusted. A
 * regression moves tied values apart, but alike in every feature that has the same ties. */
void estimator_add_raw_ties(const Estimator *estimator, size_t row, const Residuals *residuals,
                            size_t feature);

/* The `noise` that the options call for, given the features' centred scores. NaN on failure. */
double estimator_noise(const gsl_matrix *scores, double effective, const EstimatorOptions *options,
                       Error *err);

/* The degrees of freedom of a t test, after allowing for `noise`. */
static inline double estimator_df(const Estimator *estimator)
{
    const double df = estimator->effective - 1;
    return estimator->noise > 1 ? fmax(df / estimator->noise, 1) : df;
}

/* The number of independent samples that the residuals are worth: Crossfit.effective for calibrated
 * inference, and otherwise the samples less the fitted terms. */
double estimator_effective(const Residuals *residuals, Inference inference);

/* Multiplies one feature's residuals by Crossfit.weights, so that all have the variance of the
 * errors. Classical inference leaves adjusted residuals as they are. Residuals that were only
 * centred are always weighted, which makes their mean product R's cov. Under a pooled population
 * they are also multiplied by Balance.roots. */
void residuals_weigh(const Residuals *residuals, Inference inference, double *values);

/* A new matrix of every feature's residuals, weighted in that way. */
gsl_matrix *residuals_weighted(const Residuals *residuals, Inference inference, Error *err);

/* out = the dot products of the block's rows of `features` with its columns. */
void block_products(const gsl_matrix *features, const Block *block, double *out);

/* The same, with the rows from one matrix and the columns from another of its shape. */
void block_cross_products(const gsl_matrix *of_rows, const gsl_matrix *of_columns,
                          const Block *block, double *out);

/* The absolute Wald statistic; NaN unless the variance is positive. */
static inline double wald_key(double estimate, double variance)
{
    const double size = fabs(estimate) / sqrt(variance);
    return variance > 0 ? size : NAN;
}

/* The same for many, with each variance times `factor`. */
void wald_keys(size_t count, const double *estimate, const double *variance, double factor,
               double *key);

#endif
