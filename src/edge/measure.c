#include "edge/measure.h"

#include <gsl/gsl_blas.h>

const Measure *const measures[] = { &pearson_measure, &covariance_measure, NULL };

void estimator_free(Estimator *estimator)
{
    if (estimator)
        estimator->free(estimator);
}

void residuals_copy(const Residuals *residuals, Inference inference, size_t feature, double *out)
{
    const double *values = matrix_row(residuals->values, feature);
    const bool weighted =
        residuals->crossfit && (inference == INFERENCE_CALIBRATED || !residuals->adjusted);
    for (size_t i = 0; i < residuals->values->size2; i++)
        out[i] = weighted ? values[i] * residuals->crossfit->weights[i] : values[i];
}

void block_products(const gsl_matrix *features, const Block *block, double *out)
{
    const size_t n = features->size2;
    gsl_matrix_const_view rows =
        gsl_matrix_const_submatrix(features, block->row, 0, block->rows, n);
    gsl_matrix_const_view columns =
        gsl_matrix_const_submatrix(features, block->column, 0, block->columns, n);
    gsl_matrix_view products = gsl_matrix_view_array(out, block->rows, block->columns);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, &rows.matrix, &columns.matrix, 0, &products.matrix);
}
