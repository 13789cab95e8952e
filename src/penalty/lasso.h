/* One feature's lasso on all the others: minimises ½ βᵀGβ − sᵀβ + λ Σ|βₖ| with βⱼ = 0. It solves a
 * small working set, checks every other feature against that solution, and admits those that
 * belong. Each such round is O(p k) for k terms. */
#ifndef CORRLENS_PENALTY_LASSO_H
#define CORRLENS_PENALTY_LASSO_H

#include "base/memory.h"
#include "penalty/regression.h"

/* A workspace, for one thread. */
typedef struct Lasso Lasso;

/* `gram` is G: positive semidefinite with a unit diagonal. It may change between solves. */
Lasso *lasso_new(const gsl_matrix *gram, double lambda);
void lasso_free(Lasso *lasso);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lasso, lasso_free)

/* Improves the terms of `regression`, for feature j with s = `target`, until they meet the
 * optimality conditions within `tolerance`. False if they do not. */
bool lasso_solve(Lasso *lasso, size_t j, const double *target, double tolerance,
                 Regression *regression);

/* Gβ for the last solution. */
const double *lasso_fitted(const Lasso *lasso);

#endif
