/* One edge's pseudo-values, sample by sample and group after group, with each group's mean. */
#include "topic/lioness/pseudo.h"
#include "topic/pair/scatter.h"
#include "words/wording.h"

static void add_mean(Panel *panel, const Layer *cloud, double mean)
{
    const size_t count = cloud->points->len;
    const Point *points = &g_array_index(cloud->points, Point, 0);
    panel_add_line(panel, panel_add_layer(panel, MARK_TREND, cloud->ink, NULL),
                   (Point){ points[0].x, mean }, (Point){ points[count - 1].x, mean });
}

static void add_group(Panel *panel, const FigureInput *input, const PseudoValues *pseudo,
                      size_t group)
{
    const Analysis *analysis = input->listing->analysis;
    size_t before = 0;
    for (size_t g = 0; g < group; g++)
        before += analysis->fit->groups[g].members->len;
    const double whole = lioness_whole(pseudo->lioness, 0, 1);
    Layer *cloud = scatter_add_group(panel, analysis->cohort, group);
    for (size_t i = 0; i < pseudo->lioness->samples; i++)
        if (pseudo->members[i].group == group)
            panel_add_point(panel, cloud, (double)(before + pseudo->members[i].place + 1),
                            lioness_value(pseudo->lioness, i, 0, 1, whole));
    if (cloud->points->len > 0)
        add_mean(panel, cloud, pseudo_of_group(pseudo, group).mean);
}

static Figure *lioness_figure(const FigureInput *input, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    const ViewSettings *view = &input->listing->view;
    g_autoptr(PseudoValues) pseudo = pseudo_values_of_edge(analysis, view, &input->edge, err);
    if (!pseudo)
        return NULL;
    g_autofree char *name = wording_edge(analysis->cohort, &input->edge);
    const double whole = lioness_whole(pseudo->lioness, 0, 1);
    if (isnan(whole)) {
        fail(err, "%s has no pseudo-values: one of its features does not vary", name);
        return NULL;
    }
    const bool grouped = design_compares(design_of(analysis->cohort));
    Figure *figure = figure_new();
    figure->title = lioness_estimand(analysis, view);
    figure->note = lioness_caution(analysis, view);
    Panel *panel = figure_add_panel(figure);
    const double gap = pseudo_gap(pseudo, analysis->cohort);
    panel->title = g_strdup_printf(
        "%s: %s over all samples%s%s", name, text_estimate(whole, NAN, true).text,
        grouped ? "; gap in means " : "", grouped ? text_estimate(gap, NAN, true).text : "");
    panel->x_label = g_strdup(grouped ? "samples by group; lines are means"
                                      : "samples in the file’s order; the line is their mean");
    panel->y_label = g_strdup("pseudo-value");
    for (size_t g = 0; g < MIN(analysis->cohort->group_count, MOST_GROUPS); g++)
        add_group(panel, input, pseudo, g);
    return figure;
}

const FigureKind lioness_kind = {
    .name = "lioness",
    .means = "one edge's pseudo-value in each sample, by group",
    .build = lioness_figure,
    .about = ABOUT_EDGE,
    .of_edge = true,
};
