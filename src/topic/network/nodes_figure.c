#include "topic/network/nodes_figure.h"

#include "topic/figures.h"
#include "topic/network/degrees.h"
#include "words/wording.h"

enum { USUAL_ROWS = 30, MOST_ROWS = 500 };

static size_t rows_of(const FigureInput *input, const Degrees *degrees)
{
    const ViewSettings *view = &input->listing->view;
    const size_t asked = view->show == SHOW_TOP ? MIN(view->show_count, MOST_ROWS) : USUAL_ROWS;
    return input->count ? input->count : MIN(asked, degrees->count);
}

/* Sums of covariances have units, so they do not share an axis with the degree. */
NodesPlotted nodes_plotted(const Analysis *analysis, NodeOrder order)
{
    const bool decides = analysis->verdict->decision.decides;
    const bool fits_both = analysis->settings.measure->within_one;
    return (NodesPlotted){ .degree = decides && (fits_both || order != NODES_BY_STRENGTH),
                           .strength = !decides || fits_both || order == NODES_BY_STRENGTH };
}

static Figure *nodes_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    const Degrees *degrees = (const Degrees *)input->inquiry;
    const size_t rows = rows_of(input, degrees);
    Figure *figure = figure_new();
    figure->title = wording_title(analysis);
    g_autofree char *estimand = wording_estimand(analysis);
    const NodesPlotted plotted = nodes_plotted(analysis, input->listing->view.sort_nodes);
    g_autofree char *strength =
        g_strdup_printf(" A feature’s strength is %s.", degrees_strength_means(analysis));
    figure->note = g_strdup_printf(
        "%s%s Features %s to %s of %s, by %s.", estimand, plotted.strength ? strength : "",
        text_count(input->first + 1).text, text_count(input->first + rows).text,
        text_count(degrees->count).text, view_setting_text(&input->listing->view, SET_SORT_NODES));
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup(
        !plotted.degree ? "strength" : (plotted.strength ? "degree and strength" : "degree"));
    panel->rows = strings_new();
    range_include(&panel->x, 0);
    Layer *stems = panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL);
    Layer *counts = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, "degree");
    Layer *sums = panel_add_layer(panel, MARK_TRIANGLE, INK_ORANGE, "strength");
    for (size_t i = 0; i < degrees->count; i++) {
        const Node *node = &degrees->listed[i];
        const Point values = { plotted.degree ? node->degree : NAN,
                               plotted.strength ? node->strength : NAN };
        const double end = fmax(values.x, values.y);
        range_include(&panel->x, end);
        if (i < input->first || i >= input->first + rows)
            continue;
        const double row = panel->rows->len;
        strings_add(panel->rows, "%s", cohort_feature_name(analysis->cohort, node->feature));
        if (end > 0)
            panel_add_line(panel, stems, (Point){ 0, row }, (Point){ end, row });
        panel_add_point(panel, counts, values.x, row);
        panel_add_point(panel, sums, values.x == 0 ? NAN : values.y, row);
    }
    if (panel->x.most == 0)
        panel->x.most = 1;
    return figure;
}

const FigureKind nodes_kind = {
    .name = "nodes",
    .means = "the features' degree and strength",
    .build = nodes_figure,
    .about = ABOUT_ALL,
    .inquiry = &degrees_inquiry,
};
