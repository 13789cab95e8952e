#include "penalty/dense.h"

#include "base/blas_guard.h"
#include "base/numeric.h"

#include <gsl/gsl_blas.h>

enum { BAND = 128 };

/* OpenBLAS's LAPACK is quicker than GSL's own, and says where a factor fails. It reads by columns,
 * so its upper triangle is our lower one. */
static size_t on_lower_triangle(LapackCholesky *routine, gsl_matrix *matrix)
{
    int failed_at = 0;
    routine("U", &(int){ (int)matrix->size1 }, matrix->data, &(int){ (int)matrix->tda }, &failed_at,
            1);
    return (size_t)failed_at;
}

/* Copies a band of rows, up to the diagonal, to its mirror image. */
static void mirror_band(gsl_matrix *matrix, size_t first)
{
    const size_t end = MIN(first + BAND, matrix->size1);
    for (size_t k = 0; k < end; k++)
        for (size_t j = MAX(first, k + 1); j < end; j++)
            matrix_row(matrix, k)[j] = matrix_row(matrix, j)[k];
}

/* Fills a band of rows up to the diagonal, and its mirror image. */
static void correlate_band(const gsl_matrix *unit, size_t first, gsl_matrix *out)
{
    const size_t end = MIN(first + BAND, unit->size1);
    gsl_matrix_const_view band =
        gsl_matrix_const_submatrix(unit, first, 0, end - first, unit->size2);
    gsl_matrix_const_view before = gsl_matrix_const_submatrix(unit, 0, 0, end, unit->size2);
    gsl_matrix_view products = gsl_matrix_submatrix(out, first, 0, end - first, end);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, &band.matrix, &before.matrix, 0, &products.matrix);
    for (size_t j = first; j < end; j++)
        matrix_row(out, j)[j] = 1;
    mirror_band(out, first);
}

gsl_matrix *dense_correlation(const gsl_matrix *unit, Error *err)
{
    const size_t p = unit->size1;
    gsl_matrix *correlation = matrix_new(p, p, err);
    if (!correlation)
        return NULL;
#pragma omp parallel for schedule(dynamic) if (p > BAND)
    for (size_t first = 0; first < p; first += BAND)
        correlate_band(unit, first, correlation);
    return correlation;
}

void dense_shrink(const gsl_matrix *matrix, double lambda, gsl_matrix *out)
{
    for (size_t j = 0; j < matrix->size1; j++) {
        const double *row = matrix_row(matrix, j);
        double *shrunken = matrix_row(out, j);
#pragma omp simd
        for (size_t k = 0; k < matrix->size2; k++)
            shrunken[k] = (1 - lambda) * row[k];
        shrunken[j] += lambda;
    }
}

double dense_fourth_moment(const gsl_matrix *unit)
{
    g_autofree double *before = NEW(double, unit->size2);
    double sum = 0;
    size_t rows = 0;
    for (size_t j = 0; j < unit->size1; j++) {
        const double *x = matrix_row(unit, j);
        if (isnan(x[0]))
            continue;
        rows++;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < unit->size2; i++) {
            sum += before[i] * x[i] * x[i];
            before[i] += x[i] * x[i];
        }
    }
    return rows < 2 ? 0 : (double)unit->size2 * sum / (double)dense_triangle(rows);
}

size_t dense_closest(const gsl_matrix *symmetric, size_t row)
{
    return cblas_idamax((int)row, matrix_row(symmetric, row), 1);
}

double dense_largest(const gsl_matrix *symmetric)
{
    double largest = 0;
    for (size_t j = 1; j < symmetric->size1; j++)
        largest = at_least(largest, fabs(matrix_row(symmetric, j)[dense_closest(symmetric, j)]));
    return largest;
}

size_t dense_factor(gsl_matrix *symmetric)
{
    const size_t p = symmetric->size1;
    g_autofree double *diagonal = NEW(double, p);
    for (size_t j = 0; j < p; j++)
        diagonal[j] = matrix_row(symmetric, j)[j];
    const size_t failed_at = on_lower_triangle(dpotrf_, symmetric);
    const size_t factored = failed_at ? failed_at - 1 : p;
    size_t sound = 0;
    while (sound < factored &&
           matrix_row(symmetric, sound)[sound] > sqrt(DENSE_LEAST_PIVOT * diagonal[sound]))
        sound++;
    return sound;
}

void dense_invert_factor(gsl_matrix *factor)
{
    on_lower_triangle(dpotri_, factor);
    for (size_t first = 0; first < factor->size1; first += BAND)
        mirror_band(factor, first);
}

bool dense_invert(gsl_matrix *symmetric, double *log_det)
{
    if (dense_factor(symmetric) < symmetric->size1)
        return false;
    if (log_det) {
        *log_det = 0;
        for (size_t j = 0; j < symmetric->size1; j++)
            *log_det += 2 * log(matrix_row(symmetric, j)[j]);
    }
    dense_invert_factor(symmetric);
    return true;
}

void dense_standardise(gsl_matrix *symmetric)
{
    const size_t p = symmetric->size1;
    g_autofree double *scale = NEW(double, p);
    for (size_t j = 0; j < p; j++)
        scale[j] = 1 / sqrt(matrix_row(symmetric, j)[j]);
    for (size_t j = 0; j < p; j++) {
        double *row = matrix_row(symmetric, j);
        for (size_t k = 0; k < p; k++)
            row[k] *= scale[j] * scale[k];
        row[j] = 1;
    }
}
