/* The features' degree and strength, on an axis each. With no kept edges there is no degree.
 * Sorted by their rewiring, they show that alone. */
#include "topic/figures.h"
#include "topic/network/degrees.h"
#include "words/rewiring_wording.h"
#include "words/wording.h"

enum { USUAL_ROWS = 30, MOST_ROWS = 500, SHORTEST_DEGREE_AXIS = 7 };

static size_t rows_of(const FigureInput *input, const Degrees *degrees)
{
    const ViewSettings *view = &input->listing->view;
    const size_t asked = view->show == SHOW_TOP ? MIN(view->show_count, MOST_ROWS) : USUAL_ROWS;
    return input->count ? input->count : MIN(asked, degrees->count);
}

/* Only the first panel names the rows. Its axis is the same whichever rows are in sight. */
static void add_measure(Figure *figure, const FigureInput *input, size_t rows, bool is_degree)
{
    const Degrees *degrees = (const Degrees *)input->inquiry;
    const Cohort *cohort = input->listing->analysis->cohort;
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup(is_degree ? "degree" : "strength");
    panel->rows = strings_new();
    range_include(&panel->x, 0);
    Layer *stems = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL);
    Layer *marks = panel_add_series(panel, !is_degree, NULL);
    for (size_t i = 0; i < degrees->count; i++) {
        const Node *node = &degrees->listed[i];
        const double value = is_degree ? node->degree : node->strength;
        range_include(&panel->x, value);
        if (i < input->first || i >= input->first + rows)
            continue;
        const double row = panel->rows->len;
        strings_add(panel->rows, "%s",
                    figure->count == 1 ? cohort_feature_name(cohort, node->feature) : "");
        if (value > 0)
            panel_add_line(panel, stems, (Point){ 0, row }, (Point){ value, row });
        panel_add_point(panel, marks, value, row);
    }
    /* A degree's axis is long enough for ticks at whole numbers. */
    if (is_degree || panel->x.most == 0)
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

static Figure *nodes_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    const Degrees *degrees = (const Degrees *)input->inquiry;
    const size_t rows = rows_of(input, degrees);
    Figure *figure = figure_new();
    figure->title = wording_title(analysis);
    g_autofree char *estimand = wording_estimand(analysis);
    const bool by_rewiring = rewired_sorts(input->listing);
    g_autofree char *means = by_rewiring ? g_strdup(REWIRING_MEANS)
                                         : g_strdup_printf("A feature’s strength is %s.",
                                                           degrees_strength_means(analysis));
    figure->note = g_strdup_printf(
        "%s %s Features %s to %s of %s, by %s.", estimand, means, text_count(input->first + 1).text,
        text_count(input->first + rows).text, text_count(degrees->count).text,
        view_setting_text(&input->listing->view, SET_SORT_NODES));
    if (by_rewiring) {
        add_rewiring(figure, input, rows);
        return figure;
    }
    if (analysis->verdict->decision.decides)
        add_measure(figure, input, rows, true);
    add_measure(figure, input, rows, false);
    return figure;
}

const FigureKind nodes_kind = {
    .name = "nodes",
    .means = "the features' degree and strength",
    .build = nodes_figure,
    .about = ABOUT_ALL,
    .inquiry = &degrees_inquiry,
};
