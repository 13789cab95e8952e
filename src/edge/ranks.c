#include "edge/ranks.h"

#include "base/numeric.h"

#include <math.h>

/* Residuals this close, relative to their range, differ only by rounding. */
static const double rounding = 1e-12;

/* Fills the order and the runs, and returns the chance that two samples tie. */
static double sort_feature(const double *x, size_t m, double tolerance, uint32_t *order, Run *runs)
{
    vector_order(x, m, order);
    const double within = tolerance * (x[order[m - 1]] - x[order[0]]);
    double tied = 0;
    for (uint32_t low = 0, high = 0; low < m; low = high) {
        while (high < m && !(x[order[high]] - x[order[low]] > within))
            high++;
        for (uint32_t place = low; place < high; place++)
            runs[order[place]] = (Run){ low, high };
        tied += (double)(high - low) * (high - low - 1);
    }
    return tied / ((double)m * (double)(m - 1));
}

double ranks_tie_chance(const Residuals *residuals, size_t feature)
{
    const size_t m = residuals->values->size2;
    g_autofree double *raw = NEW(double, m);
    g_autofree uint32_t *order = NEW(uint32_t, m);
    g_autofree Run *runs = NEW(Run, m);
    residuals_raw(residuals, feature, raw);
    return sort_feature(raw, m, 0, order, runs);
}

/* Two features whose samples each tie with chance t gain a Kendall's tau of about t². That must
 * stay under a quarter of its standard error, which is 2/(3√m). */
static bool is_too_tied(double chance, size_t m)
{
    return chance * chance > 1 / (6 * sqrt((double)m));
}

static void rank_feature(Ranks *ranks, const Residuals *residuals, size_t f, bool refuse_ties)
{
    const size_t m = ranks->samples;
    double *x = matrix_row(ranks->values, f);
    uint32_t *order = ranks->orders + f * m;
    Run *runs = ranks->runs + f * m;
    ranks->usable[f] = !isnan(vector_sum(x, m));
    if (!ranks->usable[f])
        vector_fill(x, m, 0);
    /* Centring could merge raw values that are tiny beside their mean. */
    if (ranks->usable[f] && !residuals->adjusted)
        residuals_raw(residuals, f, x);
    if (ranks->usable[f] && residuals->adjusted && refuse_ties) {
        ranks->too_tied[f] = is_too_tied(ranks_tie_chance(residuals, f), m);
        ranks->usable[f] = !ranks->too_tied[f];
    }
    sort_feature(x, m, residuals->adjusted ? rounding : 0, order, runs);
}

Ranks *ranks_new(const Residuals *residuals, Inference inference, bool refuse_ties, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    g_autoptr(Ranks) ranks = NEW(Ranks, 1);
    *ranks = (Ranks){ .features = p,
                      .samples = m,
                      .values = residuals_weighted(residuals, inference, err),
                      .orders = NEW_LARGE(uint32_t, p * m, err),
                      .runs = NEW_LARGE(Run, p * m, err),
                      .usable = NEW(bool, p),
                      .too_tied = NEW(bool, p) };
    if (!ranks->values || !ranks->orders || !ranks->runs)
        return NULL;
#pragma omp parallel for
    for (size_t f = 0; f < p; f++)
        rank_feature(ranks, residuals, f, refuse_ties);
    return g_steal_pointer(&ranks);
}

void ranks_free(Ranks *ranks)
{
    if (!ranks)
        return;
    gsl_matrix_free(ranks->values);
    g_free(ranks->orders);
    g_free(ranks->runs);
    g_free(ranks->usable);
    g_free(ranks->too_tied);
    g_free(ranks);
}

void ranks_note(const Ranks *ranks, const Residuals *residuals, Estimator *estimator)
{
    estimator_note(estimator, residuals, ranks->too_tied,
                   "with NA edges, too tied to adjust without making false ones (spearman can)");
}
