/* What each sample's values are divided by, to make the samples of an assay comparable. */
#ifndef CORRLENS_PREPARE_SIZES_H
#define CORRLENS_PREPARE_SIZES_H

#include "prepare/assay.h"

typedef struct {
    double *of_sample; /* the caller frees it */
    double mean;       /* of those */
    double closure;    /* the size of correlation that the division itself makes; 0 if not known */
    bool is_whole;     /* as the assay is */
    double common_slope; /* of sizes_mean_log: the mean slope on it of the parts seldom zero */
} SampleSizes;

/* `prevalence` is the share of the samples in which a part must be above zero to count. */
typedef SampleSizes SizeFinder(const Assay *assay, double prevalence);

SizeFinder sizes_total;    /* the sum over all parts */
SizeFinder sizes_tmm;      /* edgeR's effective library sizes, over all parts; no total may be 0 */
SizeFinder sizes_mean_log; /* the mean of sizes_take_logs over the prevalent parts */
SizeFinder sizes_quotient; /* the median ratio to the parts' medians */

/* Natural logs of one part, in place: of count + 0.5 if `is_whole`, and otherwise with half of the
 * least value above zero for a zero. */
void sizes_take_logs(double *values, size_t n, bool is_whole);

/* Whether at most a tenth of a part's values are. */
bool sizes_is_seldom_zero(const double *values, size_t n);

/* The least-squares slope on x of the y that are not missing; 1 if x does not vary. */
double sizes_slope(const double *y, const double *x, size_t n);

#endif
