/* Eigenvalues of a small symmetric matrix. */
#ifndef CORRLENS_BASE_SPECTRUM_H
#define CORRLENS_BASE_SPECTRUM_H

#include "base/memory.h"

/* Ascending, from the lower triangle; all NaN if an entry is. The caller frees them. */
double *spectrum_of(const gsl_matrix *lower);

#endif
