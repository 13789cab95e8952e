/* Student's t, or the normal where df is INFINITY. */
#ifndef CORRLENS_INFER_TAIL_H
#define CORRLENS_INFER_TAIL_H

/* P(|T| >= size). */
double tail_probability(double size, double df);

/* The size with P(|T| <= size) = level. */
double tail_quantile(double level, double df);

#endif
