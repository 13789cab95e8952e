#include "analysis/network.h"

#include "infer/clustered.h"
#include "infer/pairwise.h"
#include "settings/validity.h"

static void network_clear(gpointer item)
{
    Network *network = item;
    test_free(network->test);
    g_clear_pointer(&network->permutations, permutations_unref);
    fit_unref(network->fit);
}

static const Penalty *automatic_penalty(const Fit *fit)
{
    const size_t p = cohort_features(fit->cohort);
    bool ample = true;
    for (size_t g = 0; g < design_of(fit->cohort).parts; g++)
        ample &= fit->groups[g].members->len >= 2 * p + residuals_terms(&fit->groups[g]);
    if (ample)
        return &plain_penalty;
    return design_compares(design_of(fit->cohort)) ? &debiased_penalty : &shrinkage_penalty;
}

const Penalty *network_choose_penalty(const Fit *fit, const AnalysisSettings *settings, Error *err)
{
    const Penalty *penalty = settings->penalty ? settings->penalty : automatic_penalty(fit);
    const size_t p = cohort_features(fit->cohort);
    for (size_t g = 0; penalty->check_size && g < design_of(fit->cohort).parts; g++)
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
    if (!penalty_has_lambda(penalty) && settings->tuning.rule != LAMBDA_AUTO) {
        fail_usage(err, "--lambda needs --penalty shrinkage, or a lasso such as glasso");
        return NULL;
    }
    return penalty;
}

double network_memory(const Fit *fit, const Penalty *penalty)
{
    double bytes = 0;
    for (size_t g = 0; g < design_of(fit->cohort).parts; g++)
        bytes += penalty->memory(cohort_features(fit->cohort), fit->groups[g].members->len);
    return bytes;
}

bool network_warms(const Network *earlier, const Penalty *penalty, const AnalysisSettings *settings)
{
    return earlier && earlier->penalty == penalty &&
           earlier->test->inference == settings_inference(settings);
}

const Graphical *network_graphical(const Network *network, size_t group)
{
    return graphical_of(network->test, group);
}

double network_lambda(const Network *network, size_t group)
{
    return graph_lambda(network_graphical(network, group)->graph);
}

static Test *test_graphs(Network *network, const AnalysisSettings *settings, const Network *earlier,
                         Progress *progress, Error *err)
{
    const Fit *fit = network->fit;
    network->penalty = network_choose_penalty(fit, settings, err);
    if (!network->penalty)
        return NULL;
    const bool warm = network_warms(earlier, network->penalty, settings);
    const GraphicalOptions recipe = { .penalty = network->penalty,
                                      .tuning = settings_tuning(settings),
                                      .inference = settings_inference(settings),
                                      .testable = !settings_untested(settings),
                                      .warm = warm ? earlier->test : NULL };

    return graphical_test(fit, &recipe, progress, err);
}

Test *network_test(Design design, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, bool testable, Error *err)
{
    if (groups[0].cohort->people)
        return clustered_test(design, groups, measure->scale, options->inference, testable, err);
    return test_measure(design, measure, options, groups, testable, err);
}

static Test *test_pairs(const Fit *fit, const AnalysisSettings *settings, bool skips_tests,
                        Error *err)
{
    EstimatorOptions recipe = settings_recipe(settings);
    recipe.estimates_only = skips_tests;
    Test *test = network_test(design_of(fit->cohort), settings->measure, &recipe, fit->groups,
                              !skips_tests && !settings_untested(settings), err);
    return test && fit->cohort->has_gaps ? pairwise_new(test, settings->measure, &recipe, fit)
                                         : test;
}

Network *network_new(Fit *fit, const AnalysisSettings *settings, bool skips_tests,
                     const Network *earlier, Progress *progress, Error *err)
{
    Network *network = g_atomic_rc_box_new0(Network);
    network->fit = fit_ref(fit);
    network->skips_tests = skips_tests;
    network->test = settings->measure->is_graphical
                        ? test_graphs(network, settings, earlier, progress, err)
                        : test_pairs(fit, settings, skips_tests, err);
    if (!network->test)
        g_clear_pointer(&network, network_unref);
    return network;
}

Threshold network_threshold(const Network *network, Threshold asked)
{
    return threshold_resolve(asked, test_has_p(network->test), network->permutations != NULL,
                             network->penalty && network->penalty->is_sparse);
}

void network_unref(Network *network)
{
    g_atomic_rc_box_release_full(network, network_clear);
}
