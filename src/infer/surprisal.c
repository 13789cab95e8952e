/* For w = ln(1 + t²/df) and T = df/2 − 1/4, the tail of t is proportional to
 *     ∫ from w to ∞ of exp(−T v) v^(−1/2) (sinh(v/2) / (v/2))^(−1/2) dv.
 * The last factor is a series Σ cₙ v²ⁿ, which makes this Σ cₙ Γ(2n + 1/2, T w) / T²ⁿ, as in
 * DiDonato and Morris (1992). At w = 0 the tail is 1, which gives the constant. */
#include "infer/surprisal.h"

#include "base/numeric.h"
#include "base/tail.h"

#include <glib.h>
#include <math.h>

/* glibc has had these for vectors since 2.35. clang does not use them, and would warn of the loop.
 */
#if defined HAVE_LIBMVEC && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235 && !defined __clang__
#define HAS_VECTOR_FUNCTIONS
#pragma omp declare simd notinbranch
double erfc(double);
#pragma omp declare simd notinbranch
double exp(double);
#pragma omp declare simd notinbranch
double log(double);
#pragma omp declare simd notinbranch
double log1p(double);
#endif

static const double coefficients[] = { 1,
                                       -1.0 / 48,
                                       1.0 / 2560,
                                       -61.0 / 7741440,
                                       1261.0 / 7431782400,
                                       -79.0 / 20761804800,
                                       66643.0 / 761775532277760,
                                       -2.044523359411974e-12 };

/* Leaves NaN where the series would not be accurate. */
VECTORISED static void sum_tail_series(const Lanes sizes, const Lanes dfs, Lanes out)
{
#ifdef HAS_VECTOR_FUNCTIONS
#pragma omp simd
#endif
    for (size_t l = 0; l < LANES; l++) {
        const double w = log1p(sizes[l] * sizes[l] / dfs[l]);
        const double step = 1 / (dfs[l] / 2 - 0.25);
        const double u = w / step;
        const double root = sqrt(u);
        double tail = erfc(root); /* Γ(s, u) / (√π T^(s − 1/2)), from s = 1/2 up */
        double whole = 1;         /* the same at u = 0 */
        double term = exp(-u) * root * (step / sqrt(G_PI));
        double tails = 0;
        double wholes = 0;
#pragma GCC unroll 16
        for (size_t k = 0; k < 2 * G_N_ELEMENTS(coefficients) - 1; k++) {
            if (k % 2 == 0) {
                tails += coefficients[k / 2] * tail;
                wholes += coefficients[k / 2] * whole;
            }
            tail = tail * (((double)k + 0.5) * step) + term;
            whole *= ((double)k + 0.5) * step;
            term *= w;
        }
        const bool converges = (dfs[l] >= 20) & (w <= 1) & (u < 600) & (sizes[l] > 0.1);
        out[l] = log(wholes / tails) + (converges ? 0 : NAN);
    }
}

/* Every value goes through a whole vector, so that its bits do not depend on its place. */
void quick_t_surprisals(size_t count, const double *sizes, const double *dfs, double *out)
{
    for (size_t first = 0; first < count; first += LANES) {
        Lanes own_sizes;
        Lanes own_dfs;
        Lanes found;
        EACH_LANE (l) {
            own_sizes[l] = sizes[MIN(first + l, count - 1)];
            own_dfs[l] = dfs[MIN(first + l, count - 1)];
        }
        sum_tail_series(own_sizes, own_dfs, found);
        for (size_t l = 0; l < MIN(LANES, count - first); l++)
            out[first + l] =
                isnan(found[l]) ? tail_t_surprisal(own_sizes[l], own_dfs[l]) : found[l];
    }
}
