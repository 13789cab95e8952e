#include "analysis/network.h"

#include "infer/clustered.h"
#include "infer/pairwise.h"

enum { SCREENED_FROM = 1 << 18 }; /* edges */

static void network_clear(gpointer item)
{
    Network *network = item;
    key_histogram_free(network->histogram);
    if (network->base) {
        network_unref(network->base);
        return;
    }
    test_free(network->test);
    g_clear_pointer(&network->permutations, permutations_unref);
    g_free(network->strongest.edges);
    fit_unref(network->fit);
}

static const Penalty *automatic_penalty(const Fit *fit)
{
    const size_t p = cohort_features(fit->cohort);
    bool ample = true;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        ample &= fit->groups[g].members->len >= 2 * p + residuals_terms(&fit->groups[g]);
    if (ample)
        return &plain_penalty;
    return fit->cohort->group_count == 1 ? &shrinkage_penalty : &debiased_penalty;
}

const Penalty *network_choose_penalty(const Fit *fit, const Settings *settings, Error *err)
{
    const Penalty *penalty = settings->penalty ? settings->penalty : automatic_penalty(fit);
    const size_t p = cohort_features(fit->cohort);
    for (size_t g = 0; penalty->check_size && g < fit->cohort->group_count; g++)
        if (!penalty->check_size(fit_varying(fit), fit->groups[g].members->len,
                                 residuals_terms(&fit->groups[g]), err))
            return NULL;
    if (p > penalty->most_features) {
        fail(err,
             "--penalty %s takes at most %s features, and %s would need %.1f GB; choose some "
             "with --top-variance",
             penalty->name, text_count(penalty->most_features).text, text_count(p).text,
             network_memory(fit, penalty) / 1e9);
        return NULL;
    }
    if (!penalty->path && settings->tuning.rule != LAMBDA_AUTO) {
        fail_usage(err, "--lambda needs --penalty shrinkage, or a lasso such as glasso");
        return NULL;
    }
    return penalty;
}

double network_memory(const Fit *fit, const Penalty *penalty)
{
    double bytes = 0;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        bytes += penalty->memory(cohort_features(fit->cohort), fit->groups[g].members->len);
    return bytes;
}

bool network_warms(const Network *earlier, const Penalty *penalty, const Settings *settings)
{
    return earlier && earlier->penalty == penalty &&
           earlier->test->inference == settings->inference;
}

const Graphical *network_graphical(const Network *network, size_t group)
{
    return graphical_of(network->test, group);
}

double network_lambda(const Network *network, size_t group)
{
    return graph_lambda(network_graphical(network, group)->graph);
}

static Test *test_graphs(Network *network, const Settings *settings, const Network *earlier,
                         Progress *progress, Error *err)
{
    const Fit *fit = network->fit;
    network->penalty = network_choose_penalty(fit, settings, err);
    if (!network->penalty)
        return NULL;
    const bool warm = network_warms(earlier, network->penalty, settings);
    GraphRecipe recipe = { .penalty = network->penalty,
                           .tuning = settings->tuning,
                           .inference = settings->inference,
                           .testable = !settings_untested(settings),
                           .warm = warm ? earlier->test : NULL };
    recipe.tuning.seed = settings->fit.seed;
    return graphical_test(fit, &recipe, progress, err);
}

Test *network_test_groups(const Measure *measure, const Recipe *recipe, const Residuals *groups,
                          size_t count, bool testable, Error *err)
{
    if (groups[0].cohort->people)
        return clustered_new(groups, count, measure->scale, recipe->inference, testable, err);
    return test_of_measure(measure, recipe, groups, count, testable, err);
}

static Test *test_pairs(const Fit *fit, const Settings *settings, Error *err)
{
    const Recipe recipe = settings_recipe(settings);
    Test *test = network_test_groups(settings->measure, &recipe, fit->groups,
                                     fit->cohort->group_count, !settings_untested(settings), err);
    return test && fit->cohort->has_gaps ? pairwise_new(test, settings->measure, &recipe, fit)
                                         : test;
}

Network *network_prepare(Fit *fit, const Settings *settings, const Network *earlier,
                         Progress *progress, Error *err)
{
    Network *network = g_atomic_rc_box_new0(Network);
    network->fit = fit_ref(fit);
    network->test = settings->measure->is_graphical
                        ? test_graphs(network, settings, earlier, progress, err)
                        : test_pairs(fit, settings, err);
    if (!network->test)
        g_clear_pointer(&network, network_unref);
    return network;
}

Threshold network_threshold(const Network *network, const Settings *settings)
{
    return threshold_resolve(settings->threshold, test_has_p(network->test),
                             network->permutations != NULL,
                             network->penalty && network->penalty->is_sparse);
}

/* The weakest key that can affect the verdict, in a family of this size. */
static double least_key_judged(const Network *network, const Settings *settings, size_t family)
{
    const Threshold threshold = network_threshold(network, settings);
    const double level = threshold.rule->procedure ? threshold.value : 0;
    return procedure_least_key(threshold_procedure(threshold), network->test->null_distribution,
                               family, settings->reads == READS_DECISIONS ? level : 1);
}

static bool counts_every_key(const Network *network, const Settings *settings)
{
    return settings->reads == READS_EVERY_P && test_has_p(network->test);
}

static KeyHistogram *key_histogram_for(const Network *network, const Settings *settings)
{
    const size_t pairs = pair_count(network->test->source.features);
    /* A small family is counted whole, so that any threshold can follow with no pass. */
    if (pairs < SCREENED_FROM && test_has_p(network->test) && settings->reads != READS_DECISIONS)
        return key_histogram_new(pairs, 0, 0);
    /* A smaller family needs weaker keys, and some edges may turn out to have no test. */
    const double least = least_key_judged(network, settings, pairs / 4);
    return key_histogram_new(pairs, counts_every_key(network, settings) ? 0 : least, least);
}

bool network_scan(Network *network, const Settings *settings, size_t hold, Consumer *companions,
                  Progress *progress, Error *err)
{
    const Test *test = network->test;
    network->histogram = key_histogram_for(network, settings);
    Consumer *histogram = key_histogram_consumer(network->histogram);
    const bool holds_weak = settings->reads != READS_DECISIONS || !test_has_p(test);
    const Cut counted = cut_at(BY_KEY, holds_weak ? 0 : histogram->least_key);
    const Selection selection = { .ranking = BY_KEY, .most = hold, .cut = &counted };
    histogram->next = companions;
    const bool ok =
        strongest_find(&test->source, &selection, histogram, &network->strongest, progress, err);
    histogram->next = NULL;
    if (ok)
        key_histogram_finish(network->histogram);
    return ok;
}

Network *network_for(Network *network, const Settings *settings, Progress *progress, Error *err)
{
    const KeyHistogram *histogram = network->histogram;
    if (key_histogram_reaches(histogram, 0))
        return network_ref(network);
    const double least = least_key_judged(network, settings, key_histogram_total(histogram));
    if (key_histogram_reaches(histogram, least) && !counts_every_key(network, settings))
        return network_ref(network);
    KeyHistogram *whole = key_histogram_take(&network->test->source, least, progress, err);
    if (!whole)
        return NULL;
    Network *counted = g_atomic_rc_box_dup(sizeof *network, network);
    counted->base = network_ref(network);
    counted->histogram = whole;
    return counted;
}

Network *network_new(Fit *fit, const Settings *settings, const Network *earlier, size_t hold,
                     Progress *progress, Error *err)
{
    Network *network = network_prepare(fit, settings, earlier, progress, err);
    if (network && !network_scan(network, settings, hold, NULL, progress, err))
        g_clear_pointer(&network, network_unref);
    return network;
}

Network *network_ref(Network *network)
{
    return g_atomic_rc_box_acquire(network);
}

void network_unref(Network *network)
{
    g_atomic_rc_box_release_full(network, network_clear);
}
