/* For w = ln(1 + t²/df) and T = df/2 − 1/4, the tail of t is proportional to
 *     ∫ from w to ∞ of exp(−T v) v^(−1/2) (sinh(v/2) / (v/2))^(−1/2) dv.
 * The last factor is a series Σ cₙ v²ⁿ, which makes this Σ cₙ Γ(2n + 1/2, T w) / T²ⁿ, as in
 * DiDonato and Morris (1992). At w = 0 the tail is 1, which gives the constant. */
#include "infer/surprisal.h"

#include "base/tail.h"

#include <glib.h>
#include <math.h>

static const double coefficients[] = { 1,
                                       -1.0 / 48,
                                       1.0 / 2560,
                                       -61.0 / 7741440,
                                       1261.0 / 7431782400,
                                       -79.0 / 20761804800,
                                       66643.0 / 761775532277760,
                                       -2.044523359411974e-12 };

double quick_t_surprisal(double size, double df)
{
    const double w = log1p(size * size / df);
    const double step = 1 / (df / 2 - 0.25);
    const double u = w / step;
    if (!(df >= 20 && isfinite(df) && w <= 1 && u < 600 && size > 0.1))
        return tail_t_surprisal(size, df);
    double tail = erfc(sqrt(u)); /* Γ(s, u) / (√π T^(s − 1/2)), from s = 1/2 up */
    double whole = 1;            /* the same at u = 0 */
    double term = exp(-u) * sqrt(u / G_PI) * step;
    double tails = 0;
    double wholes = 0;
    for (size_t k = 0; k < 2 * G_N_ELEMENTS(coefficients); k++) {
        const double coefficient = k % 2 ? 0 : coefficients[k / 2];
        tails += coefficient * tail;
        wholes += coefficient * whole;
        tail = tail * (((double)k + 0.5) * step) + term;
        whole *= ((double)k + 0.5) * step;
        term *= w;
    }
    return log(wholes / tails);
}
