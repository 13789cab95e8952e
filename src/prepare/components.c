#include "prepare/components.h"

#include "base/blas_guard.h"
#include "base/gram.h"
#include "base/numeric.h"
#include "base/text.h"
#include "prepare/missing.h"

#include <gsl/gsl_blas.h>
#include <math.h>
#include <string.h>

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

static gsl_matrix *scores_of(const gsl_matrix *centred, size_t count, Error *err)
{
    const size_t p = centred->size1;
    const size_t n = centred->size2;
    g_autoptr(gsl_matrix) gram = gram_new(centred, err);
    if (!gram)
        return NULL;
    g_autoptr(gsl_matrix) vectors = leading_eigenvectors(gram, count, err);
    if (!vectors || n <= p)
        return g_steal_pointer(&vectors);
    gsl_matrix *scores = matrix_new(count, n, err);
    if (scores)
        gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, vectors, centred, 0, scores);
    for (size_t k = 0; scores && k < count; k++)
        vector_normalise(matrix_row(scores, k), n);
    return scores;
}

/* Centres a feature, with 0 in its gaps; returns whether it has any. */
static bool centre_feature(const double *values, size_t n, double *out)
{
    const bool has_gaps = missing_fill_with_mean(memcpy(out, values, n * sizeof *out), n);
    vector_centre(out, n);
    return has_gaps;
}

/* Puts in a centred feature's gaps what the components predict; returns the sum of squared moves.
 */
static double fill_gaps(const double *values, const gsl_matrix *scores, double *centred)
{
    const size_t n = scores->size2;
    g_autofree double *loadings = NEW(double, scores->size1);
    for (size_t k = 0; k < scores->size1; k++)
        loadings[k] = vector_dot(centred, matrix_row(scores, k), n);
    double moved = 0;
    for (size_t i = 0; i < n; i++) {
        if (!isnan(values[i]))
            continue;
        const double fitted =
            cblas_ddot((int)scores->size1, loadings, 1, scores->data + i, (int)scores->tda);
        moved += pow(fitted - centred[i], 2);
        centred[i] = fitted;
    }
    vector_centre(centred, n);
    return moved;
}

/* One step of orthogonal iteration, which is far cheaper than finding the eigenvectors again. */
static void improve_scores(const gsl_matrix *centred, gsl_matrix *loadings, gsl_matrix *scores)
{
    const size_t n = scores->size2;
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, scores, centred, 0, loadings);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, loadings, centred, 0, scores);
    for (size_t k = 0; k < scores->size1; k++) {
        double *own = matrix_row(scores, k);
        for (size_t j = 0; j < k; j++)
            cblas_daxpy((int)n, -vector_dot(matrix_row(scores, j), own, n), matrix_row(scores, j),
                        1, own, 1);
        vector_normalise(own, n);
    }
}

/* Fills the gaps from the components, and finds those from the filled values, in turn (Kiers 1997).
 * It stops once a round moves the gaps by a small share of what the first did. */
static bool complete(const gsl_matrix *values, size_t count, gsl_matrix *centred, Error *err)
{
    enum { MOST_ROUNDS = 50 };
    g_autoptr(gsl_matrix) scores = scores_of(centred, count, err);
    g_autoptr(gsl_matrix) loadings = scores ? matrix_new(count, values->size1, err) : NULL;
    double first = 0;
    for (int round = 0; loadings && round < MOST_ROUNDS; round++) {
        double moved = 0;
        for (size_t f = 0; f < values->size1; f++)
            moved += fill_gaps(matrix_row(values, f), scores, matrix_row(centred, f));
        first = round == 0 ? moved : first;
        if (moved <= 1e-8 * first)
            break;
        improve_scores(centred, loadings, scores);
    }
    return loadings != NULL;
}

gsl_matrix *components_new(const gsl_matrix *values, size_t count, Error *err)
{
    const size_t order = MIN(values->size1, values->size2);
    if (count >= order || order > MOST_COMPONENT_ORDER) {
        fail(err,
             "pc:%zu needs more than %zu samples and features, and at most %s of one or the other",
             count, count, text_count(MOST_COMPONENT_ORDER).text);
        return NULL;
    }
    g_autoptr(gsl_matrix) centred = matrix_new(values->size1, values->size2, err);
    if (!centred)
        return NULL;
    bool has_gaps = false;
    G_GNUC_UNUSED const bool is_large = threads_are_worthwhile(values->size1 * values->size2);
#pragma omp parallel for reduction(| : has_gaps) if (is_large)
    for (size_t f = 0; f < values->size1; f++)
        has_gaps |= centre_feature(matrix_row(values, f), values->size2, matrix_row(centred, f));
    if (has_gaps && !complete(values, count, centred, err))
        return NULL;
    return oriented(scores_of(centred, count, err), centred);
}

/* Sets a feature's loadings, and returns the sum of its squared residuals, which it leaves in `x`.
 */
static double load_feature(const double *values, const gsl_matrix *scores, double *loadings,
                           double *x)
{
    const size_t n = scores->size2;
    if (centre_feature(values, n, x))
        fill_gaps(values, scores, x);
    for (size_t k = 0; k < scores->size1; k++) {
        loadings[k] = vector_dot(x, matrix_row(scores, k), n);
        cblas_daxpy((int)n, -loadings[k], matrix_row(scores, k), 1, x, 1);
    }
    return vector_dot(x, x, n);
}

/* What the pairs' biases are made of. Let lᵢ be feature i's row of the orthonormal loadings, and σᵢ
 * the SD of its own noise. Removing the components gives two independent noises the covariance
 * lᵢᵀ (C − σᵢ² − σⱼ²) lⱼ, for C = Σ σₖ² lₖ lₖᵀ. Over σᵢσⱼ that is uᵢᵀ C uⱼ − vᵢ·uⱼ − uᵢ·vⱼ, for
 * u = l/σ and v = lσ; or −wᵢ·uⱼ − uᵢ·wⱼ, for w = v − C u/2. */
typedef struct {
    gsl_matrix *u, *w; /* features × components */
} BiasTerms;

/* `u` holds the loadings, and `noise` the residuals' sums of squares. A feature with leverage h
 * keeps about 1 − h of its noise. */
static void scale_by_noise(const BiasTerms *terms, const double *noise)
{
    const size_t count = terms->u->size2;
    for (size_t k = 0; k < count; k++) {
        gsl_vector_view column = gsl_matrix_column(terms->u, k);
        gsl_vector_scale(&column.vector, 1 / gsl_blas_dnrm2(&column.vector));
    }
    for (size_t f = 0; f < terms->u->size1; f++) {
        double *l = matrix_row(terms->u, f);
        const double kept = 1 - vector_dot(l, l, count);
        const double sd = sqrt(noise[f]) / kept;
        for (size_t k = 0; k < count; k++) {
            matrix_row(terms->w, f)[k] = l[k] * sd;
            l[k] = sd > 0 ? l[k] / sd : 0;
        }
    }
}

static double longest_row(const gsl_matrix *rows)
{
    double longest = 0;
    for (size_t f = 0; f < rows->size1; f++)
        longest = fmax(longest, vector_length(matrix_row(rows, f), rows->size2));
    return longest;
}

/* Σᵢⱼ (wᵢ·uⱼ + uᵢ·wⱼ)² is at most 4 tr(UᵀU WᵀW). */
static double bias_of(const BiasTerms *terms)
{
    const size_t count = terms->u->size2;
    g_autofree double *space = NEW(double, 2 * count * count);
    gsl_matrix_view first = gsl_matrix_view_array(space, count, count);
    gsl_matrix_view second = gsl_matrix_view_array(space + count * count, count, count);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, terms->w, terms->w, 0, &first.matrix);
    gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, -0.5, terms->u, &first.matrix, 1, terms->w);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, terms->w, terms->w, 0, &first.matrix);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, terms->u, terms->u, 0, &second.matrix);
    const double typical =
        2 * sqrt(vector_dot(space, space + count * count, count * count)) / (double)terms->u->size1;
    const double worst = 2 * longest_row(terms->u) * longest_row(terms->w);
    return isnan(typical) ? INFINITY : fmax(4 * typical, worst / 2);
}

double components_bias(const gsl_matrix *values, const gsl_matrix *scores)
{
    g_autoptr(gsl_matrix) u = matrix_new(values->size1, scores->size1, NULL);
    g_autoptr(gsl_matrix) w = matrix_new(values->size1, scores->size1, NULL);
    if (!u || !w)
        return INFINITY;
    g_autofree double *noise = NEW(double, values->size1);
    g_autofree double *x = NEW(double, values->size2);
    for (size_t f = 0; f < values->size1; f++)
        noise[f] = load_feature(matrix_row(values, f), scores, matrix_row(u, f), x);
    const BiasTerms terms = { u, w };
    scale_by_noise(&terms, noise);
    return bias_of(&terms);
}
