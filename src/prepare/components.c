#include "prepare/components.h"

#include "base/numeric.h"
#include "base/text.h"

#include <gsl/gsl_blas.h>

/* From the LAPACK inside OpenBLAS, which has no header of its own. */
void dsyevr_(const char *job, const char *range, const char *triangle, const int *n, double *matrix,
             const int *stride, const double *above, const double *below, const int *first,
             const int *last, const double *tolerance, int *found, double *values, double *vectors,
             const int *vector_stride, int *support, double *work, const int *work_size,
             int *integers, const int *integer_size, int *status, size_t job_length,
             size_t range_length, size_t triangle_length);

/* The leading eigenvectors of a symmetric matrix, as rows. LAPACK finds just those, and is many
 * times quicker than GSL, which finds all. */
static gsl_matrix *leading_eigenvectors(gsl_matrix *gram, size_t count, Error *err)
{
    const int n = (int)gram->size1;
    const int first = n - (int)count + 1;
    const int room = 64 * n;
    const double unused = 0;
    g_autoptr(gsl_matrix) vectors = matrix_new(count, gram->size1, err);
    g_autofree double *values = NEW(double, (size_t)(n + room));
    g_autofree int *support = NEW(int, (size_t)(2 * n + room));
    int found = 0;
    int status = 0;
    if (!vectors)
        return NULL;
    dsyevr_("V", "I", "U", &n, gram->data, &n, &unused, &unused, &first, &n, &unused, &found,
            values, vectors->data, &n, support, values + n, &room, support + 2 * gram->size1, &room,
            &status, 1, 1, 1);
    if (status != 0 || !(values[0] > 1e-12 * values[count - 1])) {
        fail(err, "these features do not have %zu principal component%s", count,
             text_plural(count));
        return NULL;
    }
    for (size_t k = 0; k < count / 2; k++)
        gsl_matrix_swap_rows(vectors, k, count - 1 - k);
    return g_steal_pointer(&vectors);
}

/* An eigenvector's sign is arbitrary. This one makes an overall size rise with the features. */
static gsl_matrix *oriented(gsl_matrix *scores, const gsl_matrix *centred)
{
    for (size_t k = 0; scores && k < scores->size1; k++) {
        double loadings = 0;
        for (size_t f = 0; f < centred->size1; f++)
            loadings += vector_dot(matrix_row(centred, f), matrix_row(scores, k), scores->size2);
        if (loadings < 0)
            cblas_dscal((int)scores->size2, -1, matrix_row(scores, k), 1);
    }
    return scores;
}

gsl_matrix *components_new(const gsl_matrix *values, size_t count, Error *err)
{
    const size_t p = values->size1;
    const size_t n = values->size2;
    const size_t order = MIN(p, n);
    if (count >= order || order > MOST_COMPONENT_ORDER) {
        fail(err,
             "pc:%zu needs more than %zu samples and features, and at most %s of one or the other",
             count, count, text_count(MOST_COMPONENT_ORDER).text);
        return NULL;
    }
    g_autoptr(gsl_matrix) centred = matrix_new(p, n, err);
    g_autoptr(gsl_matrix) gram = matrix_new(order, order, err);
    if (!centred || !gram)
        return NULL;
    gsl_matrix_memcpy(centred, values);
    for (size_t f = 0; f < p; f++)
        vector_centre(matrix_row(centred, f), n);
    gsl_matrix_set_zero(gram);
    gsl_blas_dsyrk(CblasLower, n <= p ? CblasTrans : CblasNoTrans, 1, centred, 0, gram);
    g_autoptr(gsl_matrix) vectors = leading_eigenvectors(gram, count, err);
    if (!vectors || n <= p)
        return oriented(g_steal_pointer(&vectors), centred);
    gsl_matrix *scores = matrix_new(count, n, err);
    if (scores)
        gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, vectors, centred, 0, scores);
    for (size_t k = 0; scores && k < count; k++)
        vector_normalise(matrix_row(scores, k), n);
    return oriented(scores, centred);
}
