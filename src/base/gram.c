/* The longer side of X is cut into stretches. Each gives a Gram matrix, and those are added up. */
#include "base/gram.h"

#include "base/numeric.h"

#include <gsl/gsl_blas.h>

enum { MOST_STRETCHES = 8 };

/* A power of two, and so few that their matrices take at most a quarter of the memory of X. */
static size_t count_stretches(size_t side, size_t length)
{
    size_t count = 1;
    while (count < MOST_STRETCHES && 8 * count * side <= length &&
           threads_are_worthwhile(side * length / count))
        count *= 2;
    return count;
}

static void multiply_stretch(const gsl_matrix *x, size_t first, size_t end, gsl_matrix *out)
{
    const bool of_columns = x->size2 <= x->size1;
    gsl_matrix_const_view stretch =
        of_columns ? gsl_matrix_const_submatrix(x, first, 0, end - first, x->size2)
                   : gsl_matrix_const_submatrix(x, 0, first, x->size1, end - first);
    gsl_matrix_set_zero(out);
    gsl_blas_dsyrk(CblasLower, of_columns ? CblasTrans : CblasNoTrans, 1, &stretch.matrix, 1, out);
}

gsl_matrix *gram_new(const gsl_matrix *x, Error *err)
{
    const size_t side = MIN(x->size1, x->size2);
    const size_t length = MAX(x->size1, x->size2);
    const size_t count = count_stretches(side, length);
    gsl_matrix *grams = matrix_new(count * side, side, err);
    if (!grams)
        return NULL;
#pragma omp parallel for if (count > 1)
    for (size_t s = 0; s < count; s++) {
        gsl_matrix_view own = gsl_matrix_submatrix(grams, s * side, 0, side, side);
        multiply_stretch(x, s * length / count, (s + 1) * length / count, &own.matrix);
    }
    for (size_t row = side; row < count * side; row++)
        cblas_daxpy((int)side, 1, matrix_row(grams, row), 1, matrix_row(grams, row % side), 1);
    grams->size1 = side;
    return grams;
}

double gram_sum_of_squares(const gsl_matrix *gram)
{
    double sum = 0;
    for (size_t j = 0; j < gram->size1; j++) {
        const double *row = matrix_row(gram, j);
        sum += 2 * vector_dot(row, row, j) + row[j] * row[j];
    }
    return sum;
}
