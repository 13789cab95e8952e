#include "edge/ranks.h"

#include "base/numeric.h"

#include <math.h>

/* Residuals this close, relative to their range, differ only by rounding. */
static const double rounding = 1e-12;

/* Fills the order and the runs, and counts the ordered pairs of samples that tie. */
static double sort_feature(const double *x, size_t m, double tolerance, uint32_t *order,
                           TieRun *runs)
{
    vector_order(x, m, order);
    const double within = tolerance * (x[order[m - 1]] - x[order[0]]);
    double tied = 0;
    for (uint32_t low = 0, high = 0; low < m; low = high) {
        while (high < m && !(x[order[high]] - x[order[low]] > within))
            high++;
        for (uint32_t place = low; place < high; place++)
            runs[order[place]] = (TieRun){ low, high };
        tied += (double)(high - low) * (high - low - 1);
    }
    return tied;
}

double ranks_tie_chance(const Residuals *residuals, size_t feature)
{
    const size_t m = residuals->values->size2;
    g_autofree double *raw = NEW(double, m);
    g_autofree uint32_t *order = NEW(uint32_t, m);
    g_autofree TieRun *runs = NEW(TieRun, m);
    residuals_raw(residuals, feature, raw);
    size_t present = 0;
    for (size_t i = 0; i < m; i++)
        if (!isnan(raw[i]))
            raw[present++] = raw[i];
    return present > 1
               ? sort_feature(raw, present, 0, order, runs) / (double)(present * (present - 1))
               : 0;
}

/* Two features whose samples each tie with chance t gain a Kendall's tau of about t². That must
 * stay under a quarter of its standard error, which is 2/(3√m). */
static bool is_too_tied(double chance, size_t m)
{
    return chance * chance > 1 / (6 * sqrt((double)m));
}

/* If the covariates still explain a share s of two features' ranks, those gain a correlation of
 * about s/√terms. That must stay under half a standard error. */
static bool follows_covariates(const TieRun *runs, const Residuals *residuals)
{
    const size_t m = residuals->values->size2;
    if (!residuals->crossfit || residuals_terms(residuals) < 2)
        return false;
    g_autofree double *ranks = NEW(double, m);
    for (size_t i = 0; i < m; i++)
        ranks[i] = tie_run_middle(runs[i]) - (double)m / 2;
    const double total = vector_dot(ranks, ranks, m);
    model_matrix_remove(residuals->crossfit->model, ranks);
    const double terms = (double)residuals_terms(residuals) - 1;
    const double share = 1 - vector_dot(ranks, ranks, m) / total - terms / (double)m;
    return share / sqrt(terms) > 0.5 / sqrt((double)m);
}

static void rank_feature(Ranks *ranks, const Residuals *residuals, size_t f, Inference inference,
                         bool flags)
{
    const size_t m = ranks->samples;
    double *x = matrix_row(ranks->values, f);
    uint32_t *order = ranks->orders + f * m;
    TieRun *runs = ranks->runs + f * m;
    ranks->usable[f] = !isnan(vector_sum(x, m));
    if (!ranks->usable[f])
        vector_fill(x, m, 0);
    /* Centring could merge raw values that are tiny beside their mean. */
    if (ranks->usable[f] && !residuals->adjusted)
        residuals_raw(residuals, f, x);
    ranks->untied_pairs[f] =
        (double)(m * (m - 1)) - sort_feature(x, m, residuals->adjusted ? rounding : 0, order, runs);
    const bool has_gaps =
        residuals->own_fits && residuals->own_fits[residuals_feature(residuals, f)].weights;
    if (!(ranks->usable[f] || has_gaps) || !residuals->adjusted || !flags)
        return;
    ranks->too_tied[f] = is_too_tied(ranks_tie_chance(residuals, f), m);
    ranks->too_skewed[f] = !ranks->too_tied[f] && !has_gaps && inference == INFERENCE_CALIBRATED &&
                           follows_covariates(runs, residuals);
}

Ranks *ranks_new(const Residuals *residuals, Inference inference, bool flags, Error *err)
{
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    g_autoptr(Ranks) ranks = NEW(Ranks, 1);
    *ranks = (Ranks){ .features = p,
                      .samples = m,
                      .values = residuals_weighted(residuals, inference, err),
                      .orders = NEW_LARGE(uint32_t, p * m, err),
                      .runs = NEW_LARGE(TieRun, p * m, err),
                      .untied_pairs = NEW(double, p),
                      .usable = NEW(bool, p),
                      .too_tied = NEW(bool, p),
                      .too_skewed = NEW(bool, p) };
    if (!ranks->values || !ranks->orders || !ranks->runs)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++)
        rank_feature(ranks, residuals, f, inference, flags);
    return g_steal_pointer(&ranks);
}

void ranks_free(Ranks *ranks)
{
    if (!ranks)
        return;
    gsl_matrix_free(ranks->values);
    g_free(ranks->orders);
    g_free(ranks->runs);
    g_free(ranks->untied_pairs);
    g_free(ranks->usable);
    g_free(ranks->too_tied);
    g_free(ranks->too_skewed);
    g_free(ranks);
}

void ranks_withhold_distorted(const Ranks *ranks, const Residuals *residuals, Estimator *estimator)
{
    for (size_t f = 0; f < ranks->features; f++)
        if (ranks->too_tied[f] || ranks->too_skewed[f])
            estimator_limit_key(estimator, f, NAN);
    estimator_note(
        estimator, residuals, ranks->too_tied,
        "with no p-values, too tied to adjust without inflating edges (spearman has them)");
    estimator_note(estimator, residuals, ranks->too_skewed,
                   "with no p-values, too skewed to adjust without inflating edges (spearman has "
                   "them, or use a --transform)");
}
