/* Tail probabilities. */
#ifndef CORRLENS_BASE_TAIL_H
#define CORRLENS_BASE_TAIL_H

#include <stddef.h>

/* P(|T| >= size) for Student's t, or for the normal where df is INFINITY. */
double tail_probability(double size, double df);

/* The size with P(|T| <= size) = level. */
double tail_quantile(double level, double df);

/* The surprisal, −ln p, of a two-sided t test and of a chi-square test. Where p underflows it is
 * approximated, so that it stays finite and still grows with the statistic. */
double tail_t_surprisal(double size, double df);
double tail_chi_square_surprisal(double statistic, double df);

/* Lists tail_t_surprisal for many sizes, each with its own df, which is quicker than one by one. */
void tail_t_surprisals(size_t count, const double *sizes, const double *dfs, double *out);

/* An edge's key is the number that ranks it. This says how to turn a key into a p-value: the key is
 * |t|, or a Q such that Q/constraints has an F distribution, or −ln p, or the size of an edge that
 * has no test. */
typedef struct {
    enum { KEY_IS_T, KEY_IS_Q, KEY_IS_SURPRISAL, KEY_IS_UNTESTED } kind;
    double df; /* of t, or of the denominator of F; INFINITY gives the normal, or chi-square */
    double constraints; /* the degrees of freedom of Q */
} NullDistribution;

/* NaN for an edge that has no test. */
double key_probability(NullDistribution null_distribution, double key);

/* −ln p for a key that is |t| or Q. It stays finite, as above. */
double key_surprisal(NullDistribution null_distribution, double key);

#endif
