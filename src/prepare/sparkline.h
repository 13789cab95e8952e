/* A variable's distribution, small enough to stand in a row of a table. */
#ifndef CORRLENS_PREPARE_SPARKLINE_H
#define CORRLENS_PREPARE_SPARKLINE_H

#include "read/dataset.h"

enum { SPARKLINE_MOST_BINS = 32 };

typedef struct {
    char bars[3 * SPARKLINE_MOST_BINS + 1]; /* "▁▃▇▅ ▁": one column a bin, a space if it is empty */
    size_t missing;
    double least, most; /* NaN if all are missing */
} Sparkline;

/* Equal bins from the least value to the greatest, at most SPARKLINE_MOST_BINS of them. NaN is
 * missing. */
Sparkline sparkline_of_values(const double *values, size_t n, size_t bins);

/* `samples` holds indices, or is NULL for all. */
Sparkline sparkline_of(const Dataset *dataset, size_t variable, const GArray *samples, size_t bins);

#endif
