/* Dense symmetric matrices: correlations, and their inverses. */
#ifndef CORRLENS_PENALTY_DENSE_H
#define CORRLENS_PENALTY_DENSE_H

#include "base/memory.h"

#include <math.h>

/* A matrix is singular if a variable has less of its variance left by those before it. */
#define DENSE_LEAST_PIVOT 1e-11

static inline double dense_bytes(size_t rows, size_t columns)
{
    return (double)rows * (double)columns * sizeof(double);
}

/* unit unitᵀ, exactly symmetric and with ones on the diagonal. O(p² n). */
gsl_matrix *dense_correlation(const gsl_matrix *unit, Error *err);

/* (1 − λ) times a matrix, plus λ on the diagonal. */
void dense_shrink(const gsl_matrix *matrix, double lambda, gsl_matrix *out);

/* The mean of n Σ x²y² over the pairs of rows without NaN; 0 if there is no such pair. O(p n). */
double dense_fourth_moment(const gsl_matrix *unit);

/* How many times the variance of a typical correlation exceeds normal data's, through heavy tails
 * that features share. At least 1. */
static inline double dense_inflation(const gsl_matrix *unit)
{
    return fmax(dense_fourth_moment(unit), 1);
}

/* The column before the diagonal that has a row's largest absolute value; the row is not 0. */
size_t dense_closest(const gsl_matrix *symmetric, size_t row);

/* The largest absolute value off the diagonal. */
double dense_largest(const gsl_matrix *symmetric);

/* Replaces the lower triangle by its Cholesky factor. Returns the first row at which the matrix is
 * indefinite or singular, or its size if there is none. O(p³). */
size_t dense_factor(gsl_matrix *symmetric);

/* Replaces a whole factor by the inverse of the matrix that it came from. */
void dense_invert_factor(gsl_matrix *factor);

/* Both steps; false if the first falls short. `log_det`, unless NULL, gets the logarithm of the
 * determinant before inverting. */
bool dense_invert(gsl_matrix *symmetric, double *log_det);

/* Scales rows and columns alike so that the diagonal is 1. */
void dense_standardise(gsl_matrix *symmetric);

#endif
