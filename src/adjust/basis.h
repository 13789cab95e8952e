/* The shapes that a mean may take in a numeric covariate. */
#ifndef CORRLENS_ADJUST_BASIS_H
#define CORRLENS_ADJUST_BASIS_H

#include "base/memory.h"

enum { MOST_SPLINE_DF = 33 };

typedef struct {
    const char *name;
    const char *argument; /* "DF" if the user gives the number of terms, else NULL */
    const char *means;
    size_t terms; /* for each covariate; the default where there is an argument */
    /* Fills each row of `out` with one term of the values x. The first `fitted` of them, which are
     * not all equal, settle the range and the knots. */
    void (*expand)(const double *x, size_t fitted, gsl_matrix *out);
    bool is_auto; /* it is linear, unless the fit finds that the features need a spline */
} Basis;

extern const Basis bases[]; /* ends with a NULL name */
extern const Basis *const linear_basis, *const quadratic_basis,
                                            *const spline_basis; /* three of those */

#endif
