#include "analysis/score.h"
#include "plot/figures.h"
#include "words/wording.h"

/* A file cuts a label at 60 columns, and the mark must fit too. */
enum { WIDEST_NAMES = 50 };

/* Marked by the reference; a demo's truth is drawn instead. */
static char *row_label(const Analysis *analysis, const EdgeReport *report)
{
    g_autofree char *name =
        wording_pair_within(cohort_feature_name(analysis->cohort, report->edge.from),
                            cohort_feature_name(analysis->cohort, report->edge.to), WIDEST_NAMES);
    const char *mark = analysis->reference ? score_mark(report) : "";
    return g_strconcat(name, *mark ? " (" : NULL, mark, ")", NULL);
}

static Figure *forest_figure(const Subject *subject, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    if (subject->count == 0) {
        fail(err, "there are no edges to plot");
        return NULL;
    }
    Figure *figure = figure_new();
    g_autofree char *source = wording_source(&analysis->settings);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *kept = wording_kept(analysis);
    figure->title = g_strdup_printf("%s: %s; %s", source, samples, kept);
    figure->note = analysis->reference ? score_sentence(analysis) : NULL;

    Panel *panel = figure_add_panel(figure);
    g_autofree char *axis = wording_axis(analysis);
    panel->x_label =
        analysis_has_intervals(analysis)
            ? g_strdup_printf("%s, with %.10g%% intervals", axis, 100 * analysis->settings.level)
            : g_strdup(axis);
    panel->rows = strings_new();
    panel->guide = 0;
    range_include(&panel->x, 0);
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    g_autofree char *kept_label = g_strconcat("kept by ", rule, NULL);
    const bool decides = analysis->verdict->decision.decides;
    Layer *intervals[] = { panel_add_layer(panel, MARK_SEGMENT, INK_BLUE, NULL),
                           panel_add_layer(panel, MARK_SEGMENT, INK_ORANGE, NULL) };
    Layer *estimates[2];
    estimates[1] = panel_add_layer(panel, MARK_TRIANGLE, INK_ORANGE, kept_label);
    estimates[0] = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, decides ? "not kept" : NULL);
    Layer *truths = panel_add_layer(panel, MARK_CROSS, INK_PLAIN, "truth");
    Layer *margins = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, "margin");
    for (int side = -1; side <= 1; side += 2) {
        panel_add_point(panel, margins, side * analysis->settings.margin, -0.5);
        panel_add_point(panel, margins, side * analysis->settings.margin,
                        (double)subject->count - 0.5);
    }
    for (size_t row = 0; row < subject->count; row++) {
        const EdgeReport report = listing_report(subject->listing, subject->first + row);
        const bool is_kept = report.kept > 0;
        g_ptr_array_add(panel->rows, row_label(analysis, &report));
        panel_add_point(panel, estimates[is_kept], report.edge.estimate, (double)row);
        panel_add_point(panel, truths, report.truth, (double)row);
        if (isfinite(report.uncertainty.upper - report.uncertainty.lower)) {
            panel_add_point(panel, intervals[is_kept], report.uncertainty.lower, (double)row);
            panel_add_point(panel, intervals[is_kept], report.uncertainty.upper, (double)row);
        }
    }
    return figure;
}

const FigureKind forest_kind = {
    .name = "forest",
    .means = "the listed edges, each with its interval",
    .view = VIEW_EDGES,
    .needs = STAGE_VERDICT,
    .build = forest_figure,
};
