/* Measures of association. Each is a file that makes an estimator, and a row of the table. */
#ifndef CORRLENS_EDGE_MEASURE_H
#define CORRLENS_EDGE_MEASURE_H

#include "edge/estimator.h"
#include "edge/joint.h"

/* Where an estimate is close to normal: as it is, or after atanh. */
typedef enum { SCALE_LINEAR, SCALE_FISHER } Scale;
enum { SCALES = SCALE_FISHER + 1 };

typedef struct Measure Measure;
struct Measure {
    const char *name;
    const char *noun; /* in a sentence */
    const char *means;
    Scale scale;
    bool within_one;    /* its size is at most 1, so it can be raised to a soft power */
    bool depends_on_n;  /* so two groups' estimates differ even if their populations do not */
    bool by_moments;    /* it is made of mean products of the values themselves */
    bool in_units;      /* it follows the features' scales; the others take no notice of them */
    bool adjusts_ranks; /* under an adjustment, the residuals' ranks are adjusted in turn */
    bool takes_bins;    /* it cuts each feature into Recipe.bins */
    bool is_graphical;  /* a penalty makes its estimator, and `prepare` is NULL */
    const Measure *marginal; /* what a graphical one is with no other feature held fixed */
    Estimator *(*prepare)(const Residuals *residuals, const Recipe *recipe, Error *err);
    /* Optional, for pairwise deletion: what `prepare` and `fill` would give for just the centred,
     * varying x and y, which it may overwrite. Sets the numbers of `out`, and not its functions. */
    void (*pair)(double *x, double *y, size_t m, const Recipe *recipe, Estimator *out,
                 const Planes *planes);
    /* Optional: turns the features' covariance matrix into the population's edges. */
    bool (*truth)(gsl_matrix *covariance);
    bool truth_needs_normal;
    JointMeasure *truth_by_quadrature; /* optional, where `truth` does not serve */
};

extern const Measure *const measures[]; /* ends with NULL */
extern const Measure pearson_measure, covariance_measure, spearman_measure, kendall_measure,
    bicor_measure, dcor_measure, mi_measure, partial_measure;

/* Replaces each covariance by `of_correlation` of its correlation; NULL leaves that as it is. */
bool truth_from_correlations(gsl_matrix *covariance, double (*of_correlation)(double r));

/* How many bins mutual information takes for this many samples, unless it is told. */
size_t mi_usual_bins(size_t m);

#endif
