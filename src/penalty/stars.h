/* StARS (Liu, Roeder and Wasserman 2010): how much a lasso's graph varies between subsamples. */
#ifndef CORRLENS_PENALTY_STARS_H
#define CORRLENS_PENALTY_STARS_H

#include "penalty/method.h"

typedef struct Stars Stars;

/* Draws 20 subsamples of size b = ⌊10√n⌋, or ⌊0.8 n⌋ up to n = 144, as R's
 * set.seed(seed); replicate(20, sample(n, b)). `unit` must outlive the result. */
Stars *stars_new(const gsl_matrix *unit, size_t seed, Error *err);
void stars_free(Stars *stars);

/* The mean of 2θ(1 − θ) over the pairs, where θ is the share of subsamples that have the edge at
 * the problem's lambda. Each subsample starts from its own last fit. */
bool stars_instability(Stars *stars, const LassoMethod *method, const LassoProblem *problem,
                       double *instability, Error *err);

#endif
