/* A forest with a row for each group's edge, and one for their difference. Correlations are all
 * drawn on Fisher's scale, so that the difference is the gap between the two rows above it. A slope
 * of one named edge is drawn against its covariate. */
#include "topic/edges/group_edges.h"
#include "topic/estimates.h"
#include "topic/figures.h"
#include "topic/pair/slope_panel.h"
#include "words/wording.h"

_Static_assert((int)MOST_GROUPS <= (int)MOST_SERIES, "each group has a look");

/* Takes over `label`. */
static void add_row(Panel *panel, Estimates series, EdgeReport report, char *label)
{
    estimates_add(panel, series, &report, panel->rows->len);
    g_ptr_array_add(panel->rows, label);
}

static void add_edge(Panel *panel, const Estimates *series, const Analysis *analysis,
                     const GroupEdges *edges)
{
    const bool fisher = analysis_is_fisher_contrast(analysis);
    g_autofree char *name = wording_edge(analysis->cohort, &edges->contrast.edge);
    for (size_t g = 0; g < edges->parts; g++) {
        const EdgeReport *own = &edges->groups[g];
        g_autofree char *group = wording_group(analysis->cohort, g);
        add_row(panel, series[g], fisher ? estimates_to_fisher(*own) : *own,
                g_strdup_printf("%s%s%s  %s%s", g ? "" : name, g ? "" : " in ", group,
                                fisher ? "r " : "",
                                report_number(own, own->edge.estimate, true).text));
    }
    const EdgeReport *contrast = &edges->contrast;
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    g_autofree char *kept = g_strdup_printf("kept by %s: ", rule);
    add_row(panel, series[edges->parts], *contrast,
            g_strdup_printf("%s%s%s  %s",
                            group_edges_lone(analysis, edges) == NOT_FOUND ? "" : LONE_MARK " ",
                            contrast->kept > 0 ? kept : "", wording_difference(analysis),
                            report_number(contrast, contrast->edge.estimate, true).text));
}

/* In cells, intervals would hide a dashed guide in nearly every row; a solid one crosses them. */
static void solidify_zero(Panel *panel, size_t rows)
{
    panel->guide = NAN;
    panel_add_line(panel, panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL), (Point){ 0, -0.5 },
                   (Point){ 0, (double)rows - 0.5 });
}

static Panel *add_forest(Figure *figure, const FigureInput *input, Estimates *series)
{
    const Analysis *analysis = input->listing->analysis;
    const size_t parts = design_of(analysis->cohort).parts;
    GString *axis = g_string_new(analysis->settings.measure->noun);
    g_string_append(axis, analysis_is_fisher_contrast(analysis) ? " as Fisher’s z = atanh r" : "");
    if (test_has_part_intervals(analysis->network->test))
        g_string_append_printf(axis, ", with %.10g%% intervals", 100 * analysis->settings.level);
    Panel *panel = estimates_panel(figure, g_string_free(axis, FALSE));
    if (input->is_compact)
        solidify_zero(panel, (parts + 1) * input->count);
    for (size_t g = 0; g < parts; g++) {
        g_autofree char *label = wording_group(analysis->cohort, g);
        series[g] = estimates_new(panel, series_looks[g], label);
    }
    series[parts] = estimates_new(panel, (Look){ MARK_DIAMOND, INK_PLAIN },
                                  design_words(analysis->cohort)->estimate);
    return panel;
}

static void add_slope(Figure *figure, const Analysis *analysis, const Edge *edge)
{
    const GroupEdges edges = group_edges(analysis, edge);
    g_autofree char *name = wording_edge(analysis->cohort, edge);
    Panel *panel = figure_add_panel(figure);
    panel->title = g_strdup_printf("%s: %s %s", name, wording_difference(analysis),
                                   report_number(&edges.contrast, edge->estimate, true).text);
    slope_draw(panel, analysis, edge, edges.groups);
}

static Figure *groups_figure(const FigureInput *input, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    const size_t count = MAX(input->count, 1);
    if (!design_compares(design_of(analysis->cohort))) {
        fail_usage(err, "this figure compares groups: name them with --group");
        return NULL;
    }
    if (!analysis_has_group_edges(analysis)) {
        fail_usage(
            err,
            "a direct difference gives neither group edges of its own; use --penalty debiased");
        return NULL;
    }
    if (input->count == 0 && input->edge.from == input->edge.to) {
        fail(err, "there are no edges to plot");
        return NULL;
    }
    Figure *figure = figure_new();
    figure->title = wording_estimand(analysis);
    if (input->count == 0 && analysis->cohort->scope->is_along) {
        add_slope(figure, analysis, &input->edge);
        return figure;
    }
    Estimates series[MOST_GROUPS + 1];
    Panel *panel = add_forest(figure, input, series);
    Layer *bars = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, "margin");
    for (size_t e = 0; e < count; e++) {
        const GroupEdges edges = group_edges(
            analysis, input->count ? &input->listing->list.edges[input->first + e] : &input->edge);
        if (e > 0 && !input->is_compact)
            strings_add(panel->rows, " ");
        add_edge(panel, series, analysis, &edges);
        /* The margin bears on the difference alone. */
        estimates_add_margin(panel, bars, analysis->settings.margin,
                             (Range){ panel->rows->len - 1.4, panel->rows->len - 0.6 });
        if (!figure->note && group_edges_lone(analysis, &edges) != NOT_FOUND)
            figure->note = count > 1 ? group_edges_general_caution(analysis)
                                     : group_edges_caution(analysis, &edges);
    }
    return figure;
}

static bool has_group_edges(const Settings *settings)
{
    return settings_compare_groups(&settings->analysis) &&
           !settings_direct_difference(&settings->analysis);
}

const FigureKind groups_kind = {
    .name = "groups",
    .means = "each group's edge and their difference, with intervals",
    .build = groups_figure,
    .about = ABOUT_ROWS,
    .has_row_for_group = true,
    .takes_pair = true,
    .applies = has_group_edges,
    .in_reports = true,
};
