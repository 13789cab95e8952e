/* The sizes follow the arrays of bootstrap.c, permutation.c and replicates.c. test_cost.c
 * compares them with what runs really take. */
#include "analysis/cost.h"

#include "base/numeric.h"
#include "settings/setting_text.h"

/* A graph is fitted whole, whichever of its pairs are tested. */
bool cost_fits_in(const Analysis *analysis, size_t features)
{
    if (analysis->settings.measure->is_graphical)
        return cohort_features(analysis->cohort) <= features;
    return family_size(family_of(analysis->cohort)) <= family_size(family_all(features));
}

/* Adds a part, and blames its setting if it is the greater one. */
static void add_part(Cost *cost, double bytes, SettingId blamed)
{
    if (bytes > cost->bytes)
        cost->blamed = blamed;
    cost->bytes += bytes;
}

/* Each edge has four sums, four results, the two tails of its replicates, and two numbers for each
 * replicate of a batch. */
static void add_bootstrap(Cost *cost, const AnalysisSettings *settings, double pairs)
{
    const double resamples = (double)settings_resamples(settings, USUAL_RESAMPLES);
    const double tail = floor(resamples * (1 - settings->level) / 2) + 2;
    const double batch = fmax((double)threads_count(), fmin(tail, 8));
    add_part(cost, pairs * sizeof(double) * (8 + 2 * batch), SET_INFERENCE);
    add_part(cost, pairs * sizeof(double) * 2 * tail,
             settings->resamples ? SET_RESAMPLES : SET_INFERENCE);
}

/* Each edge has its statistic and a count. Adjusting the p-values, which are mostly tied, then
 * holds its key twice; that is more than its byte in each thread's permutation. */
static void add_permutation(Cost *cost, double pairs)
{
    const double bytes = 3 * sizeof(double) + sizeof(uint32_t);
    add_part(cost, pairs * bytes, SET_INFERENCE);
}

static void describe(Cost *cost, const Analysis *analysis, const Penalty *penalty)
{
    g_autofree char *size = g_format_size((guint64)cost->bytes);
    g_snprintf(cost->text, sizeof cost->text,
               "With %s features, --%s %s will need up to %s of memory",
               text_count(cohort_features(analysis->cohort)).text, setting_table[cost->blamed].name,
               penalty && cost->blamed == SET_PENALTY
                   ? penalty->name
                   : analysis_setting_text(&analysis->settings, cost->blamed),
               size);
}

bool cost_of_stages(const Analysis *analysis, Stages wanted, Cost *cost, Error *err)
{
    const AnalysisSettings *settings = &analysis->settings;
    const double pairs = (double)family_size(family_of(analysis->cohort));
    const Stages left = (wanted | STAGE_NETWORK) & ~analysis->done;
    const bool permutes = settings->method == METHOD_PERMUTATION && (left & STAGE_NETWORK);
    const bool bootstraps = settings->method == METHOD_BOOTSTRAP && (left & STAGE_BOOTSTRAP);
    const bool is_graphical = settings->measure->is_graphical;
    const Penalty *penalty =
        is_graphical ? network_choose_penalty(analysis->fit, settings, err) : NULL;
    *cost = (Cost){ .blamed = SET_INFERENCE };
    if (is_graphical && !penalty)
        return false;
    if ((permutes && !cost_fits_in(analysis, MOST_PERMUTED_FEATURES)) ||
        (bootstraps && !cost_fits_in(analysis, MOST_BOOTSTRAP_FEATURES)))
        return true; /* it will be refused */
    /* Each thread that resamples fits a network of its own. */
    const size_t fits = (left & STAGE_NETWORK ? 1 : 0) +
                        (permutes || bootstraps || (left & STAGE_SHUFFLE) ? threads_count() : 0);
    if (penalty)
        add_part(cost, (double)fits * network_memory(analysis->fit, penalty), SET_PENALTY);
    if (permutes)
        add_permutation(cost, pairs);
    if (bootstraps)
        add_bootstrap(cost, settings, pairs);
    describe(cost, analysis, penalty);
    return true;
}
