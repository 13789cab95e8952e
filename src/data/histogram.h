/* A variable's distribution, small enough to stand in a row of a table. */
#ifndef CORRLENS_DATA_HISTOGRAM_H
#define CORRLENS_DATA_HISTOGRAM_H

#include "data/dataset.h"

enum { HISTOGRAM_MOST_BINS = 32 };

typedef struct {
    char bars[3 * HISTOGRAM_MOST_BINS + 1]; /* "▁▃▇▅ ▁": one column a bin, a space if it is empty */
    size_t missing;
    double least, most; /* NaN if all are missing */
} Histogram;

/* Equal bins from the least value to the greatest, at most HISTOGRAM_MOST_BINS of them. NaN is
 * missing. */
Histogram histogram_of_values(const double *values, size_t n, size_t bins);

/* `samples` holds indices, or is NULL for all. */
Histogram histogram_of(const Dataset *dataset, size_t variable, const GArray *samples, size_t bins);

#endif
