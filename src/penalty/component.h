/* The graphical lasso on one connected component, by block coordinate ascent on the dual
 * (Friedman, Hastie and Tibshirani 2008). */
#ifndef CORRLENS_PENALTY_COMPONENT_H
#define CORRLENS_PENALTY_COMPONENT_H

#include "penalty/method.h"

typedef struct {
    size_t size;
    const size_t *members; /* ascending */
    double deviance;       /* tr SΘ − log det Θ */
    double log_det;        /* of Θ */
} Component;

/* Replaces the members' regressions, and sets the component's two results. The precision matrix Θ
 * that they give is positive definite, and its inverse meets the optimality conditions
 * within 1e-6, or 1e-5 λ if that is less; for AIM_DEVIANCE, within 1e-4 λ. For AIM_SELECTION it
 * stops once a sweep moves W by under λ/1000, with no such check and neither result. */
bool component_solve(Component *component, const LassoProblem *problem, Regression *regressions,
                     Error *err);

#endif
