/* Dense symmetric matrices: correlations, and their inverses. */
#ifndef CORRLENS_PENALTY_DENSE_H
#define CORRLENS_PENALTY_DENSE_H

#include "base/memory.h"

#include <math.h>

/* A matrix counts as singular if the variables before one leave less than this share of its
 * variance unexplained. */
#define DENSE_LEAST_PIVOT 1e-11

static inline double dense_bytes(size_t rows, size_t columns)
{
    return (double)rows * (double)columns * sizeof(double);
}

/* The entries below the diagonal of a square matrix of this size. */
static inline size_t dense_triangle(size_t size)
{
    return size * (size - 1) / 2;
}

/* unit unitᵀ, exactly symmetric and with ones on the diagonal. O(p² n). */
gsl_matrix *dense_correlation(const gsl_matrix *unit, Error *err);

/* (1 − λ) times a matrix, plus λ on the diagonal. */
void dense_shrink(const gsl_matrix *matrix, double lambda, gsl_matrix *out);

/* The mean of n Σ x²y² over the pairs of rows without NaN; 0 if there is no such pair. O(p n). */
double dense_fourth_moment(const gsl_matrix *unit);

/* The variance of a typical correlation, over what normal data would give. It is at least 1, and is
 * more where features share heavy tails. */
static inline double dense_inflation(const gsl_matrix *unit)
{
    return fmax(dense_fourth_moment(unit), 1);
}

/* The column before the diagonal that has a row's largest absolute value. `row` is at least 1. */
size_t dense_closest(const gsl_matrix *symmetric, size_t row);

/* The largest absolute value off the diagonal. */
double dense_largest(const gsl_matrix *symmetric);

/* Replaces the lower triangle by its Cholesky factor. Returns the first row at which the matrix is
 * indefinite or singular, or its size if there is none. O(p³). */
size_t dense_factor(gsl_matrix *symmetric);

/* Replaces a whole factor by the inverse of the matrix that it came from. */
void dense_invert_factor(gsl_matrix *factor);

/* dense_factor and then dense_invert_factor; false if the matrix is singular. `log_det`, unless
 * NULL, gets the logarithm of the determinant before inverting. */
bool dense_invert(gsl_matrix *symmetric, double *log_det);

/* Scales rows and columns alike so that the diagonal is 1. */
void dense_standardise(gsl_matrix *symmetric);

#endif
