/* One feature's lasso on all the others: minimises ½ βᵀGβ − sᵀβ + λ Σ|βₖ| with βⱼ = 0. It solves a
 * small working set, checks every other feature against that solution, and admits those that
 * belong. Each such round is O(p k) for k terms. */
#ifndef CORRLENS_PENALTY_LASSO_H
#define CORRLENS_PENALTY_LASSO_H

#include "base/memory.h"
#include "penalty/descent.h"
#include "penalty/regression.h"

/* The Gram matrix G, as two operations, so that it need not be stored. Its diagonal is at most
 * 1. */
typedef struct Gram Gram;
struct Gram {
    size_t size;
    size_t most_terms; /* in the working set */
    double limit;      /* a coefficient this large shows that there is no minimum */
    /* Resizes `descent` and fills in the terms' part of G. False to give up. */
    bool (*gather)(const Gram *gram, const Term *terms, size_t count, Descent *descent);
    /* out = Gβ */
    void (*multiply)(const Gram *gram, const Term *terms, size_t count, double *out);
};

/* A workspace, for one thread. */
typedef struct Lasso Lasso;

/* `gram` is G: positive semidefinite with a unit diagonal. It may change between solves. */
Lasso *lasso_new(const gsl_matrix *gram, double lambda);
/* For a G too large to be stored. `gram` must outlive the result. */
Lasso *lasso_new_implicit(const Gram *gram, double lambda);
void lasso_free(Lasso *lasso);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lasso, lasso_free)

/* Improves the terms of `regression`, for feature j with s = `target`, until they meet the
 * optimality conditions within `tolerance`. False if they do not. A j past the last feature
 * leaves none out. */
bool lasso_solve(Lasso *lasso, size_t j, const double *target, double tolerance,
                 Regression *regression);

/* Whether a solve that failed passed the Gram's `limit`, or its `most_terms`. */
bool lasso_diverged(const Lasso *lasso);
bool lasso_overflowed(const Lasso *lasso);

/* Gβ for the last solution. */
const double *lasso_fitted(const Lasso *lasso);

#endif
