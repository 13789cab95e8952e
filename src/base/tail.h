/* Tail probabilities. */
#ifndef CORRLENS_BASE_TAIL_H
#define CORRLENS_BASE_TAIL_H

/* P(|T| >= size) for Student's t, or for the normal where df is INFINITY. */
double tail_probability(double size, double df);

/* The size with P(|T| <= size) = level. */
double tail_quantile(double level, double df);

/* A surprisal is −ln p. It stays finite, and in order, where p itself underflows. */
double tail_t_surprisal(double size, double df);
double tail_chi_square_surprisal(double statistic, double df);

/* What turns the key of any edge of a network into its p-value. */
typedef struct {
    enum { KEY_IS_T, KEY_IS_SURPRISAL, KEY_IS_UNTESTED } kind;
    double df; /* of t */
} NullDistribution;

double key_probability(NullDistribution null_distribution, double key);

#endif
