/* A forest with a row for each group's edge, and one for their difference. Correlations are all
 * drawn on Fisher's scale, so that the difference is the gap between the two rows above it. */
#include "inquire/group_edges.h"
#include "plot/figures.h"
#include "words/wording.h"

typedef struct {
    Layer *intervals, *estimates;
    bool to_fisher;
} Series;

static Series add_series(Panel *panel, Mark mark, Ink ink, const char *label, bool to_fisher)
{
    Layer *intervals = panel_add_layer(panel, MARK_SEGMENT, ink, NULL);
    return (Series){ intervals, panel_add_layer(panel, mark, ink, label), to_fisher };
}

static double position(const Series *series, double value)
{
    return series->to_fisher ? atanh(value) : value;
}

/* Takes over `label`. */
static void add_row(Panel *panel, const Series *series, const EdgeReport *report, char *label)
{
    const double row = panel->rows->len;
    const double lower = position(series, report->uncertainty.lower);
    const double upper = position(series, report->uncertainty.upper);
    g_ptr_array_add(panel->rows, label);
    panel_add_point(panel, series->estimates, position(series, report->edge.estimate), row);
    if (isfinite(upper - lower)) {
        panel_add_point(panel, series->intervals, lower, row);
        panel_add_point(panel, series->intervals, upper, row);
    }
}

static void add_edge(Panel *panel, const Series *series, const Analysis *analysis,
                     const GroupEdges *edges)
{
    g_autofree char *name = wording_edge(analysis->cohort, &edges->contrast.edge);
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        const EdgeReport *own = &edges->groups[g];
        g_autofree char *group = wording_group(analysis->cohort, g);
        add_row(panel, &series[g], own,
                g_strdup_printf("%s%s%s  %s%s", g ? "" : name, g ? "" : " in ", group,
                                series[g].to_fisher ? "r " : "",
                                report_number(own, own->edge.estimate, true).text));
    }
    const EdgeReport *contrast = &edges->contrast;
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    g_autofree char *kept = g_strdup_printf("kept by %s: ", rule);
    add_row(panel, &series[MOST_GROUPS], contrast,
            g_strdup_printf("%s%s%s  %s",
                            group_edges_lone(analysis, edges) == NOT_FOUND ? "" : LONE_MARK " ",
                            contrast->kept > 0 ? kept : "", groups_difference_name(analysis),
                            report_number(contrast, contrast->edge.estimate, true).text));
}

const char *groups_difference_name(const Analysis *analysis)
{
    return analysis->settings.measure->scale == SCALE_FISHER ? "Δz" : "difference";
}

/* In cells, intervals would hide a dashed guide in nearly every row; a solid one crosses them. */
static void add_zero(Panel *panel, const Subject *subject)
{
    range_include(&panel->x, 0);
    if (!subject->is_compact) {
        panel->guide = 0;
        return;
    }
    Layer *line = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL);
    panel_add_point(panel, line, 0, -0.5);
    panel_add_point(panel, line, 0, (double)(GROUPS_ROWS * subject->count) - 0.5);
}

static Panel *add_forest(Figure *figure, const Subject *subject, Series *series)
{
    const Analysis *analysis = subject->listing->analysis;
    const bool fisher = analysis->settings.measure->scale == SCALE_FISHER;
    Panel *panel = figure_add_panel(figure);
    GString *axis = g_string_new(analysis->settings.measure->noun);
    g_string_append(axis, fisher ? " as Fisher’s z = atanh r" : "");
    if (test_has_intervals(analysis->network->test))
        g_string_append_printf(axis, ", with %.10g%% intervals", 100 * analysis->settings.level);
    panel->x_label = g_string_free(axis, FALSE);
    panel->rows = strings_new();
    add_zero(panel, subject);
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        g_autofree char *label = wording_group(analysis->cohort, g);
        series[g] = add_series(panel, group_marks[g], group_inks[g], label, fisher);
    }
    series[MOST_GROUPS] = add_series(panel, MARK_DIAMOND, INK_PLAIN, "difference", false);
    return panel;
}

/* The margin bears on a difference alone, which is the row that was added last. */
static void add_margin(Panel *panel, Layer *bars, double margin)
{
    for (int side = -1; side <= 1; side += 2) {
        panel_add_point(panel, bars, side * margin, panel->rows->len - 1.4);
        panel_add_point(panel, bars, side * margin, panel->rows->len - 0.6);
    }
}

static Figure *groups_figure(const Subject *subject, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    const size_t count = MAX(subject->count, 1);
    if (analysis->cohort->group_count < 2) {
        fail_usage(err, "this figure compares two groups: name them with --group");
        return NULL;
    }
    if (!analysis_has_group_edges(analysis)) {
        fail_usage(
            err,
            "a direct difference gives neither group edges of its own; use --penalty debiased");
        return NULL;
    }
    if (subject->count == 0 && subject->edge.from == subject->edge.to) {
        fail(err, "there are no edges to plot");
        return NULL;
    }
    Figure *figure = figure_new();
    figure->title = wording_estimand(analysis);
    Series series[GROUPS_ROWS];
    Panel *panel = add_forest(figure, subject, series);
    Layer *bars = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, "margin");
    for (size_t e = 0; e < count; e++) {
        const GroupEdges edges =
            group_edges(analysis, subject->count ? &subject->listing->list.edges[subject->first + e]
                                                 : &subject->edge);
        if (e > 0 && !subject->is_compact)
            strings_add(panel->rows, " ");
        add_edge(panel, series, analysis, &edges);
        add_margin(panel, bars, analysis->settings.margin);
        if (!figure->note && group_edges_lone(analysis, &edges) != NOT_FOUND)
            figure->note = count > 1 ? group_edges_general_caution(analysis)
                                     : group_edges_caution(analysis, &edges);
    }
    return figure;
}

const FigureKind groups_kind = {
    .name = "groups",
    .means = "each group's edge and their difference, with intervals",
    .view = VIEW_EDGES,
    .needs = STAGE_VERDICT,
    .build = groups_figure,
    .chosen_by = SET_FOREST,
};
