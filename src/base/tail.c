#include "base/tail.h"

#include "base/t_series.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <stdbool.h>

/* Half of the time of GSL's incomplete beta function goes on ln B(a, b), which is the same for a
 * whole family. Where the dynamic linker lets this definition stand in for GSL's, it is found once.
 * It is weak so that it gives way to a static GSL. */
__attribute__((weak)) double gsl_sf_lnbeta(const double a, const double b)
{
    static _Thread_local struct {
        double a, b;
        gsl_sf_result result;
    } last = { NAN, NAN, { NAN, NAN } };
    if (a != last.a || b != last.b)
        gsl_sf_lnbeta_e(last.a = a, last.b = b, &last.result);
    return last.result.val;
}

double tail_probability(double size, double df)
{
    if (isnan(size))
        return NAN;
    if (isinf(df))
        return erfc(size / sqrt(2));
    const double quick = t_series_probability(size, df);
    if (!isnan(quick))
        return quick;
    /* P(|T| ≥ t) = I(df/(df + t²); df/2, 1/2), the incomplete beta function (Abramowitz and Stegun
     * 1964, 26.7.1). gsl_cdf_tdist_Q errs by up to 7e-7. Near zero, df/(df + t²) would round t
     * away. */
    const double square = size * size;
    if (size < 1)
        return gsl_cdf_beta_Q(square / (df + square), 0.5, df / 2);
    return gsl_cdf_beta_P(df / (df + square), df / 2, 0.5);
}

double tail_quantile(double level, double df)
{
    if (isinf(df))
        return gsl_cdf_ugaussian_Qinv((1 - level) / 2);
    /* GSL's quantile has the error of gsl_cdf_tdist_Q, which two Newton steps remove. */
    double size = gsl_cdf_tdist_Qinv((1 - level) / 2, df);
    for (int step = 0; step < 2; step++)
        size += (tail_probability(size, df) - (1 - level)) / (2 * gsl_ran_tdist_pdf(size, df));
    return size;
}

double tail_t_surprisal(double size, double df)
{
    const double p = tail_probability(size, df);
    if (!(p < DBL_MIN))
        return fabs(log(p));
    return fmax(-log(DBL_MIN), isinf(df) ? size * size / 2 : df / 2 * log1p(size * size / df));
}

/* Every value goes through a whole vector, so that its bits do not depend on its place. */
void tail_t_surprisals(size_t count, const double *sizes, const double *dfs, double *out)
{
    for (size_t first = 0; first < count; first += LANES) {
        Lanes own_sizes;
        Lanes own_dfs;
        Lanes found;
        EACH_LANE (l) {
            own_sizes[l] = sizes[first + l < count ? first + l : first];
            own_dfs[l] = dfs[first + l < count ? first + l : first];
        }
        t_series_surprisals(own_sizes, own_dfs, found);
        for (size_t l = 0; l < LANES && first + l < count; l++)
            out[first + l] =
                isnan(found[l]) ? tail_t_surprisal(own_sizes[l], own_dfs[l]) : found[l];
    }
}

/* For whole df the upper tail at χ² = 2x is a finite series (Abramowitz and Stegun 1964, 26.4.4 and
 * 26.4.5), ten times quicker than GSL's function: exp(−x) S for even df, and erfc(√x) + 2 √(x/π)
 * exp(−x) S for odd df. This returns S. */
static double chi_square_series(double statistic, int df)
{
    double sum = 0;
    double term = 1;
    for (int twice = 2 + df % 2; twice <= df; twice += 2) {
        sum += term;
        term *= statistic / twice;
    }
    return sum;
}

double tail_chi_square_surprisal(double statistic, double df)
{
    const double x = statistic / 2;
    const bool is_short = df <= 100 && df == (int)df && statistic <= 1400;
    const double series = is_short ? chi_square_series(statistic, (int)df) : NAN;
    if (is_short && (int)df % 2 == 0)
        return at_least(x - log(series), 0);
    const double p = is_short ? fmin(erfc(sqrt(x)) + exp(-x) * M_2_SQRTPI * sqrt(x) * series, 1)
                              : gsl_cdf_chisq_Q(statistic, df);
    if (!(p < DBL_MIN))
        return fabs(log(p));
    return fmax(-log(DBL_MIN),
                statistic / 2 - (df / 2 - 1) * log(statistic / 2) + gsl_sf_lngamma(df / 2));
}

/* P(F ≥ Q/q) = I(df/(df + Q); df/2, q/2) (Abramowitz and Stegun 1964, 26.6.2). */
static double q_probability(double statistic, double q, double df)
{
    if (!isfinite(statistic))
        return isnan(statistic) ? NAN : 0;
    return isinf(df) ? exp(-tail_chi_square_surprisal(statistic, q))
                     : gsl_cdf_beta_P(df / (df + statistic), df / 2, q / 2);
}

double key_surprisal(NullDistribution null_distribution, double key)
{
    const double p = key_probability(null_distribution, key);
    return p < DBL_MIN ? tail_t_surprisal(null_distribution.kind == KEY_IS_Q ? sqrt(key) : key,
                                          null_distribution.df)
                       : fabs(log(p));
}

double key_probability(NullDistribution null_distribution, double key)
{
    if (null_distribution.kind == KEY_IS_T)
        return tail_probability(key, null_distribution.df);
    if (null_distribution.kind == KEY_IS_Q)
        return q_probability(key, null_distribution.constraints, null_distribution.df);
    return null_distribution.kind == KEY_IS_SURPRISAL ? exp(-key) : NAN;
}
