/* A penalty's fit, as an estimator of partial correlations. Only the unpenalised ones have a test.
 */
#ifndef CORRLENS_INFER_GRAPHICAL_H
#define CORRLENS_INFER_GRAPHICAL_H

#include "edge/estimator.h"
#include "penalty/penalty.h"

typedef struct {
    Estimator estimator;
    const Penalty *penalty;
    Sample sample;    /* of the features that vary */
    size_t *features; /* the cohort's, for each of the sample's rows */
    size_t *rows;     /* for each of the cohort's features and one more, the rows before it */
    Graph *graph;
    gsl_matrix *unit;
    Estimator *cosine; /* with no penalty: of each feature's residuals given all the others */
} Graphical;

/* `warm` is NULL, or a fit of the same penalty to the same residuals under the same inference. */
Estimator *graphical_new(const Residuals *residuals, Inference inference, const Penalty *penalty,
                         const Tuning *tuning, const Graphical *warm, Progress *progress,
                         Error *err);

#endif
