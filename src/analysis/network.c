#include "analysis/network.h"

#include "infer/clustered.h"
#include "infer/pairwise.h"
#include "infer/within.h"
#include "prepare/closure.h"
#include "settings/validity.h"

static void network_clear(gpointer item)
{
    Network *network = item;
    test_free(network->test);
    g_free(network->rewiring);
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

/* Shrinkage, StARS and the lassos that debias or take a difference all look at single samples. */
static bool check_scores(const Penalty *penalty, const AnalysisSettings *settings, Error *err)
{
    const Measure *marginal = measure_marginal(settings->measure);
    const bool needs_only_matrix =
        (penalty == &plain_penalty || penalty == &glasso_penalty || penalty == &nodewise_penalty) &&
        settings->tuning.rule != LAMBDA_STARS;
    return !marginal->scores_are_made_up || needs_only_matrix ||
           fail_usage(err,
                      "a matrix of %ss takes only --penalty none, glasso or nodewise, and not "
                      "--lambda stars",
                      marginal->noun);
}

const Penalty *network_choose_penalty(const Fit *fit, const AnalysisSettings *settings, Error *err)
{
    const Penalty *penalty = settings->penalty ? settings->penalty : automatic_penalty(fit);
    const size_t p = cohort_features(fit->cohort);
    if (!check_scores(penalty, settings, err))
        return NULL;
    if (fit->cohort->at_neither_end > 0) {
        fail_usage(err,
                   "a partial correlation is adjusted for all the other features, but %s of them "
                   "%s at neither end; leave out --to or --from, or narrow --features",
                   text_count(fit->cohort->at_neither_end).text,
                   fit->cohort->at_neither_end == 1 ? "is" : "are");
        return NULL;
    }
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
    return earlier && earlier->penalty == penalty && earlier->measure == settings->measure &&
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

const char *network_why_untested(const Fit *fit, const AnalysisSettings *settings)
{
    const Cohort *cohort = fit->cohort;
    if (settings_never_tested(settings))
        return settings_never_tested(settings);
    if (components_prevent_tests(cohort))
        return "removing principal components that rest on so few features makes correlations of "
               "its own";
    if (closure_prevents_tests(cohort))
        return "normalising so few features makes correlations of its own";
    return NULL;
}

static Test *test_graphs(Network *network, const AnalysisSettings *settings, const Network *earlier,
                         Progress *progress, Error *err)
{
    const Fit *fit = network->fit;
    network->penalty = network_choose_penalty(fit, settings, err);
    if (!network->penalty)
        return NULL;
    AnalysisSettings chosen = *settings;
    chosen.penalty = network->penalty;
    network->untested = network_why_untested(fit, &chosen);
    const bool warm = network_warms(earlier, network->penalty, settings);
    const GraphicalOptions options = { .penalty = network->penalty,
                                       .tuning = settings_tuning(settings),
                                       .inference = settings_inference(settings),
                                       .testable = !network->untested,
                                       .warm = warm ? earlier->test : NULL,
                                       .marginal = settings->measure->marginal };

    return graphical_test(fit, &options, progress, err);
}

Test *network_test(Design design, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, bool testable, Error *err)
{
    if (groups[0].cohort->people)
        return clustered_test(design, groups, measure->scale, options->inference, testable, err);
    Test *test = test_measure(design, measure, options, groups, testable, err);
    if (test && groups[0].cohort->has_gaps)
        test = pairwise_new(test, measure, options, groups, err);
    return test && within_applies(test, groups) ? within_new(test, groups, err) : test;
}

/* Whether the estimators have left at least two features their tests. */
static bool has_a_tested_pair(const Test *test)
{
    size_t tested = 0;
    for (size_t f = 0; f < test->groups[0]->features && tested < 2; f++) {
        bool has_test = true;
        for (size_t g = 0; g < test->design.parts; g++)
            has_test &= !test->groups[g]->most_keys || !isnan(test->groups[g]->most_keys[f]);
        tested += has_test;
    }
    return tested == 2;
}

static Test *test_pairs(const Network *network, const AnalysisSettings *settings, double noise,
                        Error *err)
{
    const Fit *fit = network->fit;
    EstimatorOptions options = settings_recipe(settings);
    options.noise = noise;
    options.estimates_only = network->skips_tests;
    return network_test(design_of(fit->cohort), settings->measure, &options, fit->groups,
                        !network->skips_tests && !network->untested, err);
}

static Network *network_begin(Fit *fit, const AnalysisSettings *settings, bool skips_tests)
{
    Network *network = g_atomic_rc_box_new0(Network);
    network->fit = fit_ref(fit);
    network->measure = settings->measure;
    network->skips_tests = skips_tests;
    network->untested = network_why_untested(fit, settings);
    return network;
}

Network *network_of_pair(Fit *fit, const AnalysisSettings *settings, const Network *table,
                         Error *err)
{
    double noise = 0;
    for (size_t g = 0; g < table->test->design.parts; g++)
        noise = fmax(noise, table->test->groups[g]->noise);
    g_autoptr(Network) network = network_begin(fit, settings, false);
    network->test = test_pairs(network, settings, noise, err);
    return network->test ? g_steal_pointer(&network) : NULL;
}

Network *network_new(Fit *fit, const AnalysisSettings *settings, bool skips_tests,
                     const Network *earlier, Progress *progress, Error *err)
{
    Network *network = network_begin(fit, settings, skips_tests);
    network->test = settings->measure->is_graphical
                        ? test_graphs(network, settings, earlier, progress, err)
                        : test_pairs(network, settings, 0, err);
    /* Edges with no key cannot be ranked, so they are ranked by size instead. */
    if (network->test && test_has_p(network->test) && !has_a_tested_pair(network->test)) {
        network->untested = "the features are too tied or skewed for this measure after adjusting";
        test_free(network->test);
        network->test = test_pairs(network, settings, 0, err);
    }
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
