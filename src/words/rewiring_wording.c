#include "words/rewiring_wording.h"

#include "words/resampled_wording.h"

enum { MANY_FEATURES = 10 };

bool wording_compares_wholes(const Analysis *analysis)
{
    return !rewiring_untested(analysis) && cohort_features(analysis->cohort) >= MANY_FEATURES;
}

/* Few is less than one edge to ten features. */
bool wording_keeps_few(const Analysis *analysis)
{
    const Verdict *verdict = analysis->verdict;
    return wording_compares_wholes(analysis) && verdict->threshold.rule->procedure &&
           !verdict->threshold.rule->pools && !settings_use_resampling(&analysis->settings) &&
           MANY_FEATURES * verdict->decision.kept < cohort_features(analysis->cohort);
}

char *wording_wholes(const Analysis *analysis, const Rewiring *rewiring)
{
    const size_t kept = rewiring_kept(analysis, rewiring);
    return g_strdup_printf("The networks %s (p = %s); %s of %s features %s rewired (BY %.10g).",
                           rewiring->whole_p <= 0.05 ? "differ" : "are not shown to differ",
                           text_probability(rewiring->whole_p).text,
                           kept ? text_count(kept).text : "none", text_count(rewiring->tested).text,
                           kept > 1 ? "are" : "is", rewiring_level(analysis));
}

/* Where the kind of edge is what rules out a test: the nearest kind that has one. */
static const char *advise_tested_edge(const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    const Measure *measure = settings->measure;
    if (!rewiring_applies(analysis) || settings->true_means || settings_components(settings) > 0)
        return "";
    if (!measure->is_graphical)
        return measure->untested || measure->depends_on_n ? " For a test, use --edge spearman."
                                                          : "";
    return measure != &partial_measure || (settings->penalty && !settings->penalty->has_test)
               ? " For a test, use --edge partial and --penalty auto."
               : "";
}

char *wording_rewiring(const Analysis *analysis)
{
    if (rewiring_known(analysis))
        return wording_wholes(analysis, rewiring_known(analysis));
    if (rewiring_untested(analysis))
        return g_strdup_printf("Rewiring has no p-values, because %s.%s",
                               rewiring_untested(analysis), advise_tested_edge(analysis));
    return g_strdup("Rewiring is not tested, as its permutations would take a while; --sort-nodes "
                    "rewiring asks for them.");
}

char *wording_rewired_feature(const Analysis *analysis, size_t feature, double size)
{
    const Rewiring *rewiring = rewiring_known(analysis);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "Its edges differ between the groups by %s, as a root mean square. "
                    "Chance alone makes that more than 0.",
                    text_estimate(size, NAN, false).text);
    if (rewiring && !isnan(rewiring->p[feature]))
        g_string_append_printf(
            text,
            " Against %s permutations of the labels, pooled over the features, p is %s, which "
            "becomes %s once BY allows for %s features. The test allows for each feature’s noise, "
            "so a larger rewiring can have a larger p. A feature is rewired if any of its partners "
            "has moved, so it need not be the cause.",
            text_count(replicates_succeeded(&rewiring->replicates)).text,
            text_probability(rewiring->p[feature]).text,
            text_probability(rewiring->p_adjusted[feature]).text,
            text_count(rewiring->tested).text);
    g_autofree char *why_not = rewiring_untested(analysis) ? wording_rewiring(analysis) : NULL;
    if (why_not)
        g_string_append_printf(text, " %s", why_not);
    return g_string_free(text, FALSE);
}

char *wording_other_questions(const Analysis *analysis)
{
    if (!wording_keeps_few(analysis))
        return NULL;
    return g_strdup(
        "The networks may differ even so. 'corrlens nodes --sort-nodes rewiring' tests "
        "that and finds the rewired features, and --threshold fdr:0.05 may keep more edges.");
}

char *wording_rewiring_method(const Analysis *analysis, const Rewiring *rewiring)
{
    return g_strdup_printf(
        REWIRING_MEANS
        " Those changes were tested against %s permutations of the group labels (seed %zu), pooled "
        "over the features, under the null hypothesis that %s; corrlens-differences(7) gives the "
        "statistic. The Benjamini–Yekutieli procedure "
        "was applied to those %s tests. The whole networks were compared by the same permutations.",
        text_count(replicates_succeeded(&rewiring->replicates)).text, analysis->settings.seed,
        wording_null(analysis), text_count(rewiring->tested).text);
}
