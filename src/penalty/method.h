/* What the graphical lasso and the nodewise lasso have in common: each solves one lambda, and
 * walk.h then chooses or follows lambda in the same way for both. */
#ifndef CORRLENS_PENALTY_METHOD_H
#define CORRLENS_PENALTY_METHOD_H

#include "penalty/graph.h"

/* What a fit is wanted for, and so how exact it must be. */
typedef enum { AIM_WEIGHTS, AIM_DEVIANCE, AIM_SELECTION } Aim;

typedef struct {
    const gsl_matrix *correlation;
    double lambda;
    bool and_rule;
    Aim aim;
    const Graph *warm; /* or NULL */
    const Progress *cancel;
    Progress *report; /* advances by one for each feature; NULL within longer work */
} Problem;

typedef struct {
    const char *phase;
    /* Sets the regressions, which start as the warm ones, and the deviances. No fit at t λ, for
     * t < 1, has a deviance below deviance_floor + floor_slope × features × log t. */
    bool (*solve)(const Problem *problem, Graph *graph, Error *err);
    double floor_slope;
    /* What EBIC adds to samples × deviance; NaN if the fit is too dense to be judged. */
    double (*complexity)(const Graph *graph, double samples);
} LassoMethod;

#define EBIC_GAMMA 0.5

Graph *method_solve(const LassoMethod *method, const Problem *problem, Error *err);

/* For a solver that gave up: fails as cancelled, or as not converged. */
bool method_fail(double lambda, const Progress *progress, Error *err);

/* Refuses a given lambda that is too small for any lasso. */
bool method_check_tuning(const Tuning *tuning, Error *err);

/* For a graph with no edges, adds a note on where they begin. */
void method_note_empty(Graph *graph, double first_lambda);

/* Adds a warning if any feature is a copy of another, in one group or in either of two. */
void method_note_copies(Graph *graph, const Sample *sample, gsl_matrix *const *correlations,
                        size_t groups);

/* Bytes for the terms of the three fits that a path holds at once, if they are dense. */
double method_term_bytes(size_t features, size_t samples);

#endif
