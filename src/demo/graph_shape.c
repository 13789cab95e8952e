#include "demo/graph_shape.h"

#include "base/random.h"
#include "base/spectrum.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

enum { BLOCK = 10 /* features to a hub or a cluster */ };

/* Each shape links feature j to some earlier ones, by ones in its row of `links`. */
typedef void Shape(gsl_matrix *links, size_t j, Random *random);

static void band(gsl_matrix *links, size_t j, Random *random G_GNUC_UNUSED)
{
    matrix_row(links, j)[j - 1] = 1;
}

static void hub(gsl_matrix *links, size_t j, Random *random G_GNUC_UNUSED)
{
    matrix_row(links, j)[j - j % BLOCK] = j % BLOCK > 0;
}

static void cluster(gsl_matrix *links, size_t j, Random *random)
{
    for (size_t k = j - j % BLOCK; k < j; k++)
        matrix_row(links, j)[k] = random_uniform(random) < 0.3;
}

static void at_random(gsl_matrix *links, size_t j, Random *random)
{
    for (size_t k = 0; k < j; k++)
        matrix_row(links, j)[k] = random_uniform(random) < 3.0 / (double)links->size1;
}

/* Preferential attachment (Barabási and Albert 1999, Science 286:509): picking an end of a random
 * earlier edge picks a feature in proportion to its degree. */
static void scale_free(gsl_matrix *links, size_t j, Random *random)
{
    const size_t end = j > 1 ? random_index(random, 2 * (j - 1)) : 0;
    const size_t later = end / 2 + 1;
    size_t earlier = 0;
    while (j > 1 && matrix_row(links, later)[earlier] == 0)
        earlier++;
    matrix_row(links, j)[end % 2 ? later : earlier] = 1;
}

void graph_shape_correlations(size_t shape, size_t p, double strength, gsl_matrix *out)
{
    static Shape *const shapes[GRAPH_SHAPES] = { band, hub, cluster, at_random, scale_free };
    gsl_matrix_view view = gsl_matrix_submatrix(out, 0, 0, p, p);
    gsl_matrix *matrix = &view.matrix;
    Random random;
    random_seed(&random, (uint32_t)p);
    for (size_t j = 1; j < p; j++)
        shapes[shape](matrix, j, &random);
    g_autofree double *eigenvalues = symmetric_eigenvalues(matrix);
    const double diagonal = strength * eigenvalues[p - 1] + 0.2;
    gsl_matrix_scale(matrix, -strength);
    gsl_matrix_add_diagonal(matrix, diagonal);
    gsl_linalg_cholesky_decomp1(matrix);
    gsl_linalg_cholesky_invert(matrix);
    g_autofree double *sd = NEW(double, p);
    for (size_t j = 0; j < p; j++)
        sd[j] = sqrt(matrix_row(matrix, j)[j]);
    for (size_t j = 0; j < p; j++)
        for (size_t k = 0; k < p; k++)
            matrix_row(matrix, j)[k] /= sd[j] * sd[k];
}
