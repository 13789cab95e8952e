/* One feature's sparse regression on the others, all of variance 1. */
#ifndef CORRLENS_PENALTY_REGRESSION_H
#define CORRLENS_PENALTY_REGRESSION_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t feature;
    double coefficient;
} Term;

typedef struct {
    size_t count;
    Term *terms;     /* by ascending feature; no coefficient is 0 */
    double variance; /* σ², which estimates 1 over the precision matrix's diagonal */
} Regression;

/* One for each feature: copies of `start`, or with no terms if that is NULL. */
Regression *regressions_new(size_t count, const Regression *start);
void regressions_free(Regression *regressions, size_t count);

/* The place of the first term that is `feature` or later; `count` if there is none. */
size_t regression_find(const Regression *regression, size_t feature);

double regression_coefficient(const Regression *regression, size_t feature);

/* Adds the terms of `other`; where both have a feature, the larger coefficient stays. */
void regression_unite(Regression *regression, const Regression *other);

/* Drops all but the `most` terms with the largest coefficients. */
void regression_trim(Regression *regression, size_t most);

/* Σ βₖ xₖ, for an x with a number for each feature. */
double regression_apply(const Regression *regression, const double *x);

#endif
