#include "analysis/findings.h"

#include "edge/noise.h"
#include "prepare/checks.h"

Findings *findings_new(const Analysis *analysis, Progress *progress, Error *err)
{
    if (analysis->uncollapsed)
        return g_atomic_rc_box_acquire(analysis->uncollapsed->findings);
    const AnalysisSettings *settings = &analysis->settings;
    const ScopeOptions options = settings_scope_options(settings);
    g_autoptr(Scope) scope = scope_new(analysis->dataset, &options, err);
    CheckSubject subject = { .dataset = analysis->dataset,
                             .scope = scope,
                             .cohort = analysis->cohort,
                             .exclude = settings->exclude,
                             .adjust = settings->adjust,
                             .ignore = settings->read.ignore,
                             .na = settings->read.na };
    for (size_t g = 0; analysis->fit && g < analysis->cohort->group_count; g++) {
        const Residuals *group = &analysis->fit->groups[g];
        subject.residuals[g].values = group->values;
        subject.residuals[g].members = group->members;
        if (settings->method == METHOD_CLASSICAL)
            subject.ignored_noise =
                fmax(subject.ignored_noise,
                     noise_inflation(group->values, residuals_effective(group), NULL));
    }
    Findings found = { scope ? checks_run(&subject, progress, err) : NULL };
    return found.list ? g_atomic_rc_box_dup(sizeof found, &found) : NULL;
}

static void findings_clear(gpointer findings)
{
    g_ptr_array_unref(((Findings *)findings)->list);
}

void findings_unref(Findings *findings)
{
    if (findings)
        g_atomic_rc_box_release_full(findings, findings_clear);
}

static bool bears_on_edges(const Finding *finding, const Analysis *analysis)
{
    const Measure *measure = analysis->settings.measure;
    const bool is_raw_assay = analysis_of_files(analysis)->cohort->choices.assay != ASSAY_OTHER;
    /* Ranks withstand skew and outliers. */
    if (finding->kind == FINDING_OUTLIER || (finding->kind == FINDING_SCALE && !is_raw_assay))
        return measure_marginal(measure)->by_moments;
    /* The other features stand in for a common factor, and a contrast cancels it. */
    if (finding->kind == FINDING_FACTOR)
        return !measure->is_graphical && analysis->cohort->group_count == 1;
    return finding->kind != FINDING_REVERSAL || !measure->is_graphical;
}

GPtrArray *findings_first(const Analysis *analysis)
{
    GPtrArray *first = g_ptr_array_new();
    if (analysis->settings.example)
        return first;
    for (size_t i = 0; analysis->findings && i < analysis->findings->list->len; i++) {
        Finding *finding = analysis->findings->list->pdata[i];
        if (finding->is_grave && bears_on_edges(finding, analysis))
            g_ptr_array_add(first, finding);
    }
    return first;
}
