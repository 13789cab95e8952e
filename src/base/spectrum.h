/* Eigenvalues of a small symmetric matrix. */
#ifndef CORRLENS_BASE_SPECTRUM_H
#define CORRLENS_BASE_SPECTRUM_H

#include "base/memory.h"

/* The eigenvalues in ascending order; the caller frees them. Reads only the lower triangle, and
 * gives all NaN if an entry is NaN. */
double *symmetric_eigenvalues(const gsl_matrix *lower);

#endif
