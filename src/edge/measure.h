/* Measures of association. Each is a file that makes an Estimator, and a row of `measures`. */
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
    bool within_one;         /* its size is at most 1, so it can be raised to a soft power */
    bool depends_on_n;       /* its bias depends on n, so groups cannot be compared by it */
    bool by_moments;         /* it is computed from mean products of the values */
    bool in_units;           /* it changes with the features' units */
    bool adjusts_ranks;      /* under an adjustment, the residuals' ranks are adjusted in turn */
    bool takes_bins;         /* it cuts each feature into EstimatorOptions.bins */
    bool is_graphical;       /* a penalty makes its estimator, and `prepare` is NULL */
    const Measure *marginal; /* what a graphical one is with no other feature held fixed */
    const char *untested;    /* why only resampling can test it; NULL if it has a test */
    /* For the `marginal` of a graphical one, unless it is by_moments: a row for each feature, whose
     * cosines are the measure. If `scores_are_made_up`, their columns do not stand for samples. */
    gsl_matrix *(*scores)(const Residuals *residuals, Inference inference, Error *err);
    bool scores_are_made_up;
    Estimator *(*prepare)(const Residuals *residuals, const EstimatorOptions *options, Error *err);
    /* Optional: a quick route for pairwise deletion. Gives what `prepare` and `fill` would for the
     * two features x and y alone, which are centred, are not constant, and may be overwritten. They
     * are worth `effective` samples, which is m − 1 unless they were adjusted. It writes one place
     * of `planes`, and the numeric members of `out`. */
    void (*pair)(double *x, double *y, size_t m, double effective, const EstimatorOptions *options,
                 Estimator *out, const EstimatorPlanes *planes);
    /* Optional: replaces a population's covariance matrix by its true edges. With
     * `truth_needs_normal`, that holds only for a normal population. */
    bool (*truth)(gsl_matrix *covariance);
    bool truth_needs_normal;
    JointMeasure *truth_by_quadrature; /* optional, where `truth` does not serve */
};

extern const Measure *const measures[]; /* ends with NULL */
extern const Measure pearson_measure, covariance_measure, spearman_measure, kendall_measure,
    bicor_measure, dcor_measure, mi_measure, partial_measure;

extern const Measure polychoric_measure;

/* Every measure that can be chosen: `measures`, then those for questionnaires, which a comparison
 * of all the measures leaves out, and then NULL. */
const Measure *measure_at(size_t i);

static inline const Measure *measure_marginal(const Measure *measure)
{
    return measure->marginal ? measure->marginal : measure;
}

/* The graphical measure that a penalty makes of this one; NULL if it takes no penalty. */
const Measure *measure_graphical(const Measure *measure);

/* Replaces each covariance by `of_correlation` of its correlation; NULL leaves that as it is. */
bool truth_from_correlations(gsl_matrix *covariance, double (*of_correlation)(double r));

/* How many bins mutual information takes for this many samples, unless it is told. */
size_t mi_usual_bins(size_t m);

#endif
