#include "infer/scale_free.h"

#include "base/numeric.h"
#include "edge/nodes.h"

#include <gsl/gsl_statistics_double.h>

enum { BINS = 10 };

const double soft_powers[SOFT_POWERS] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20 };

/* Regresses the log share of features in each of ten equal bins on their log connectivity. */
static double signed_fit(const double *connectivity, size_t count)
{
    double least = 0;
    double most = 0;
    gsl_stats_minmax(&least, &most, connectivity, 1, count);
    const double width = (most - least) / BINS;
    if (!(width > 0))
        return NAN;
    double x[BINS] = { 0 };
    double y[BINS] = { 0 };
    for (size_t f = 0; f < count; f++) {
        const size_t bin = (size_t)fmin(fmax(ceil((connectivity[f] - least) / width), 1), BINS) - 1;
        x[bin] += connectivity[f];
        y[bin]++;
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        x[bin] = log10(x[bin] > 0 ? x[bin] / y[bin] : least + ((double)bin + 0.5) * width);
        y[bin] = log10(y[bin] / (double)count + 1e-9);
    }
    const double r = gsl_stats_correlation(x, 1, y, 1, BINS);
    return -r * fabs(r);
}

bool scale_free_fit(const EdgeSource *source, bool is_signed, ScaleFree *out, Progress *progress,
                    Error *err)
{
    if (!family_is_all(source->family))
        return fail_usage(err, "a power law is fitted to each feature's edges with all the others, "
                               "and this family has only some; give a power, as in soft:6");
    const NodeWeights weights = { NULL, is_signed, soft_powers, SOFT_POWERS, false };
    g_autoptr(gsl_matrix) sums = nodes_sum(source, &weights, NULL, progress, err);
    if (!sums)
        return false;
    g_autofree double *connectivity = NEW(double, source->family.features);
    for (size_t k = 0; k < SOFT_POWERS; k++) {
        /* A feature whose edges are all undefined is no part of the network. */
        size_t count = 0;
        for (size_t f = 0; f < source->family.features; f++)
            if (gsl_matrix_get(sums, 0, f) > 0)
                connectivity[count++] = gsl_matrix_get(sums, k, f);
        out->fit[k] = count ? signed_fit(connectivity, count) : NAN;
        out->connectivity[k] = vector_sum(connectivity, count) / (double)count;
    }
    return true;
}

double scale_free_power(const ScaleFree *fits)
{
    for (size_t k = 0; k < SOFT_POWERS; k++)
        if (fits->fit[k] > SCALE_FREE_ENOUGH)
            return soft_powers[k];
    return NAN;
}
