/* A small dense lasso: minimises ½ βᵀGβ − sᵀβ + λ Σ|βₖ|, for a positive semidefinite G with no
 * diagonal entry above 1. Coordinate descent (Friedman, Hastie, Höfling and Tibshirani 2007) finds
 * the signs, and Newton steps finish where it converges slowly. A coordinate's step is exact where
 * the diagonal is 1, and falls short where it is less. */
#ifndef CORRLENS_PENALTY_DESCENT_H
#define CORRLENS_PENALTY_DESCENT_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts as { 0 }. */
typedef struct {
    size_t size;
    size_t stride; /* of the rows of `gram`, which like the vectors are padded with zeros */
    double *gram;
    double *beta;
    double *slope; /* s − Gβ */

    size_t room;
    double *block;   /* holds all the doubles */
    size_t *support; /* workspace of the Newton steps */
    double *factor, *step;
} Descent;

void descent_clear(Descent *descent);

/* Makes room for a problem; the caller then fills `gram`, `beta` and, with s, `slope`. */
void descent_resize(Descent *descent, size_t size);

/* False if some coefficient still has a violation above `tolerance`; or as soon as one passes
 * `limit`, as it will where there is no minimum. */
bool descent_solve(Descent *descent, double lambda, double tolerance, double limit);

/* How far a coefficient is from the optimality (KKT) conditions: its slope must be λ with its
 * sign, or within ±λ if it is 0. */
static inline double descent_violation(double beta, double slope, double lambda)
{
    return beta == 0 ? fabs(slope) - lambda : fabs(slope - copysign(lambda, beta));
}

#endif
