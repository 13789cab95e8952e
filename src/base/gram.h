/* Gram matrices: the dot products of a matrix's rows with each other, or of its columns. */
#ifndef CORRLENS_BASE_GRAM_H
#define CORRLENS_BASE_GRAM_H

#include "base/memory.h"

/* The lower triangle of the smaller of XᵀX and X Xᵀ, with zeros above it; of XᵀX if X is square.
 * A long matrix is shared among up to 8 threads, and the bits do not depend on their number.
 * NULL if memory runs out. */
gsl_matrix *gram_new(const gsl_matrix *x, Error *err);

/* The sum of the squares of a symmetric matrix, given its lower triangle. It is the same for XᵀX
 * and for X Xᵀ. */
double gram_sum_of_squares(const gsl_matrix *gram);

#endif
