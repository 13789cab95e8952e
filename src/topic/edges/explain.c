#include "topic/edges/explain.h"

#include "words/resampled_wording.h"
#include "words/wording.h"

static bool compares_groups(const Analysis *analysis)
{
    return design_compares(design_of(analysis->cohort));
}

static char *explain_direct_difference(const Analysis *analysis, const EdgeReport *report)
{
    g_autoptr(GPtrArray) entries = strings_new();
    for (size_t g = 0; g < design_of(analysis->cohort).parts; g++)
        strings_add(entries, "%s", g == 0 ? "that" : "the precision entry");
    g_autofree char *comparison = wording_comparison_of(analysis->cohort, entries, "less");
    return g_strdup_printf("%s is %s, fitted directly, so neither group has an edge of its own. A "
                           "rising partial correlation makes it negative.",
                           report_number(report, report->edge.estimate, true).text, comparison);
}

char *explain_groups(const Analysis *analysis, const EdgeReport *report)
{
    if (!analysis_has_group_edges(analysis))
        return explain_direct_difference(analysis, report);
    const Design design = design_of(analysis->cohort);
    g_autoptr(GPtrArray) terms = strings_new();
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The %s is", analysis->settings.measure->noun);
    for (size_t g = 0; g < design.parts; g++) {
        const Numeral edge = report_number(report, report->edge.part[g], false);
        g_autofree char *group = wording_group(analysis->cohort, g);
        g_string_append_printf(text, "%s %s in %s",
                               g == 0 ? "" : (g + 1 < design.parts ? "," : " and"), edge.text,
                               group);
        strings_add(terms, "atanh(%s)", edge.text);
    }
    const DesignWords *words = design_words(analysis->cohort);
    g_string_append_printf(
        text, ", a %s of %s.", words->estimate,
        report_number(report, design_combine(design, SCALE_LINEAR, report->edge.part), true).text);
    g_autofree char *formula = words->formula(analysis->cohort, terms, "−");
    if (analysis->settings.measure->scale == SCALE_FISHER)
        g_string_append_printf(text,
                               " The %s is on Fisher’s scale, which evens out their "
                               "precision: %s = %s.",
                               design.kind->noun, formula,
                               report_number(report, report->edge.estimate, true).text);
    return g_string_free(text, FALSE);
}

static void append_kind(GString *text, const Analysis *analysis)
{
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    g_autofree char *penalty = wording_penalty(analysis);
    const Removal removal = analysis_removal(analysis);
    if (penalty)
        g_string_append_printf(
            text,
            " It is a graphical edge, so it changes with the features in scope. The penalty is %s.",
            penalty);
    else if (removal == REMOVES_NOTHING)
        g_string_append(text, " It is a marginal edge: anything that moves both features counts.");
    if (removal == REMOVES_CONSTANT)
        g_string_append_printf(text,
                               " Only a constant is taken from each feature, so what %s does to "
                               "both is still in the edge.",
                               covariates);
    else if (removal != REMOVES_NOTHING)
        g_string_append_printf(text,
                               " It is made from residuals: what each feature has left once its "
                               "mean given %s is taken away.",
                               covariates);
}

static void append_description(GString *text, const Cohort *cohort, size_t feature)
{
    if (feature_description(cohort, feature))
        g_string_append_printf(text, "\n%s: %s", cohort_feature_name(cohort, feature),
                               feature_description(cohort, feature));
}

char *explain_estimate(const Analysis *analysis, const EdgeReport *report)
{
    const Measure *measure = analysis->settings.measure;
    g_autofree char *groups = compares_groups(analysis) ? explain_groups(analysis, report) : NULL;
    GString *text = g_string_new(groups);
    if (!groups)
        g_string_printf(text, "%s is the %s of %s and %s: %s.",
                        report_number(report, report->edge.estimate, true).text, measure->noun,
                        cohort_feature_name(analysis->cohort, report->edge.from),
                        cohort_feature_name(analysis->cohort, report->edge.to), measure->means);
    append_kind(text, analysis);
    if (!groups)
        g_string_append(text, measure->depends_on_n
                                  ? " Even independent features get an estimate above zero."
                                  : " Zero would not show that they are independent.");
    append_description(text, analysis->cohort, report->edge.from);
    append_description(text, analysis->cohort, report->edge.to);
    return g_string_free(text, FALSE);
}

char *explain_uncertainty(const Analysis *analysis, const EdgeReport *report)
{
    const Uncertainty *uncertainty = &report->uncertainty;
    if (analysis->bootstrap)
        return g_strdup_printf("Among the bootstrap resamples, the estimate has a standard "
                               "deviation of %s. The interval from %s to %s "
                               "holds their middle %.10g%%, and the calibrated interval if there "
                               "is one. That is for this edge alone, and shares any bias "
                               "of the estimate.",
                               report_number(report, uncertainty->se, false).text,
                               report_number(report, uncertainty->lower, false).text,
                               report_number(report, uncertainty->upper, false).text,
                               100 * analysis->settings.level);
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
    if (analysis->network->permutations)
        return g_strdup_printf("Counting the data themselves, a share of %s of the permutations "
                               "gave a statistic as large as %s. They take it that %s.",
                               text_probability(report->uncertainty.p).text,
                               report_number(report, report->uncertainty.statistic, false).text,
                               wording_null(analysis));
    const Choice inference =
        setting_table[SET_INFERENCE].choice(settings_inference(&analysis->settings));
    return g_strdup_printf("If the %s were %s, a statistic as large as %s would arise with "
                           "probability %s. The inference is %s: "
                           "%s.",
                           compares_groups(analysis) ? "edge" : "true edge",
                           design_words(analysis->cohort)->null_value,
                           report_number(report, report->uncertainty.statistic, false).text,
                           text_probability(report->uncertainty.p).text, inference.name,
                           inference.means);
}

char *explain_adjusted(const Analysis *analysis, const EdgeReport *report)
{
    const Verdict *verdict = analysis->verdict;
    const size_t family = analysis_family_size(analysis);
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

char *explain_truth(const Analysis *analysis, const EdgeReport *report)
{
    const Uncertainty *uncertainty = &report->uncertainty;
    const bool covered = uncertainty->lower <= report->truth && report->truth <= uncertainty->upper;
    return g_strdup_printf(
        "The generator puts this edge at %s%s.%s The truth follows the measure and the covariates. "
        "It does not follow the basis or a penalty, so their bias shows in every fresh sample. The "
        "estimate never sees it.",
        report_number(report, report->truth, false).text,
        isnan(uncertainty->lower) ? ""
                                  : (covered ? ", inside the interval" : ", outside the interval"),
        analysis->settings.measure->takes_bins
            ? " That is the mutual information of the bins in use; the features themselves share "
              "at least as much."
            : "");
}

char *explain_weight(const Analysis *analysis, const EdgeReport *report)
{
    return g_strdup_printf("%s is %s to the power %g. A soft threshold drops no edge; it lets the "
                           "weak ones fade faster than the strong.",
                           report_number(report, report->weight, false).text,
                           analysis->settings.threshold.is_signed ? "(1 + estimate)/2"
                                                                  : "the size of the estimate",
                           analysis->verdict->decision.power);
}

char *explain_samples(const Analysis *analysis, const EdgeReport *report)
{
    return g_strdup_printf("%.0f of the %zu samples have both features. Other edges rest on other "
                           "samples, so together they need not describe any one population.",
                           report->samples, fit_samples(analysis->fit));
}

char *explain_frequency(const Analysis *analysis, const EdgeReport *report)
{
    return g_strdup_printf(
        "The same analysis kept this edge in %.0f%% of %zu bootstrap resamples. That shows how "
        "stable the choice is; it is no probability that the edge is real.",
        100 * report->frequency, replicates_succeeded(&analysis->bootstrap->replicates));
}

char *explain_equivalence(const Analysis *analysis, const EdgeReport *report)
{
    return g_strdup_printf(
        "If the true edge were %g from zero or more, an estimate this near zero would have "
        "probability at most %s. A small value shows that the edge is negligible, which a large p "
        "cannot. It is for this edge alone, so choose the edge and the margin beforehand.",
        analysis->settings.margin, text_probability(report->p_equivalent).text);
}
