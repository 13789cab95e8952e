#include "penalty/descent.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

enum { MOST_ROUNDS = 200, PASSES_BEFORE_NEWTON = 8 };

/* Keeps the Newton step finite when features are collinear. It then runs along the null space
 * until a coefficient reaches 0. */
static const double ridge = 1e-11;

void descent_clear(Descent *descent)
{
    g_free(descent->block);
    g_free(descent->support);
}

/* Every row starts on a cache line, since a pass reads what it has just written. */
static void make_room(Descent *descent, size_t room)
{
    descent_clear(descent);
    descent->room = room;
    descent->support = NEW(size_t, room);
    descent->block = NEW(double, (2 * room + 3) * room + LANES);
    descent->beta = cache_aligned(descent->block);
    descent->slope = descent->beta + room;
    descent->step = descent->slope + room;
    descent->gram = descent->step + room;
    descent->factor = descent->gram + room * room;
}

void descent_resize(Descent *descent, size_t size)
{
    const size_t stride = lanes_padded(size);
    if (stride > descent->room)
        make_room(descent, lanes_padded(size + size / 4));
    descent->size = size;
    descent->stride = stride;
    for (size_t k = size; k < stride; k++) {
        descent->beta[k] = descent->slope[k] = 0;
        for (size_t i = 0; i < size; i++)
            descent->gram[i * stride + k] = 0;
    }
}

/* Accounts for a change in coefficient i. */
static inline void shift_slopes(const Descent *descent, size_t i, double change)
{
    const double *row = descent->gram + i * descent->stride;
    double *slope = descent->slope;
    const size_t stride = descent->stride;
    for (size_t first = 0; first < stride; first += LANES) {
#pragma omp simd
        for (size_t k = 0; k < LANES; k++)
            slope[first + k] -= change * row[first + k];
    }
}

static inline void move(Descent *descent, size_t i, double value)
{
    if (value == descent->beta[i])
        return;
    shift_slopes(descent, i, value - descent->beta[i]);
    descent->beta[i] = value;
}

VECTORISED static void start_slopes(Descent *descent)
{
    for (size_t i = 0; i < descent->size; i++)
        if (descent->beta[i] != 0)
            shift_slopes(descent, i, descent->beta[i]);
}

VECTORISED static bool is_solved(const Descent *descent, double lambda, double tolerance)
{
    size_t met = 0;
#pragma omp simd reduction(+ : met)
    for (size_t i = 0; i < descent->stride; i++)
        met += descent_violation(descent->beta[i], descent->slope[i], lambda) <= tolerance;
    return met == descent->stride;
}

VECTORISED static void pass(Descent *descent, double lambda)
{
    for (size_t i = 0; i < descent->size; i++) {
        const double plain = descent->beta[i] + descent->slope[i];
        move(descent, i, fabs(plain) > lambda ? plain - copysign(lambda, plain) : 0);
    }
}

/* Lists the coefficients that are not 0, and copies their part of G. Returns how many they are. */
static size_t gather_support(Descent *descent)
{
    size_t count = 0;
    for (size_t i = 0; i < descent->size; i++)
        if (descent->beta[i] != 0)
            descent->support[count++] = i;
    for (size_t a = 0; a < count; a++) {
        const double *row = descent->gram + descent->support[a] * descent->stride;
        for (size_t b = 0; b < a; b++)
            descent->factor[a * count + b] = row[descent->support[b]];
        descent->factor[a * count + a] = row[descent->support[a]] + ridge;
    }
    return count;
}

/* Turns row and column `gone` of the factored matrix into the identity's. O(count²). */
static void drop_from_factor(Descent *descent, size_t count, size_t gone)
{
    double *factor = descent->factor;
    for (size_t a = gone + 1; a < count; a++) {
        double *diagonal = &factor[a * count + a];
        double *beside = &factor[a * count + gone];
        const double length = sqrt(*diagonal * *diagonal + *beside * *beside);
        cblas_drot((int)(count - a), diagonal, (int)count, beside, (int)count, *diagonal / length,
                   *beside / length);
        *beside = 0;
    }
    vector_fill(factor + gone * count, gone, 0);
    factor[gone * count + gone] = 1;
}

/* Moves toward the minimum for the present signs, but no further than the first coefficient to
 * reach 0. Returns that one's place in the support, or `count` if the minimum was reached. */
VECTORISED static size_t newton_step(Descent *descent, const gsl_matrix *factor, double lambda)
{
    const size_t count = factor->size1;
    const size_t *support = descent->support;
    for (size_t a = 0; a < count; a++) {
        const double beta = descent->beta[support[a]];
        descent->step[a] = beta == 0 ? 0 : descent->slope[support[a]] - copysign(lambda, beta);
    }
    gsl_vector_view step = gsl_vector_view_array(descent->step, count);
    gsl_linalg_cholesky_svx(factor, &step.vector);
    size_t blocking = count;
    double share = 1;
    for (size_t a = 0; a < count; a++) {
        const double until_zero = -descent->beta[support[a]] / descent->step[a];
        if (until_zero > 0 && until_zero < share) {
            share = until_zero;
            blocking = a;
        }
    }
    for (size_t a = 0; a < count; a++)
        move(descent, support[a],
             a == blocking ? 0 : descent->beta[support[a]] + share * descent->step[a]);
    return blocking;
}

static void newton(Descent *descent, double lambda)
{
    const size_t count = gather_support(descent);
    if (count == 0)
        return;
    gsl_matrix_view factor = gsl_matrix_view_array(descent->factor, count, count);
    if (gsl_linalg_cholesky_decomp1(&factor.matrix) != GSL_SUCCESS)
        return;
    for (size_t gone; (gone = newton_step(descent, &factor.matrix, lambda)) < count;)
        drop_from_factor(descent, count, gone);
}

bool descent_solve(Descent *descent, double lambda, double tolerance, double limit)
{
    start_slopes(descent);
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        for (size_t passes = 0; passes < PASSES_BEFORE_NEWTON; passes += 2) {
            if (is_solved(descent, lambda, tolerance))
                return true;
            pass(descent, lambda);
            pass(descent, lambda);
        }
        newton(descent, lambda);
        if (vector_count_reaching(descent->beta, descent->size, limit) > 0)
            return false;
    }
    return false;
}
