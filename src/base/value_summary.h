/* The extremes, counts and centring of a variable's values, ignoring NaN. */
#ifndef CORRLENS_BASE_VALUE_SUMMARY_H
#define CORRLENS_BASE_VALUE_SUMMARY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double least, most; /* +inf and -inf if there are no values */
    double least_positive;
    size_t present;  /* values that are not NaN */
    size_t at_least; /* values that equal `least` */
    bool whole;      /* all are integers */
} ValueSummary;

ValueSummary value_summary(const double *values, size_t n);

/* Writes the values less their mean to `out`, which may be `values`, with 0 in place of NaN. Those
 * of a constant variable become exactly 0. Returns how many are not NaN. */
size_t centre_present(const double *values, size_t n, double *out);

#endif
