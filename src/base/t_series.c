/* For w = ln(1 + t²/df) and T = df/2 − 1/4, the tail of t is proportional to
 *     ∫ from w to ∞ of exp(−T v) v^(−1/2) (sinh(v/2) / (v/2))^(−1/2) dv.
 * The last factor is a series Σ cₙ v²ⁿ, which makes this Σ cₙ Γ(2n + 1/2, T w) / T²ⁿ, as in
 * DiDonato and Morris (1992). At w = 0 the tail is 1, which gives the constant. */
#include "base/t_series.h"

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

/* The limits that can be judged before any work is done. */
static inline bool may_converge(double size, double df)
{
    return (df >= 20) & (size > 0.1);
}

/* It has no branch, so that a loop over it can be vectorised. */
static inline __attribute__((always_inline)) double sum_tail_series(double size, double df)
{
    const double w = log1p(size * size / df);
    const double step = 1 / (df / 2 - 0.25);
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
    const bool converges = may_converge(size, df) & (w <= 1) & (u < 600);
    return tails / wholes + (converges ? 0 : NAN);
}

double t_series_probability(double size, double df)
{
    return may_converge(size, df) ? sum_tail_series(size, df) : NAN;
}

VECTORISED static void sum_tails_in_lanes(const Lanes sizes, const Lanes dfs, Lanes out)
{
#ifdef HAS_VECTOR_FUNCTIONS
#pragma omp simd
#endif
    for (size_t l = 0; l < LANES; l++)
        out[l] = -log(sum_tail_series(sizes[l], dfs[l]));
}

void t_series_surprisals(const Lanes sizes, const Lanes dfs, Lanes out)
{
    sum_tails_in_lanes(sizes, dfs, out);
}
