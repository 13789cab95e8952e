#include "tui/columns.h"

#include "words/score_wording.h"
#include "words/wording.h"

enum { LONGEST_HEADING = 9 };

static char *estimate_heading(const Analysis *analysis)
{
    if (analysis->cohort->group_count < 2)
        return g_strdup("estimate");
    return g_strdup(analysis_is_fisher_contrast(analysis) ? "Δz" : "contrast");
}

static char *truth_heading(const Analysis *analysis)
{
    return analysis->truth ? g_strdup("truth") : NULL;
}

static char *group_heading(const Analysis *analysis, size_t group)
{
    if (!analysis_has_group_edges(analysis))
        return NULL;
    g_autofree char *label = wording_group(analysis->cohort, group);
    return text_shorten(label, LONGEST_HEADING);
}

static char *reference_heading(const Analysis *analysis)
{
    return group_heading(analysis, 0);
}

static char *other_heading(const Analysis *analysis)
{
    return group_heading(analysis, 1);
}

static char *se_heading(const Analysis *analysis)
{
    return analysis_has_intervals(analysis) ? g_strdup("SE") : NULL;
}

static char *p_heading(const Analysis *analysis)
{
    return test_has_p(analysis->network->test) ? g_strdup("p") : NULL;
}

static char *weight_heading(const Analysis *analysis)
{
    return isnan(analysis->verdict->decision.power) ? NULL : g_strdup("weight");
}

static char *samples_heading(const Analysis *analysis)
{
    return analysis->network->test->is_pairwise ? g_strdup("n") : NULL;
}

static char *frequency_heading(const Analysis *analysis)
{
    return analysis->bootstrap && analysis->verdict->decision.decides ? g_strdup("kept in") : NULL;
}

static char *equivalence_heading(const Analysis *analysis)
{
    return isnan(analysis->settings.margin) ? NULL : g_strdup("equiv p");
}

static char *score_heading(const Analysis *analysis)
{
    /* Until a threshold decides, a demo's column of truths says all there is. */
    const bool has_marks = analysis->score && (analysis->reference || analysis->score->decides);
    return has_marks ? g_strdup("score") : NULL;
}

static Numeral score_value(const EdgeReport *report)
{
    Numeral numeral;
    g_strlcpy(numeral.text, score_mark(report), sizeof numeral.text);
    return numeral;
}

static Numeral frequency_value(const EdgeReport *report)
{
    Numeral numeral;
    g_snprintf(numeral.text, sizeof numeral.text, "%.0f%%", 100 * report->frequency);
    return numeral;
}

static Numeral equivalence_value(const EdgeReport *report)
{
    return text_probability(report->p_equivalent);
}

static Numeral weight_value(const EdgeReport *report)
{
    return text_estimate(report->weight, 1, false);
}

static Numeral samples_value(const EdgeReport *report)
{
    return text_count((size_t)report->samples);
}

static char *adjusted_heading(const Analysis *analysis)
{
    return test_has_p(analysis->network->test)
               ? g_strconcat(analysis->verdict->procedure->label, " p", NULL)
               : NULL;
}

static Numeral estimate_value(const EdgeReport *report)
{
    return report_number(report, report->edge.estimate, true);
}

static Numeral truth_value(const EdgeReport *report)
{
    return report_number(report, report->truth, false);
}

static Numeral reference_value(const EdgeReport *report)
{
    return report_number(report, report->edge.part[0], false);
}

static Numeral other_value(const EdgeReport *report)
{
    return report_number(report, report->edge.part[1], false);
}

static Numeral se_value(const EdgeReport *report)
{
    return report_number(report, report->uncertainty.se, false);
}

static Numeral p_value(const EdgeReport *report)
{
    return text_probability(report->uncertainty.p);
}

static Numeral adjusted_value(const EdgeReport *report)
{
    return text_probability(report->p_adjusted);
}

const Column columns[COLUMN_COUNT] = {
    { 0, estimate_heading, estimate_value, explain_estimate },
    { 1, truth_heading, truth_value, explain_truth },
    { 1, weight_heading, weight_value, explain_weight },
    { 1, samples_heading, samples_value, explain_samples },
    { 1, frequency_heading, frequency_value, explain_frequency },
    { 0, equivalence_heading, equivalence_value, explain_equivalence },
    { 2, se_heading, se_value, explain_uncertainty },
    { 3, reference_heading, reference_value, explain_groups },
    { 3, other_heading, other_value, explain_groups },
    { 4, p_heading, p_value, explain_p },
    { 0, adjusted_heading, adjusted_value, explain_adjusted },
    { 0, score_heading, score_value, score_explain },
};
