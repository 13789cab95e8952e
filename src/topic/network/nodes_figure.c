/* The features' degree and strength, on an axis each. With no kept edges there is no degree.
 * Sorted by their rewiring, they show that alone. Under the bootstrap, intervals take the place of
 * the stems. */
#include "topic/figures.h"
#include "topic/network/degrees.h"
#include "words/rewiring_wording.h"
#include "words/stability_wording.h"
#include "words/wording.h"

enum { USUAL_ROWS = 30, MOST_ROWS = 500, SHORTEST_DEGREE_AXIS = 7 };

static size_t rows_of(const FigureInput *input, const Degrees *degrees)
{
    const ViewSettings *view = &input->listing->view;
    const size_t asked = view->show == SHOW_TOP ? MIN(view->show_count, MOST_ROWS) : USUAL_ROWS;
    return input->count ? input->count : MIN(asked, degrees->count);
}

/* Only the first panel names the rows. Its axis is the same whichever rows are in sight. */
static void add_measure(Figure *figure, const FigureInput *input, size_t rows, NodeOrder measure)
{
    const bool is_degree = measure == NODES_BY_DEGREE;
    const Degrees *degrees = (const Degrees *)input->inquiry;
    const Cohort *cohort = input->listing->analysis->cohort;
    const CentralityKind kind = (CentralityKind)measure;
    const bool has_intervals = input->listing->analysis->stability != NULL;
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup(sort_nodes_choice(measure).name);
    panel->rows = strings_new();
    if (!has_intervals || is_degree)
        range_include(&panel->x, 0);
    const Ink ink = has_intervals ? series_looks[!is_degree].ink : INK_FAINT;
    Layer *stems = panel_add_layer(panel, MARK_SEGMENT, ink, NULL);
    Layer *marks = panel_add_series(panel, !is_degree, NULL);
    for (size_t i = 0; i < degrees->count; i++) {
        const Node *node = &degrees->listed[i];
        const double value = centrality_of_kind(&node->centrality, kind);
        const Range line = has_intervals
                               ? (Range){ node->intervals.lower[kind], node->intervals.upper[kind] }
                               : (Range){ 0, value };
        range_include(&panel->x, line.least);
        range_include(&panel->x, line.most);
        range_include(&panel->x, value);
        if (i < input->first || i >= input->first + rows)
            continue;
        const double row = panel->rows->len;
        strings_add(panel->rows, "%s",
                    figure->count == 1 ? cohort_feature_name(cohort, node->feature) : "");
        if (line.least != line.most)
            panel_add_line(panel, stems, (Point){ line.least, row }, (Point){ line.most, row });
        panel_add_point(panel, marks, value, row);
    }
    if (!(panel->x.most > panel->x.least))
        range_include(&panel->x, 0);
    /* A degree's axis is long enough for ticks at whole numbers. */
    if (is_degree || panel->x.most == panel->x.least)
        range_include(&panel->x, is_degree ? SHORTEST_DEGREE_AXIS : 1);
}

static void add_rewiring(Figure *figure, const FigureInput *input, size_t rows)
{
    const Degrees *degrees = (const Degrees *)input->inquiry;
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup("rewiring");
    panel->rows = strings_new();
    range_include(&panel->x, 0);
    Layer *stems = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL);
    Layer *marks[] = { panel_add_series(panel, 0, "not kept"), panel_add_series(panel, 1, "kept") };
    for (size_t i = 0; i < degrees->count; i++)
        range_include(&panel->x, degrees->listed[i].rewired.size);
    for (size_t row = 0; row < rows && input->first + row < degrees->count; row++) {
        const Node *node = &degrees->listed[input->first + row];
        const Point end = { node->rewired.size, (double)row };
        strings_add(panel->rows, "%s",
                    cohort_feature_name(input->listing->analysis->cohort, node->feature));
        if (end.x > 0)
            panel_add_line(panel, stems, (Point){ 0, end.y }, end);
        panel_add_point(panel, marks[node->rewired.kept > 0], end.x, end.y);
    }
    if (panel->x.most == 0)
        range_include(&panel->x, 1);
}

/* A line joins a feature's least strength to its greatest. */
static void add_groups(Figure *figure, const FigureInput *input, size_t rows)
{
    const Degrees *degrees = (const Degrees *)input->inquiry;
    const Cohort *cohort = input->listing->analysis->cohort;
    const size_t parts = design_of(cohort).parts;
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup("strength in each group");
    panel->rows = strings_new();
    Layer *spans = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL);
    Layer *marks[MOST_GROUPS];
    for (size_t g = 0; g < parts; g++) {
        g_autofree char *name = wording_group(cohort, g);
        marks[g] = panel_add_series(panel, g, name);
        for (size_t i = 0; i < degrees->count; i++)
            range_include(&panel->x, degrees->listed[i].groups[g].strength);
    }
    for (size_t row = 0; row < rows && input->first + row < degrees->count; row++) {
        const Node *node = &degrees->listed[input->first + row];
        strings_add(panel->rows, "%s", cohort_feature_name(cohort, node->feature));
        Range span = { INFINITY, -INFINITY };
        for (size_t g = 0; g < parts; g++) {
            range_include(&span, node->groups[g].strength);
            panel_add_point(panel, marks[g], node->groups[g].strength, (double)row);
        }
        if (span.most > span.least)
            panel_add_line(panel, spans, (Point){ span.least, (double)row },
                           (Point){ span.most, (double)row });
    }
    if (!(panel->x.most > panel->x.least))
        panel->x = (Range){ 0, fmax(panel->x.most, 1) };
}

static Figure *groups_figure(const FigureInput *input, size_t rows)
{
    const Analysis *analysis = input->listing->analysis;
    Figure *figure = figure_new();
    figure->title = wording_title(analysis);
    figure->note =
        g_strdup_printf(GROUP_STRENGTH_MEANS " %s Features %s to %s of %s, by their mean strength.",
                        wording_group_strength_caution(analysis), text_count(input->first + 1).text,
                        text_count(input->first + rows).text,
                        text_count(((const Degrees *)input->inquiry)->count).text);
    add_groups(figure, input, rows);
    return figure;
}

/* A file has room to set the centralities side by side. */
static bool shows_all(const FigureInput *input)
{
    return input->columns == 0 && node_order_means(input->listing->view.sort_nodes) &&
           !((const Degrees *)input->inquiry)->why_no_paths;
}

static Figure *nodes_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    const Degrees *degrees = (const Degrees *)input->inquiry;
    const size_t rows = rows_of(input, degrees);
    if (nodes_are_sorted_by(input->listing, NODES_BY_GROUPS))
        return groups_figure(input, rows);
    Figure *figure = figure_new();
    figure->title = wording_title(analysis);
    g_autofree char *estimand = wording_estimand(analysis);
    const bool by_rewiring = rewired_sorts(input->listing);
    const NodeOrder order = input->listing->view.sort_nodes;
    const char *own_means = by_rewiring ? REWIRING_MEANS : node_order_means(order);
    g_autofree char *means = own_means ? g_strdup(own_means)
                                       : g_strdup_printf("A feature’s strength is %s.",
                                                         degrees_strength_means(analysis));
    g_autofree char *stability =
        by_rewiring ? NULL : wording_stability_of(analysis, node_order_kind(analysis, order));
    figure->note = g_strdup_printf(
        "%s %s Features %s to %s of %s, by %s.%s%s", estimand, means,
        text_count(input->first + 1).text, text_count(input->first + rows).text,
        text_count(degrees->count).text, view_setting_text(&input->listing->view, SET_SORT_NODES),
        stability ? " " : "", stability ? stability : "");
    if (by_rewiring) {
        add_rewiring(figure, input, rows);
        return figure;
    }
    if (shows_all(input)) {
        for (NodeOrder measure = NODES_BY_STRENGTH; measure <= NODES_BY_BETWEENNESS; measure++)
            add_measure(figure, input, rows, measure);
        return figure;
    }
    if (analysis->verdict->decision.decides && !own_means)
        add_measure(figure, input, rows, NODES_BY_DEGREE);
    add_measure(figure, input, rows, own_means ? order : NODES_BY_STRENGTH);
    return figure;
}

const FigureKind nodes_kind = {
    .name = "nodes",
    .means = "the features' degree and strength",
    .needs = STAGE_STABILITY,
    .build = nodes_figure,
    .about = ABOUT_ALL,
    .inquiry = &degrees_inquiry,
};
