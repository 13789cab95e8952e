#include "prepare/sparkline.h"

#include "base/value_summary.h"

#include <math.h>

enum { HEIGHTS = 7 }; /* a full block would touch the row above */

static size_t bin_of(double value, const Sparkline *sparkline, size_t bins)
{
    /* Halves, so that the widest range is still finite. */
    const double span = sparkline->most / 2 - sparkline->least / 2;
    const double place = span > 0 ? (value / 2 - sparkline->least / 2) / span : 0;
    return MIN((size_t)(place * (double)bins), bins - 1);
}

Sparkline sparkline_of_values(const double *values, size_t n, size_t bins)
{
    static const char *const blocks[HEIGHTS + 1] = { " ", "▁", "▂", "▃", "▄", "▅", "▆", "▇" };
    Sparkline sparkline = { .least = NAN, .most = NAN };
    bins = CLAMP(bins, 1, SPARKLINE_MOST_BINS);
    const ValueSummary range = value_summary(values, n);
    if (range.present > 0)
        sparkline = (Sparkline){ .least = range.least, .most = range.most };
    size_t counts[SPARKLINE_MOST_BINS] = { 0 };
    for (size_t i = 0; i < n; i++) {
        if (!isnan(values[i]))
            counts[bin_of(values[i], &sparkline, bins)]++;
        else
            sparkline.missing++;
    }
    size_t tallest = 1;
    for (size_t b = 0; b < bins; b++)
        tallest = MAX(tallest, counts[b]);
    /* Rounding up keeps a lone outlier visible. */
    for (size_t b = 0; b < bins; b++)
        g_strlcat(sparkline.bars, blocks[(HEIGHTS * counts[b] + tallest - 1) / tallest],
                  sizeof sparkline.bars);
    return sparkline;
}

Sparkline sparkline_of(const Dataset *dataset, size_t variable, const GArray *samples, size_t bins)
{
    const double *row = matrix_row(dataset->values, variable);
    if (!samples)
        return sparkline_of_values(row, dataset_samples(dataset), bins);
    g_autofree double *values = NEW(double, samples->len);
    return sparkline_of_values(indices_gather(samples, row, values), samples->len, bins);
}
