#include "base/spectrum.h"

#include "base/numeric.h"

#include <gsl/gsl_eigen.h>
#include <math.h>

double *symmetric_eigenvalues(const gsl_matrix *lower)
{
    const size_t p = lower->size1;
    double *values = NEW(double, p);
    vector_fill(values, p, NAN);
    if (isnan(gsl_matrix_max(lower)))
        return values;
    g_autoptr(gsl_matrix) copy = gsl_matrix_alloc(p, p);
    gsl_matrix_memcpy(copy, lower);
    gsl_vector_view view = gsl_vector_view_array(values, p);
    gsl_eigen_symm_workspace *workspace = gsl_eigen_symm_alloc(p);
    gsl_eigen_symm(copy, &view.vector, workspace);
    gsl_eigen_symm_free(workspace);
    vector_sort(values, p);
    return values;
}
