/* Measures of association. Each is a file that turns one group's residuals into an estimator, and
 * a row of the table. */
#ifndef CORRLENS_EDGE_MEASURE_H
#define CORRLENS_EDGE_MEASURE_H

#include "adjust/fit.h"
#include "edge/source.h"

typedef enum { INFERENCE_CALIBRATED, INFERENCE_CLASSICAL } Inference;

/* Where an estimate is close to normal: as it is, or after atanh. */
typedef enum { SCALE_LINEAR, SCALE_FISHER } Scale;

/* A measure, prepared for one group. On the measure's scale, an estimate has the variance
 * max(spread, least_spread) / size. */
typedef struct Estimator Estimator;
struct Estimator {
    size_t features;
    double size;
    double least_spread;
    double df; /* of the test of one group; INFINITY for a normal reference */
    size_t scratch_planes;
    void (*fill)(const Estimator *estimator, const Block *block, double *estimate, double *spread,
                 double *scratch);
    void (*free)(Estimator *estimator);
};

void estimator_free(Estimator *estimator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_free)

typedef struct {
    const char *name;
    const char *noun; /* in a sentence */
    const char *means;
    Scale scale;
    Estimator *(*prepare)(const Residuals *residuals, Inference inference, Error *err);
    /* The measure in a population with this covariance matrix. */
    double (*truth)(const gsl_matrix *covariance, size_t j, size_t k);
} Measure;

extern const Measure *const measures[]; /* ends with NULL */
extern const Measure pearson_measure;
extern const Measure covariance_measure;

/* Copies a feature's residuals, each weighted to have the noise's variance where the inference is
 * calibrated. Centred values are always weighted, which makes their mean product R's cov. */
void residuals_copy(const Residuals *residuals, Inference inference, size_t feature, double *out);

/* out = the dot products of the block's rows of `features` with its columns. */
void block_products(const gsl_matrix *features, const Block *block, double *out);

#endif
