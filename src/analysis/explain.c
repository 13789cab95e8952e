#include "analysis/explain.h"

#include "analysis/wording.h"

static bool is_contrast(const Analysis *analysis)
{
    return analysis->cohort->group_count > 1;
}

const char *explain_caution(const Analysis *analysis)
{
    if (is_contrast(analysis))
        return "An edge that is not kept may still differ between the groups.";
    return analysis->fit->groups[0].adjusted
               ? "What was not adjusted for can still make an edge."
               : "A shared driver makes an edge as surely as a direct link.";
}

char *explain_groups(const Analysis *analysis, const EdgeReport *report)
{
    g_autofree char *reference = wording_group(analysis->cohort, 0);
    g_autofree char *other = wording_group(analysis->cohort, 1);
    return g_strdup_printf(
        "The %s is %s in %s and %s in %s, each found within its own group. What is tested is "
        "their difference%s.",
        analysis->settings.measure->noun, report_number(report, report->edge.part[0], false).text,
        reference, report_number(report, report->edge.part[1], false).text, other,
        analysis->settings.measure->scale == SCALE_FISHER
            ? " after Fisher’s transformation, atanh, which evens out their precision"
            : "");
}

char *explain_estimate(const Analysis *analysis, const EdgeReport *report)
{
    const Measure *measure = analysis->settings.measure;
    const Cohort *cohort = analysis->cohort;
    g_autofree char *covariates = wording_covariates(cohort);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s is the %s%s of %s and %s: %s. ",
                    report_number(report, report->edge.estimate, true).text,
                    is_contrast(analysis) ? "difference in the " : "", measure->noun,
                    cohort_feature_name(cohort, report->edge.from),
                    cohort_feature_name(cohort, report->edge.to), measure->means);
    if (*covariates)
        g_string_append_printf(text,
                               "It is a residual edge, made from what each feature has left "
                               "once its mean given %s is taken away. ",
                               covariates);
    else
        g_string_append(text, "It is a marginal edge: anything that moves both features counts. ");
    g_autofree char *groups = is_contrast(analysis) ? explain_groups(analysis, report) : NULL;
    g_string_append(text, groups ? groups : "Zero would not show that they are independent.");
    return g_string_free(text, FALSE);
}

char *explain_uncertainty(const Analysis *analysis, const EdgeReport *report)
{
    const Uncertainty *uncertainty = &report->uncertainty;
    return g_strdup_printf(
        "From one study like this to the next, the estimate would vary by about %s, its standard "
        "error. The %.10g%% interval, %s to %s, is for this edge alone: it does not allow for "
        "picking the edge from many, so it can miss zero when the edge is not kept.",
        report_number(report, uncertainty->se, false).text, 100 * analysis->settings.level,
        report_number(report, uncertainty->lower, false).text,
        report_number(report, uncertainty->upper, false).text);
}

char *explain_p(const Analysis *analysis, const EdgeReport *report)
{
    const double df = analysis->network->test->df;
    g_autofree char *reference =
        isinf(df) ? g_strdup("the normal distribution") : g_strdup_printf("t on %.1f df", df);
    const Choice inference = setting_table[SET_INFERENCE].choice(analysis->settings.inference);
    return g_strdup_printf(
        "If %s, a statistic as far from zero as %s would arise with probability %s, by %s. The "
        "inference is %s: %s.",
        is_contrast(analysis) ? "the edge were the same in both groups" : "the true edge were zero",
        report_number(report, report->uncertainty.statistic, false).text,
        text_probability(report->uncertainty.p).text, reference, inference.name, inference.means);
}

char *explain_adjusted(const Analysis *analysis, const EdgeReport *report)
{
    const Verdict *verdict = analysis->verdict;
    const size_t family = census_family(analysis->network->census);
    const bool is_bound = report->edge.key < verdict->correction->exact_from;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "The p-value of %s becomes %s%s once %s allows for the family of %s test%s, "
                    "whatever is listed. That is the lowest %s at which this edge would be kept.",
                    text_probability(report->uncertainty.p).text, is_bound ? "at most " : "",
                    text_probability(report->p_adjusted).text, verdict->procedure->label,
                    text_count(family).text, text_plural(family),
                    verdict->procedure->steps_down ? "chance of any false edge"
                                                   : "false discovery rate");
    g_autofree char *label = threshold_label(verdict->threshold);
    if (!isnan(report->kept))
        g_string_append_printf(text, " The threshold is %s, so it is %s.", label,
                               report->kept > 0 ? "kept" : "not kept");
    return g_string_free(text, FALSE);
}

char *explain_truth(const Analysis *analysis G_GNUC_UNUSED, const EdgeReport *report)
{
    const Uncertainty *uncertainty = &report->uncertainty;
    const bool covered = uncertainty->lower <= report->truth && report->truth <= uncertainty->upper;
    return g_strdup_printf(
        "The generator puts this edge at %s, and the interval %s it. The truth follows the measure "
        "and the covariates. It does not follow the basis, so a basis that is too simple shows as "
        "a miss in every fresh sample. The estimate never sees it.",
        report_number(report, report->truth, false).text, covered ? "covers" : "misses");
}
