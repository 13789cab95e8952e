#include "lesson/quantity.h"

#include "analysis/module_search.h"
#include "analysis/score.h"
#include "topic/lioness/pseudo.h"
#include "topic/network/degrees.h"
#include "topic/simulate/lab.h"

#include <stddef.h>

#define UNUSED G_GNUC_UNUSED

static const Analysis *analysis_of(const QuantityInput *input)
{
    return input->query.listing->analysis;
}

static double of_edge(const QuantityInput *input, size_t offset)
{
    return *(const double *)((const char *)&input->report + offset);
}

static double of_group(const QuantityInput *input, size_t group)
{
    return analysis_has_group_edges(analysis_of(input)) ? input->report.edge.part[group] : NAN;
}

static double group_size(const QuantityInput *input, size_t group)
{
    const Analysis *analysis = analysis_of(input);
    return group < analysis->cohort->group_count ? (double)analysis->fit->groups[group].members->len
                                                 : NAN;
}

static double features(const QuantityInput *input, size_t detail UNUSED)
{
    return (double)cohort_features(analysis_of(input)->cohort);
}

static double family(const QuantityInput *input, size_t detail UNUSED)
{
    return (double)analysis_family_size(analysis_of(input));
}

static double discoveries(const QuantityInput *input, size_t detail UNUSED)
{
    const Decision *decision = &analysis_of(input)->verdict->decision;
    return decision->decides ? (double)decision->kept : NAN;
}

static double of_score(const QuantityInput *input, size_t offset)
{
    const Score *score = analysis_of(input)->score;
    return score && score->decides ? (double)*(const size_t *)((const char *)score + offset) : NAN;
}

static double lambda(const QuantityInput *input, size_t detail UNUSED)
{
    const Network *network = analysis_of(input)->network;
    return network->penalty ? network_lambda(network, 0) : NAN;
}

static double lioness_gap(const QuantityInput *input, size_t detail UNUSED)
{
    const Listing *listing = input->query.listing;
    g_autoptr(PseudoValues) pseudo =
        pseudo_values_of_edge(listing->analysis, &listing->view, &input->query.edge, NULL);
    return pseudo ? pseudo_gap(pseudo, listing->analysis->cohort) : NAN;
}

static double seed(const QuantityInput *input, size_t detail UNUSED)
{
    const AnalysisSettings *settings = &analysis_of(input)->settings;
    return settings->demo ? settings->knobs[KNOB_SEED] : (double)settings->seed;
}

static size_t named_feature(const QuantityInput *input)
{
    const Cohort *cohort = analysis_of(input)->cohort;
    const size_t variable = names_find(cohort->dataset->names, input->name);
    return variable == NOT_FOUND ? NOT_FOUND : cohort_feature_of(cohort, variable);
}

static double of_node(const QuantityInput *input, size_t offset)
{
    const Degrees *degrees = (const Degrees *)input->inquiry;
    if (input->name ? named_feature(input) == NOT_FOUND : degrees->count == 0)
        return NAN;
    const Node *node = input->name ? &degrees->all[named_feature(input)] : degrees->listed;
    return *(const double *)((const char *)node + offset);
}

static double count_of_nodes(const QuantityInput *input, size_t offset)
{
    return analysis_of(input)->verdict->decision.decides
               ? (double)*(const size_t *)((const char *)input->inquiry + offset)
               : NAN;
}

static double modules(const QuantityInput *input, size_t detail UNUSED)
{
    return (double)analysis_of(input)->modules->count;
}

static double unassigned(const QuantityInput *input, size_t detail UNUSED)
{
    return (double)modules_left_over(analysis_of(input)->modules);
}

/* Of the named feature, or the K of the name MK, or else 1. */
static double module_number(const QuantityInput *input, size_t detail UNUSED)
{
    guint64 number = 1;
    if (input->name && named_feature(input) != NOT_FOUND)
        return (double)analysis_module_of(analysis_of(input), named_feature(input));
    return !input->name ||
                   (*input->name == 'M' && g_ascii_string_to_unsigned(input->name + 1, 10, 1,
                                                                      MOST_FEATURES, &number, NULL))
               ? (double)number
               : NAN;
}

static double of_module(const QuantityInput *input, size_t is_size)
{
    const Modules *found = analysis_of(input)->modules;
    const double number = module_number(input, 0);
    if (!(number >= 1 && number <= (double)found->count))
        return NAN;
    const Module *module = &found->list[(size_t)number - 1];
    return is_size ? module->members->len : module->explained;
}

static double membership(const QuantityInput *input, size_t detail UNUSED)
{
    const Modules *found = analysis_of(input)->modules;
    const size_t variable =
        input->name ? names_find(found->fit->cohort->dataset->names, input->name) : NOT_FOUND;
    return variable == NOT_FOUND ? NAN : found->membership[variable];
}

static const SimulationRow *first_row(const QuantityInput *input)
{
    return &lab_simulation(input->inquiry)->rows[0];
}

static double simulated(const QuantityInput *input, size_t metric)
{
    return first_row(input)->metrics[metric].mean;
}

static double simulated_mcse(const QuantityInput *input, size_t metric)
{
    return first_row(input)->metrics[metric].mcse;
}

static double simulated_remainder(const QuantityInput *input, size_t detail UNUSED)
{
    return first_row(input)->remainder.mean;
}

static double failures(const QuantityInput *input, size_t detail UNUSED)
{
    return (double)first_row(input)->failures;
}

#define OF_EDGE(member) of_edge, .detail = offsetof(EdgeReport, member)
#define OF_SCORE(member) of_score, .detail = offsetof(Score, member)
#define OF_NODE(member) of_node, offsetof(Node, member), &degrees_inquiry, .takes_name = true
#define OF_NODES(member) count_of_nodes, offsetof(Degrees, member), .inquiry = &degrees_inquiry
#define OF_MODULE .needs = STAGE_MODULES, .takes_name = true

const Quantity quantities[] = {
    { "estimate", "the selected edge", OF_EDGE(edge.estimate) },
    { "se", "its standard error", OF_EDGE(uncertainty.se) },
    { "lower", "the lower end of its interval", OF_EDGE(uncertainty.lower) },
    { "upper", "the upper end of its interval", OF_EDGE(uncertainty.upper) },
    { "statistic", "its test statistic", OF_EDGE(uncertainty.statistic) },
    { "p", "its p-value", OF_EDGE(uncertainty.p) },
    { "p_adjusted", "its p-value, adjusted for all the tests", OF_EDGE(p_adjusted) },
    { "p_equivalent", "its p-value for lying within --margin", OF_EDGE(p_equivalent) },
    { "kept", "1 if it is kept, else 0", OF_EDGE(kept) },
    { "truth", "its true value, in a demo", OF_EDGE(truth) },
    { "n", "its samples", OF_EDGE(samples) },
    { "estimate_0", "its value in the reference group", of_group, .detail = 0 },
    { "estimate_1", "its value in the other group", of_group, .detail = 1 },
    { "pseudo_gap", "its mean LIONESS pseudo-value in the other group, minus that in the reference",
      lioness_gap, .detail = 0 },
    { "n_0", "the samples in the reference group", group_size, .detail = 0 },
    { "n_1", "the samples in the other group", group_size, .detail = 1 },
    { "features", "how many features there are", features, .detail = 0 },
    { "edges", "how many edges are tested", family, .detail = 0 },
    { "kept_edges", "how many edges are kept", discoveries, .detail = 0 },
    { "true_edges", "the kept edges that a demo's truth or --reference has", OF_SCORE(true_kept) },
    { "false_edges", "the kept edges that it lacks", OF_SCORE(false_kept) },
    { "missed_edges", "the true edges that are not kept", OF_SCORE(missed) },
    { "lambda", "the penalty's lambda", lambda, .detail = 0 },
    { "seed", "the demo's seed, or else --seed, plus the student's", seed, .detail = 0 },
    { "degree", "a feature's kept edges", OF_NODE(centrality.degree) },
    { "strength", "the sum of their sizes", OF_NODE(centrality.strength) },
    { "influence", "their sum with signs: its expected influence",
      OF_NODE(centrality.expected_influence) },
    { "closeness", "the feature's closeness", OF_NODE(centrality.closeness) },
    { "betweenness", "its betweenness", OF_NODE(centrality.betweenness) },
    { "component_size", "the features in its connected component",
      OF_NODE(centrality.component_size) },
    { "rewiring", "its rewiring, in a contrast", OF_NODE(rewired.size) },
    { "rewiring_p", "the p-value of that", OF_NODE(rewired.p) },
    { "components", "how many components have two or more features", OF_NODES(components) },
    { "isolated", "how many features have no kept edge", OF_NODES(alone) },
    { "modules", "how many modules there are", modules, .needs = STAGE_MODULES },
    { "unassigned", "how many features are in none", unassigned, .needs = STAGE_MODULES },
    { "module", "the number of a feature's module, or 0", module_number, OF_MODULE },
    { "membership", "a feature's correlation with its module's eigengene", membership, OF_MODULE },
    { "module_size", "the features in a module", of_module, true, OF_MODULE },
    { "explained", "the share of their variance that its eigengene has", of_module, false,
      OF_MODULE },
    { "bias", "the bias, in the first row of the simulation's table", simulated, METRIC_BIAS,
      .inquiry = &lab_inquiry },
    { "bias_mcse", "its Monte Carlo standard error", simulated_mcse, METRIC_BIAS,
      .inquiry = &lab_inquiry },
    { "remainder", "the mean product of the fitted means' errors, in that row", simulated_remainder,
      0, .inquiry = &lab_inquiry },
    { "coverage", "the coverage, in that row", simulated, METRIC_COVERAGE,
      .inquiry = &lab_inquiry },
    { "fdr", "the false discovery rate, in that row", simulated, METRIC_FDR,
      .inquiry = &lab_inquiry },
    { "power", "the power, in that row", simulated, METRIC_POWER, .inquiry = &lab_inquiry },
    { "failures", "how many fits failed, in that row", failures, 0, .inquiry = &lab_inquiry },
    { .name = NULL },
};
