#include "lesson/quantity.h"

#include "analysis/score.h"
#include "topic/lioness/pseudo.h"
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
    return settings->demo ? settings->knobs[KNOB_SEED] : NAN;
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

static double failures(const QuantityInput *input, size_t detail UNUSED)
{
    return (double)first_row(input)->failures;
}

#define OF_EDGE(member) of_edge, offsetof(EdgeReport, member), NULL
#define OF_SCORE(member) of_score, offsetof(Score, member), NULL

const Quantity quantities[] = {
    { "estimate", "the selected edge", OF_EDGE(edge.estimate) },
    { "se", "its standard error", OF_EDGE(uncertainty.se) },
    { "lower", "the lower end of its interval", OF_EDGE(uncertainty.lower) },
    { "upper", "the upper end", OF_EDGE(uncertainty.upper) },
    { "statistic", "its test statistic", OF_EDGE(uncertainty.statistic) },
    { "p", "its p-value", OF_EDGE(uncertainty.p) },
    { "p_adjusted", "the same, adjusted for the family", OF_EDGE(p_adjusted) },
    { "p_equivalent", "its p-value for lying within --margin", OF_EDGE(p_equivalent) },
    { "kept", "1 if it is kept, else 0", OF_EDGE(kept) },
    { "truth", "its true value, in a demo", OF_EDGE(truth) },
    { "n", "its samples", OF_EDGE(samples) },
    { "estimate_0", "its value in the reference group", of_group, 0, NULL },
    { "estimate_1", "and in the other", of_group, 1, NULL },
    { "pseudo_gap", "its mean LIONESS pseudo-value in the other group, less that in the reference",
      lioness_gap, 0, NULL },
    { "n_0", "the samples in the reference group", group_size, 0, NULL },
    { "n_1", "and in the other", group_size, 1, NULL },
    { "features", "how many there are", features, 0, NULL },
    { "edges", "the size of the family", family, 0, NULL },
    { "kept_edges", "how many are kept", discoveries, 0, NULL },
    { "true_edges", "those of them that a demo's truth or --reference has", OF_SCORE(true_kept) },
    { "false_edges", "those that it has not", OF_SCORE(false_kept) },
    { "missed_edges", "the true ones that are not kept", OF_SCORE(missed) },
    { "lambda", "the penalty's", lambda, 0, NULL },
    { "seed", "the demo's, with the student's added", seed, 0, NULL },
    { "bias", "in the first row of the simulation", simulated, METRIC_BIAS, &lab_inquiry },
    { "bias_mcse", "its Monte Carlo standard error", simulated_mcse, METRIC_BIAS, &lab_inquiry },
    { "coverage", "in the same row", simulated, METRIC_COVERAGE, &lab_inquiry },
    { "fdr", "likewise", simulated, METRIC_FDR, &lab_inquiry },
    { "power", "likewise", simulated, METRIC_POWER, &lab_inquiry },
    { "failures", "likewise", failures, 0, &lab_inquiry },
    { .name = NULL },
};
