/* The tail of Student's t by a series, which is about twice as quick as the incomplete beta
 * function. Its relative error is about 10⁻¹² at most; where it could be more, it gives NaN.
 * Callers use tail.h. */
#ifndef CORRLENS_BASE_T_SERIES_H
#define CORRLENS_BASE_T_SERIES_H

#include "base/numeric.h"

/* P(|T| ≥ size). */
double t_series_probability(double size, double df);

/* −ln of that, for several at once. */
void t_series_surprisals(const Lanes sizes, const Lanes dfs, Lanes out);

#endif
