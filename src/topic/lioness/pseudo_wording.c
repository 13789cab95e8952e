/* What pseudo-values are, and are not, in words. */
#include "topic/lioness/pseudo.h"

#include "base/numeric.h"
#include "words/wording.h"

char *lioness_estimand(const Analysis *analysis, const ViewSettings *view)
{
    static const char *const poolings[] = { [WITHIN_NONE] = "groups pooled",
                                            [WITHIN_CENTRE] = "centred within groups",
                                            [WITHIN_SCALE] = "scaled within groups" };
    const AnalysisSettings *settings = &analysis->settings;
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "LIONESS pseudo-values of the %s", settings->measure->noun);
    if (analysis->cohort->transform->apply)
        g_string_append_printf(text, " of %s", analysis->cohort->transform->noun);
    if (analysis_removal(analysis) > REMOVES_CONSTANT)
        g_string_append_printf(text, " given %s", covariates);
    if (design_of(analysis->cohort).parts > 1)
        g_string_append_printf(text, ", %s", poolings[view->within]);
    g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}

char *lioness_summary(const Analysis *analysis, const ViewSettings *view)
{
    g_autofree char *estimand = lioness_estimand(analysis, view);
    g_autofree char *samples = wording_samples(analysis);
    return g_strdup_printf(
        "%s\nEach is n × the edge − (n − 1) × the edge without that sample; %s, p = %s.%s",
        estimand, samples, text_count(cohort_features(analysis->cohort)).text,
        analysis_removal(analysis) == REMOVES_FITTED_MEAN
            ? "\nThe residuals are taken as data: the means are not fitted again without each "
              "sample."
            : "");
}

/* What, besides the edge, can set two groups' pseudo-values apart. */
static const char *artefact(const Analysis *analysis, Within within)
{

    if (design_of(analysis->cohort).parts == 1)
        return NULL;
    if (within == WITHIN_NONE && analysis_removal(analysis) == REMOVES_NOTHING)
        return "means or spreads";
    return within != WITHIN_SCALE && !analysis->settings.measure->in_units ? "spreads" : NULL;
}

char *lioness_caution(const Analysis *analysis, const ViewSettings *view)
{
    GString *text = g_string_new("No t test is offered: each pseudo-value is made from all the "
                                 "samples, so they are not independent.");
    if (artefact(analysis, view->within))
        g_string_append_printf(text, " Unequal %s alone can set the groups apart.",
                               artefact(analysis, view->within));
    g_string_append(text, " To compare groups, test the contrast of their edges.");
    return g_string_free(text, FALSE);
}

void pseudo_add_notes(GPtrArray *notes, const PseudoValues *pseudo, const Cohort *cohort)
{
    const Lioness *lioness = pseudo->lioness;
    g_autoptr(GPtrArray) dominated = strings_new();
    g_autoptr(GPtrArray) undefined = strings_new();
    g_autoptr(GPtrArray) incomplete = strings_new();
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        const Outlier *outlier = &lioness->outliers[f];
        if (outlier->rest)
            strings_add(dominated, "%s (%s)", cohort_feature_name(cohort, f),
                        cohort_sample_name(cohort, pseudo->members[outlier->sample].sample));
        const bool has_gaps = !pseudo->dropped && isnan(vector_sum(matrix_row(cohort->values, f),
                                                                   cohort->values->size2));
        if (isnan(matrix_row(lioness->rows, f)[0]))
            strings_add(has_gaps ? incomplete : undefined, "%s", cohort_feature_name(cohort, f));
    }
    notes_add_names(notes, dominated, "feature", "with nearly all the variance in one sample");
    notes_add_names(notes, undefined, "feature", "with no variance, and NA pseudo-values");
    notes_add_names(notes, incomplete, "feature", "with missing values, and NA pseudo-values");
    if (pseudo->dropped)
        strings_add(notes,
                    "Pseudo-values need complete samples, so %s with missing values %s left out, "
                    "and n is %s.",
                    text_count(pseudo->dropped).text, pseudo->dropped == 1 ? "is" : "are",
                    text_count(lioness->samples).text);
}
