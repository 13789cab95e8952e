/* The choices of the analysis's settings. */
#include "settings/choices.h"

#include "settings/settings.h"

#include <math.h>

Choice example_choice(size_t i)
{
    return (Choice){ .name = examples[i].name, .means = examples[i].means, .item = &examples[i] };
}

Choice demo_choice(size_t i)
{
    return demos[i] ? (Choice){ .name = demos[i]->name, .means = demos[i]->means, .item = demos[i] }
                    : (Choice){ 0 };
}

Choice orientation_choice(size_t i)
{
    static const Choice choices[] = {
        [SAMPLES_AUTO] = { .name = "auto",
                           .means = "as the sheet's IDs or the table's names show" },
        [SAMPLES_IN_ROWS] = { .name = "rows", .means = "each row is a sample" },
        [SAMPLES_IN_COLUMNS] = { .name = "columns", .means = "each column is a sample" },
        { 0 },
    };
    return choices[i];
}

Choice top_variance_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "all", .means = "every feature" },
        { "", "N", "the N most variable features", .usual = 100 },
        { 0 },
    };
    return choices[i];
}

Choice transform_choice(size_t i)
{
    return (
        Choice){ .name = transforms[i].name, .means = transforms[i].means, .item = &transforms[i] };
}

Choice missing_choice(size_t i)
{
    static const Choice choices[] = {
        [MISSING_AUTO] = { .name = "auto",
                           .means =
                               "one common set of samples if that costs little, else pairwise" },
        [MISSING_COMMON] = { .name = "common",
                             .means = "drop incomplete samples or features, whichever loses less" },
        [MISSING_DROP_SAMPLES] = { .name = "drop-samples", .means = "drop incomplete samples" },
        [MISSING_DROP_FEATURES] = { .name = "drop-features", .means = "drop incomplete features" },
        [MISSING_PAIRWISE] = { .name = "pairwise",
                               .means =
                                   "each marginal edge from the samples that have both features" },
        [MISSING_HALF_MINIMUM] = { .name = "half-minimum",
                                   .means = "they were too low to measure: use half the feature's "
                                            "least value" },
        { 0 },
    };
    return choices[i];
}

Choice min_present_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "auto",
          .means = "half for missing values; a quarter for counts that are normalised" },
        { "", "SHARE", "this share of the samples, from 0 to 1", .usual = 0.8 },
        { 0 },
    };
    return choices[i];
}

Choice min_count_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "auto",
          .means = "10 under tmm and logcpm, unless --min-present is 0; otherwise 0" },
        { "", "N", "this count; 0 admits any above zero", .usual = 10 },
        { 0 },
    };
    return choices[i];
}

Choice basis_choice(size_t i)
{
    return (Choice){ bases[i].name, bases[i].argument, bases[i].means, (double)bases[i].terms,
                     &bases[i] };
}

Choice folds_choice(size_t i)
{
    static const Choice choices[] = {
        [FOLDS_LEAVE_ONE_OUT] = { .name = "loo",
                                  .means = "predict each sample from all the others" },
        [FOLDS_NONE] = { .name = "none", .means = "in-sample: a sample helps to predict itself" },
        [FOLDS_RANDOM] = { "", "K", "K random folds; the result depends on the seed", .usual = 5 },
        { 0 },
    };
    return choices[i];
}

Choice collapse_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "none", .means = "each feature is a node" },
        { .name = "modules", .means = "each module's eigengene is a node: M1, M2, ..." },
        { 0 },
    };
    return choices[i];
}

Choice mean_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "fitted", .means = "estimate it from the data, as one must in practice" },
        { .name = "true", .means = "take it from the demo's generator" },
        { 0 },
    };
    return choices[i];
}

Choice edge_choice(size_t i)
{
    const Measure *measure = measure_at(i);
    return measure ? (Choice){ .name = measure->name, .means = measure->means, .item = measure }
                   : (Choice){ 0 };
}

Choice bins_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "auto", .means = "the cube root of n" },
        { "", "N", "N bins, equally full", .usual = 4 },
        { 0 },
    };
    return choices[i];
}

Choice penalty_choice(size_t i)
{
    if (i == 0)
        return (Choice){ .name = "auto",
                         .means = "none with twice as many samples as features, else shrinkage, or "
                                  "debiased for a contrast" };
    const Penalty *penalty = penalties[i - 1];
    return penalty ? (Choice){ .name = penalty->name, .means = penalty->means, .item = penalty }
                   : (Choice){ 0 };
}

Choice lambda_choice(size_t i)
{
    static const Choice choices[] = {
        [LAMBDA_AUTO] = { .name = "auto",
                          .means = "ebic for glasso and nodewise; for the others, a formula" },
        [LAMBDA_EBIC] = { .name = "ebic", .means = "the best fit for the number of edges" },
        [LAMBDA_STARS] = { .name = "stars",
                           .means = "the least that gives the same edges in subsamples" },
        [LAMBDA_GIVEN] = { "", "X", "X, from 0 to 1; for difference, to 2", .usual = 0.3 },
        { 0 },
    };
    return choices[i];
}

Choice rule_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "or", .means = "either feature's regression selects it" },
        { .name = "and", .means = "both do" },
        { 0 },
    };
    return choices[i];
}

Choice signed_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "no", .means = "use |w|, so a reversed feature joins its module" },
        { .name = "yes", .means = "weigh by (1 + w)/2, and keep reversed features apart" },
        { 0 },
    };
    return choices[i];
}

Choice population_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "own", .means = "each group's own, so a contrast may come from who is in it" },
        { .name = "pooled", .means = "those of all groups together; needs groups that overlap" },
        { 0 },
    };
    return choices[i];
}

Choice inference_choice(size_t i)
{
    static const Choice choices[] = {
        [METHOD_CALIBRATED] = { .name = "calibrated",
                                .means = "allows for small groups, heavy tails and fitted "
                                         "means; assumes independent people" },
        [METHOD_CLASSICAL] = { .name = "classical",
                               .means = "the textbook test; assumes normal data or large groups" },
        [METHOD_BOOTSTRAP] = { .name = "bootstrap",
                               .means = "intervals, and how often each edge is kept; "
                                        "assumes the people stand for their population" },
        [METHOD_PERMUTATION] = { .name = "permutation",
                                 .means = "p-values by shuffling; assumes exchangeable "
                                          "labels, or in one group no association" },
        { 0 },
    };
    return choices[i];
}

Choice resamples_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "auto",
          .means = "1,000; for rewiring and fdr 200; for the shuffle check 100, or 20 past a "
                   "million edges" },
        { "", "B", "B of them", .usual = 5000 },
        { 0 },
    };
    return choices[i];
}

Choice margin_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "none", .means = "no test of equivalence", .usual = NAN },
        { "", "M", "test each edge, on its own, for lying within M of zero", .usual = 0.2 },
        { 0 },
    };
    return choices[i];
}

Choice threshold_choice(size_t i)
{
    return (Choice){ rules[i].name, rules[i].argument, rules[i].means, rules[i].usual, &rules[i] };
}
