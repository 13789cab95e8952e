#include "penalty/lasso.h"

#include "base/numeric.h"

#include <gsl/gsl_sort_double.h>

enum { MOST_ROUNDS = 500, LEAST_ADMITTED = 8 };

typedef struct {
    Gram gram;
    const gsl_matrix *matrix;
} Stored;

struct Lasso {
    const Gram *gram;
    Stored stored;
    double lambda;
    double *fitted;
    Term *working; /* by ascending feature */
    size_t size;
    size_t *outside; /* features that violate the conditions */
    double *excess;  /* and by how much */
    size_t *worst;
    Descent descent;
};

static bool gather(const Gram *gram, const Term *terms, size_t count, Descent *descent)
{
    descent_resize(descent, count);
    for (size_t a = 0; a < count; a++) {
        const double *row = matrix_row(((const Stored *)gram)->matrix, terms[a].feature);
        for (size_t b = 0; b <= a; b++)
            descent->gram[a * descent->stride + b] = descent->gram[b * descent->stride + a] =
                row[terms[b].feature];
    }
    return true;
}

/* Four rows at a time, because the loads and stores of the sum would otherwise dominate. */
VECTORISED static void multiply_rows(const gsl_matrix *matrix, const Term *terms, size_t count,
                                     double *fitted)
{
    const size_t p = matrix->size1;
    memset(fitted, 0, p * sizeof *fitted);
    for (size_t first = 0; first < count; first += 4) {
        const double *row[4];
        double beta[4];
        for (size_t t = 0; t < 4; t++) {
            const Term *term = &terms[MIN(first + t, count - 1)];
            row[t] = matrix_row(matrix, term->feature);
            beta[t] = first + t < count ? term->coefficient : 0;
        }
#pragma omp simd
        for (size_t k = 0; k < p; k++)
            fitted[k] += (beta[0] * row[0][k] + beta[1] * row[1][k]) +
                         (beta[2] * row[2][k] + beta[3] * row[3][k]);
    }
}

static void multiply(const Gram *gram, const Term *terms, size_t count, double *out)
{
    multiply_rows(((const Stored *)gram)->matrix, terms, count, out);
}

Lasso *lasso_new_implicit(const Gram *gram, double lambda)
{
    const size_t p = gram->size;
    Lasso *lasso = NEW(Lasso, 1);
    *lasso = (Lasso){ .gram = gram,
                      .lambda = lambda,
                      .fitted = NEW(double, p),
                      .working = NEW(Term, p),
                      .outside = NEW(size_t, p),
                      .excess = NEW(double, p),
                      .worst = NEW(size_t, p) };
    return lasso;
}

Lasso *lasso_new(const gsl_matrix *gram, double lambda)
{
    const Stored stored = { { gram->size1, SIZE_MAX, INFINITY, gather, multiply }, gram };
    Lasso *lasso = lasso_new_implicit(&stored.gram, lambda);
    lasso->stored = stored;
    lasso->gram = &lasso->stored.gram;
    return lasso;
}

void lasso_free(Lasso *lasso)
{
    if (!lasso)
        return;
    g_free(lasso->fitted);
    g_free(lasso->working);
    g_free(lasso->outside);
    g_free(lasso->excess);
    g_free(lasso->worst);
    descent_clear(&lasso->descent);
    g_free(lasso);
}

bool lasso_diverged(const Lasso *lasso)
{
    return vector_count_reaching(lasso->descent.beta, lasso->descent.size, lasso->gram->limit) > 0;
}

bool lasso_overflowed(const Lasso *lasso)
{
    return lasso->size > lasso->gram->most_terms;
}

const double *lasso_fitted(const Lasso *lasso)
{
    return lasso->fitted;
}

/* Solves the working set, and leaves in it only the terms that are not 0. */
static bool solve_working(Lasso *lasso, const double *target, double tolerance)
{
    Descent *descent = &lasso->descent;
    Term *working = lasso->working;
    const size_t size = lasso->size;
    if (lasso_overflowed(lasso) || !lasso->gram->gather(lasso->gram, working, size, descent))
        return false;
    for (size_t a = 0; a < size; a++) {
        descent->beta[a] = working[a].coefficient;
        descent->slope[a] = target[working[a].feature];
    }
    const bool solved = descent_solve(descent, lasso->lambda, tolerance, lasso->gram->limit);
    lasso->size = 0;
    for (size_t a = 0; a < size; a++)
        if (descent->beta[a] != 0)
            working[lasso->size++] = (Term){ working[a].feature, descent->beta[a] };
    return solved;
}

VECTORISED static bool any_beyond(const Lasso *lasso, size_t j, const double *target, double bound)
{
    const double *fitted = lasso->fitted;
    size_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t k = 0; k < lasso->gram->size; k++)
        count += fabs(target[k] - fitted[k]) > bound;
    return count > (size_t)(j < lasso->gram->size && fabs(target[j] - fitted[j]) > bound);
}

/* Lists the features outside the working set whose slope is beyond `bound`. */
static size_t find_violators(Lasso *lasso, size_t j, const double *target, double bound)
{
    if (!any_beyond(lasso, j, target, bound))
        return 0;
    size_t count = 0;
    size_t t = 0;
    for (size_t k = 0; k < lasso->gram->size; k++) {
        const double excess = fabs(target[k] - lasso->fitted[k]) - bound;
        if (excess <= 0 || k == j)
            continue;
        while (t < lasso->size && lasso->working[t].feature < k)
            t++;
        if (t < lasso->size && lasso->working[t].feature == k)
            continue;
        lasso->outside[count] = k;
        lasso->excess[count++] = excess;
    }
    return count;
}

/* Admits only the worst violators. Most of the others violate only by being correlated with
 * those. */
static void admit(Lasso *lasso, size_t violators)
{
    const size_t count = MIN(violators, LEAST_ADMITTED + lasso->size);
    gsl_sort_largest_index(lasso->worst, count, lasso->excess, 1, violators);
    for (size_t v = 0; v < count; v++) {
        const uint32_t feature = (uint32_t)lasso->outside[lasso->worst[v]];
        size_t place = lasso->size++;
        for (; place > 0 && lasso->working[place - 1].feature > feature; place--)
            lasso->working[place] = lasso->working[place - 1];
        lasso->working[place] = (Term){ .feature = feature };
    }
}

static void keep(const Lasso *lasso, Regression *regression)
{
    if (lasso->size != regression->count)
        regression->terms = g_renew(Term, regression->terms, lasso->size);
    regression->count = lasso->size;
    for (size_t t = 0; t < lasso->size; t++)
        regression->terms[t] = lasso->working[t];
}

bool lasso_solve(Lasso *lasso, size_t j, const double *target, double tolerance,
                 Regression *regression)
{
    lasso->size = regression->count;
    for (size_t t = 0; t < lasso->size; t++)
        lasso->working[t] = regression->terms[t];
    for (size_t round = 0; round < MOST_ROUNDS && solve_working(lasso, target, tolerance);
         round++) {
        lasso->gram->multiply(lasso->gram, lasso->working, lasso->size, lasso->fitted);
        const size_t violators = find_violators(lasso, j, target, lasso->lambda + tolerance);
        if (violators == 0) {
            keep(lasso, regression);
            return true;
        }
        admit(lasso, violators);
    }
    return false;
}
