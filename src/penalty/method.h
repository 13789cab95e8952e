/* What the graphical lasso and the nodewise lasso have in common. Each can solve for one lambda,
 * and lambda_search.h chooses or follows lambda in the same way for both. */
#ifndef CORRLENS_PENALTY_METHOD_H
#define CORRLENS_PENALTY_METHOD_H

#include "penalty/graph.h"

/* What will be read from a fit, which sets how exact it must be: the edges' weights, the deviance
 * for EBIC, or only which edges are not zero. */
typedef enum { AIM_WEIGHTS, AIM_DEVIANCE, AIM_SELECTION } LassoAim;

typedef struct {
    const gsl_matrix *correlation;
    double lambda;
    bool and_rule;
    LassoAim aim;
    const Graph *warm; /* or NULL */
    /* Checked for a cancel, and never advanced. */
    const Progress *cancel;
    Progress *report; /* advanced by one for each feature; NULL inside a longer search */
} LassoProblem;

typedef struct {
    const char *phase;
    /* Sets the graph's regressions, which start as the warm graph's, and its `deviance` and
     * `deviance_floor`. The floor lets a search stop early: for t < 1, no fit at t λ has a deviance
     * below deviance_floor + floor_slope × features × log t. */
    bool (*solve)(const LassoProblem *problem, Graph *graph, Error *err);
    double floor_slope;
    /* What EBIC adds to samples × deviance; NaN if the fit is too dense to be judged. */
    double (*complexity)(const Graph *graph, double samples, double gamma);
} LassoMethod;

Graph *method_solve(const LassoMethod *method, const LassoProblem *problem, Error *err);

/* For a solver that gave up: fails as cancelled, or as not converged. */
bool method_fail(double lambda, const Progress *progress, Error *err);

/* Refuses a given lambda that is too small for any lasso. */
bool method_check_tuning(const Tuning *tuning, Error *err);

/* For a graph with no edges, adds a note on where they begin. */
void method_note_empty(Graph *graph, double first_lambda);

/* Adds a warning if any feature is a copy of another, in one group or in either of two. */
void method_note_copies(Graph *graph, const GroupData *data, gsl_matrix *const *correlations,
                        size_t groups);

/* Bytes for the terms of the three fits that a path holds at once, if they are dense. */
double method_term_bytes(size_t features, size_t samples);

#endif
