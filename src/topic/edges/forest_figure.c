#include "topic/estimates.h"
#include "topic/figures.h"
#include "words/score_wording.h"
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

static void add_rows(Panel *panel, const FigureInput *input)
{
    const Analysis *analysis = input->listing->analysis;
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    g_autofree char *kept_label = g_strconcat("kept by ", rule, NULL);
    const Estimates kept = estimates_new(panel, series_looks[1], kept_label);
    const bool decides = analysis->verdict->decision.decides;
    const Estimates others = estimates_new(panel, series_looks[0], decides ? "not kept" : NULL);
    const Estimates untested = estimates_new(panel, series_looks[2], "no test");
    Layer *truths = panel_add_layer(panel, MARK_CROSS, INK_PLAIN, "truth");
    estimates_add_margin(panel, panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, "margin"),
                         analysis->settings.margin, (Range){ -0.5, (double)input->count - 0.5 });
    for (size_t row = 0; row < input->count; row++) {
        const EdgeReport report = listing_report(input->listing, input->first + row);
        g_ptr_array_add(panel->rows, row_label(analysis, &report));
        const Estimates unkept = decides && isnan(report.kept) ? untested : others;
        estimates_add(panel, report.kept > 0 ? kept : unkept, &report, (double)row);
        panel_add_point(panel, truths, report.truth, (double)row);
    }
}

/* A range says little, so each row has the groups' own edges instead. */
static void add_groups(Figure *figure, const FigureInput *input)
{
    const Analysis *analysis = input->listing->analysis;
    const Cohort *cohort = analysis->cohort;
    Panel *panel = estimates_panel(
        figure, g_strconcat(analysis->settings.measure->noun, " in each group", NULL));
    const Edge *edges = input->listing->list.edges + input->first;
    for (size_t row = 0; row < input->count; row++) {
        const EdgeReport report = listing_report(input->listing, input->first + row);
        g_autofree char *name = row_label(analysis, &report);
        strings_add(panel->rows, "%s%s", name, report.kept > 0 ? " (kept)" : "");
    }
    for (size_t g = 0; g < cohort->group_count; g++) {
        g_autofree char *label = wording_group(cohort, g);
        Layer *marks = panel_add_series(panel, g, label);
        for (size_t row = 0; row < input->count; row++)
            panel_add_point(panel, marks, edges[row].part[g], (double)row);
    }
}

static char *note_of(const FigureInput *input)
{
    const Analysis *analysis = input->listing->analysis;
    g_autofree char *score = analysis->reference ? score_sentence(analysis) : NULL;
    return g_strdup_printf(
        "The rows are %s of the %s edges, sorted by %s.%s%s", text_count(input->count).text,
        text_count(analysis_edge_count(analysis)).text,
        wording_order(analysis, input->listing->view.sort), score ? " " : "", score ? score : "");
}

static Figure *forest_figure(const FigureInput *input, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    if (input->count == 0) {
        fail(err, "there are no edges to plot");
        return NULL;
    }
    Figure *figure = figure_new();
    g_autofree char *source = wording_source(&analysis->settings);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *kept = wording_kept(analysis);
    figure->title = g_strdup_printf("%s: %s; %s", source, samples, kept);
    figure->note = note_of(input);
    if (design_of(analysis->cohort).kind->is_omnibus) {
        add_groups(figure, input);
        return figure;
    }
    g_autofree char *axis = wording_axis(analysis);
    Panel *panel = estimates_panel(figure, analysis_has_intervals(analysis)
                                               ? g_strdup_printf("%s, with %.10g%% intervals", axis,
                                                                 100 * analysis->settings.level)
                                               : g_strdup(axis));
    add_rows(panel, input);
    return figure;
}

const FigureKind forest_kind = {
    .name = "forest",
    .means = "the listed edges, each with its interval",
    .build = forest_figure,
    .about = ABOUT_ROWS,
    .in_reports = true,
};
