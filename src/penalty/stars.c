#include "penalty/stars.h"

#include "base/numeric.h"
#include "base/random.h"
#include "penalty/dense.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

enum { SUBSAMPLES = 20, SMALL_SAMPLE = 144, LEAST_SAMPLES = 4 };

/* A feature that is shorter than this in a subsample is constant there, and has no edges. */
static const double least_length = 1e-10;

struct Stars {
    const gsl_matrix *unit;
    size_t size;
    size_t *members; /* SUBSAMPLES × size */
    Graph *fits[SUBSAMPLES];
};

/* The first `size` steps of random_shuffle, which leave the generator where R's sample(n, size)
 * does. */
static void draw(Random *random, size_t n, size_t size, size_t *members)
{
    g_autofree size_t *pool = NEW(size_t, n);
    for (size_t i = 0; i < n; i++)
        pool[i] = i;
    for (size_t i = 0; i < size; i++) {
        const size_t place = random_index(random, n - i);
        members[i] = pool[place];
        pool[place] = pool[n - i - 1];
    }
}

Stars *stars_new(const gsl_matrix *unit, size_t seed, Error *err)
{
    const size_t n = unit->size2;
    if (n < LEAST_SAMPLES) {
        fail(err, "StARS needs at least %d samples; give --lambda a number", LEAST_SAMPLES);
        return NULL;
    }
    const size_t size = n <= SMALL_SAMPLE ? 4 * n / 5 : (size_t)(10 * sqrt((double)n));
    Stars *stars = NEW(Stars, 1);
    *stars = (Stars){ .unit = unit, .size = size, .members = NEW(size_t, SUBSAMPLES * size) };
    Random random;
    random_seed(&random, (uint32_t)seed);
    for (size_t s = 0; s < SUBSAMPLES; s++)
        draw(&random, n, size, stars->members + s * size);
    return stars;
}

void stars_free(Stars *stars)
{
    if (!stars)
        return;
    for (size_t s = 0; s < SUBSAMPLES; s++)
        graph_unref(stars->fits[s]);
    g_free(stars->members);
    g_free(stars);
}

/* Recomputed for each lambda, which costs little beside a fit and saves 20 dense matrices. */
static gsl_matrix *subsample_correlation(const Stars *stars, size_t s, Error *err)
{
    const size_t size = stars->size;
    g_autoptr(gsl_matrix) unit = matrix_new(stars->unit->size1, size, err);
    if (!unit)
        return NULL;
    for (size_t j = 0; j < unit->size1; j++) {
        double *x = matrix_row(unit, j);
        for (size_t i = 0; i < size; i++)
            x[i] = matrix_row(stars->unit, j)[stars->members[s * size + i]];
        vector_centre(x, size);
        const double length = vector_length(x, size);
        cblas_dscal((int)size, length > least_length ? 1 / length : 0, x, 1);
    }
    return dense_correlation(unit, err);
}

static bool refit(Stars *stars, size_t s, const LassoMethod *method, LassoProblem problem,
                  Error *err)
{
    if (!progress_check(problem.cancel, err))
        return false;
    g_autoptr(gsl_matrix) correlation = subsample_correlation(stars, s, err);
    if (!correlation)
        return false;
    g_autoptr(Graph) last = stars->fits[s];
    problem.correlation = correlation;
    problem.aim = AIM_SELECTION;
    problem.warm = last;
    stars->fits[s] = method_solve(method, &problem, err);
    return stars->fits[s] != NULL;
}

static double mean_disagreement(const Stars *stars)
{
    const size_t pairs = dense_triangle(stars->unit->size1);
    g_autofree uint8_t *votes = NEW(uint8_t, pairs);
    /* Σ c (SUBSAMPLES − c) over the pairs' counts c, kept up to date as each count grows. */
    int64_t sum = 0;
    for (size_t s = 0; s < SUBSAMPLES; s++) {
        g_autoptr(GArray) edges = graph_lasso_edges(stars->fits[s]);
        for (size_t e = 0; e < edges->len; e++) {
            const Edge *edge = &g_array_index(edges, Edge, e);
            sum += SUBSAMPLES - 1 - 2 * votes[dense_triangle(edge->to) + edge->from]++;
        }
    }
    return 2 * (double)sum / ((double)pairs * SUBSAMPLES * SUBSAMPLES);
}

bool stars_instability(Stars *stars, const LassoMethod *method, const LassoProblem *problem,
                       double *instability, Error *err)
{
    bool fitted[SUBSAMPLES];
    Error errors[SUBSAMPLES];
#pragma omp parallel for schedule(dynamic)
    for (size_t s = 0; s < SUBSAMPLES; s++)
        fitted[s] = refit(stars, s, method, *problem, &errors[s]);
    for (size_t s = 0; s < SUBSAMPLES; s++) {
        if (!fitted[s] && err)
            *err = errors[s];
        if (!fitted[s])
            return false;
    }
    *instability = mean_disagreement(stars);
    return true;
}
