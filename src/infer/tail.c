#include "infer/tail.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

double tail_probability(double size, double df)
{
    if (isnan(size))
        return NAN;
    if (isinf(df))
        return erfc(size / sqrt(2));
    /* gsl_cdf_tdist_Q errs by up to 7e-7. Near zero, df/(df + t²) would round t away. */
    const double square = size * size;
    if (size < 1)
        return gsl_cdf_beta_Q(square / (df + square), 0.5, df / 2);
    return gsl_cdf_beta_P(df / (df + square), df / 2, 0.5);
}

double tail_quantile(double level, double df)
{
    if (isinf(df))
        return gsl_cdf_ugaussian_Qinv((1 - level) / 2);
    /* GSL's inverse shares its tail's error, which Newton's steps remove. */
    double size = gsl_cdf_tdist_Qinv((1 - level) / 2, df);
    for (int step = 0; step < 2; step++)
        size += (tail_probability(size, df) - (1 - level)) / (2 * gsl_ran_tdist_pdf(size, df));
    return size;
}
