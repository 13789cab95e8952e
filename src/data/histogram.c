#include "data/histogram.h"

#include "data/range.h"

#include <math.h>

enum { HEIGHTS = 7 }; /* a full block would touch the row above */

static size_t bin_of(double value, const Histogram *histogram, size_t bins)
{
    /* Halves, so that the widest range is still finite. */
    const double span = histogram->most / 2 - histogram->least / 2;
    const double place = span > 0 ? (value / 2 - histogram->least / 2) / span : 0;
    return MIN((size_t)(place * (double)bins), bins - 1);
}

Histogram histogram_of_values(const double *values, size_t n, size_t bins)
{
    static const char *const blocks[HEIGHTS + 1] = { " ", "▁", "▂", "▃", "▄", "▅", "▆", "▇" };
    Histogram histogram = { .least = NAN, .most = NAN };
    bins = CLAMP(bins, 1, HISTOGRAM_MOST_BINS);
    const Range range = range_of(values, n);
    if (range.present > 0)
        histogram = (Histogram){ .least = range.least, .most = range.most };
    size_t counts[HISTOGRAM_MOST_BINS] = { 0 };
    for (size_t i = 0; i < n; i++) {
        if (!isnan(values[i]))
            counts[bin_of(values[i], &histogram, bins)]++;
        else
            histogram.missing++;
    }
    size_t tallest = 1;
    for (size_t b = 0; b < bins; b++)
        tallest = MAX(tallest, counts[b]);
    /* Rounding up keeps a lone outlier visible. */
    for (size_t b = 0; b < bins; b++)
        g_strlcat(histogram.bars, blocks[(HEIGHTS * counts[b] + tallest - 1) / tallest],
                  sizeof histogram.bars);
    return histogram;
}

Histogram histogram_of(const Dataset *dataset, size_t variable, const GArray *samples, size_t bins)
{
    const double *row = matrix_row(dataset->values, variable);
    if (!samples)
        return histogram_of_values(row, dataset_samples(dataset), bins);
    g_autofree double *values = NEW(double, samples->len);
    for (size_t i = 0; i < samples->len; i++)
        values[i] = row[indices_at(samples, i)];
    return histogram_of_values(values, samples->len, bins);
}
