#include "analysis/results.h"

#include "analysis/absence.h"
#include "analysis/score.h"
#include "edge/nodes.h"
#include "infer/equivalence.h"

#include <math.h>

Removal analysis_removal(const Analysis *analysis)
{
    const Fit *fit = analysis->fit;
    if (!fit->groups[0].adjusted)
        return REMOVES_NOTHING;
    if (analysis->settings.true_means)
        return REMOVES_TRUE_MEAN;
    for (size_t g = 0; g < design_of(fit->cohort).parts; g++)
        if (residuals_terms(&fit->groups[g]) > 1)
            return REMOVES_FITTED_MEAN;
    return REMOVES_CONSTANT;
}

bool analysis_find_pair(const Analysis *analysis, const char *text, size_t *from, size_t *to,
                        Error *err)
{
    const Names *names = analysis->dataset->names;
    g_autoptr(GArray) named = names_select(names, text, "feature", err);
    if (!named)
        return false;
    if (named->len != 2)
        return fail_usage(err, "--pair needs two features, as in A,B");
    size_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i] = cohort_feature_of(analysis->cohort, indices_at(named, i));
        if (ends[i] == NOT_FOUND)
            return absence_check(analysis, names_at(names, indices_at(named, i)), err);
    }
    *from = MIN(ends[0], ends[1]);
    *to = MAX(ends[0], ends[1]);
    return family_has(family_of(analysis->cohort), *from, *to) ||
           fail(err, "%s and %s are both at the %s end, so their pair is not in the family",
                cohort_feature_name(analysis->cohort, *from),
                cohort_feature_name(analysis->cohort, *to),
                *from < analysis->cohort->from_only ? "--from" : "--to");
}

/* Under a permutation test, the p-value is the permutations' and the interval is the underlying
 * test's. */
static Uncertainty uncertainty_of(const Analysis *analysis, const Edge *edge)
{
    const Test *test = analysis->network->test;
    Uncertainty result = test_uncertainty(test->underlying ? test->underlying : test, edge,
                                          analysis->verdict->coverage);
    if (test->underlying) {
        result.statistic = edge->statistic;
        result.p = key_probability(test->null_distribution, edge->key);
    }
    const size_t pair = family_index(test->source.family, edge->from, edge->to);
    if (analysis->bootstrap && !isnan(edge->estimate) && analysis_has_intervals(analysis)) {
        result.se = analysis->bootstrap->se[pair];
        /* Resamples cannot show what a small skewed sample lacks, so their interval is widened to
         * hold the calibrated one. fmin and fmax pass over the NaN of an edge that has none. */
        result.lower = fmin(result.lower, analysis->bootstrap->lower[pair]);
        result.upper = fmax(result.upper, analysis->bootstrap->upper[pair]);
    }
    return result;
}

bool analysis_has_intervals(const Analysis *analysis)
{
    const Test *test = analysis->network->test;
    return analysis->bootstrap ? !test->design.kind->is_omnibus : test_has_intervals(test);
}

EdgeReport analysis_report(const Analysis *analysis, const Correction *correction, const Edge *edge)
{
    const Decision *decision = &analysis->verdict->decision;
    const bool decided = decision->decides && !isnan(edge_strength(edge, decision->cut.ranking));
    return (EdgeReport){
        .edge = *edge,
        .uncertainty = uncertainty_of(analysis, edge),
        .p_adjusted = analysis->verdict->threshold.rule->permutes
                          ? permutations_max_p(analysis->network->permutations, edge->statistic)
                          : correction_adjusted(
                                correction ? correction : analysis->verdict->correction, edge->key),
        .frequency = analysis->bootstrap
                         ? analysis->bootstrap->frequency[family_index(
                               analysis_source(analysis)->family, edge->from, edge->to)]
                         : NAN,
        .p_equivalent = equivalence_p(analysis->network->test, edge, analysis->settings.margin),
        .kept = decided ? (double)cut_keeps(&decision->cut, edge) : NAN,
        .weight = isnan(decision->power)
                      ? NAN
                      : pow(base_weight(edge->estimate, analysis->settings.threshold.is_signed),
                            decision->power),
        .samples = analysis->network->test->is_pairwise ? edge->samples
                                                        : (double)fit_samples(analysis->fit),
        .truth = truth_edge(analysis->truth, edge->from, edge->to),
        .is_known = score_knows(analysis->score, edge->from, edge->to),
    };
}

Numeral report_number(const EdgeReport *report, double number, bool plus)
{
    return text_estimate(number, report->uncertainty.se, plus);
}

bool analysis_has_group_edges(const Analysis *analysis)
{
    return design_compares(design_of(analysis->cohort)) &&
           !settings_direct_difference(&analysis->settings);
}

bool analysis_is_fisher_contrast(const Analysis *analysis)
{
    return analysis_has_group_edges(analysis) && analysis->settings.measure->scale == SCALE_FISHER;
}
