#include "topic/figures.h"
#include "words/resampled_wording.h"
#include "words/wording.h"

enum { SHORTEST_COUNT_AXIS = 7 }; /* so that its ticks are whole numbers */

static Layer *add_real_line(Panel *panel)
{
    Layer *layer = panel_add_layer(panel, MARK_CURVE, INK_ORANGE, "your data");
    layer->weight = 2;
    return layer;
}

static double mean_share(const GArray *runs, RunKind kind, size_t bin)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < runs->len; i++) {
        const RunSummary *run = &g_array_index(runs, RunSummary, i);
        const bool counts = run->kind == kind && !isnan(run->shares[bin]);
        sum += counts ? run->shares[bin] : 0;
        count += counts;
    }
    return sum / count;
}

/* The real p-values are the outline of a histogram. */
static void add_p_values(Figure *figure, const GArray *runs)
{
    Panel *panel = figure_add_panel(figure);
    panel->title = g_strdup("share of the edges");
    panel->x_label = g_strdup("p-value");
    range_include(&panel->y, 0);
    Layer *real = add_real_line(panel);
    Layer *shuffled = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, "shuffled");
    Point pen = { 0, 0 };
    for (size_t bin = 0; bin < P_BINS; bin++) {
        const Point left = { pen.x, mean_share(runs, RUN_REAL, bin) };
        const Point right = { ((double)bin + 1) / P_BINS, left.y };
        panel_add_line(panel, real, pen, left);
        panel_add_line(panel, real, left, right);
        panel_add_point(panel, shuffled, (left.x + right.x) / 2,
                        mean_share(runs, RUN_SHUFFLED, bin));
        pen = right;
    }
}

static void add_counts(Figure *figure, const GArray *runs)
{
    Panel *panel = figure_add_panel(figure);
    panel->title = g_strdup("kept edges");
    panel->x_label = g_strdup("run");
    range_include(&panel->y, 0);
    range_include(&panel->y, SHORTEST_COUNT_AXIS);
    Layer *layers[] = { [RUN_SHUFFLED] = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE,
                                                         figure->count > 1 ? NULL : "shuffled"),
                        [RUN_RESEEDED] =
                            panel_add_layer(panel, MARK_CROSS, INK_ORANGE, "other folds"),
                        [RUN_REAL] = add_real_line(panel) };
    for (size_t i = 1; i < runs->len; i++) {
        const RunSummary *run = &g_array_index(runs, RunSummary, i);
        panel_add_point(panel, layers[run->kind], (double)run->number, run->kept);
    }
    const Range along = panel->x;
    panel_add_point(panel, layers[RUN_REAL], along.least, g_array_index(runs, RunSummary, 0).kept);
    panel_add_point(panel, layers[RUN_REAL], along.most, g_array_index(runs, RunSummary, 0).kept);
}

static Figure *shuffle_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    const GArray *runs = analysis->shuffle_check->runs;
    g_autofree char *axis = wording_axis(analysis);
    Figure *figure = figure_new();
    figure->title = g_strconcat(axis, "; shuffled so that ", wording_null(analysis), NULL);
    if (test_has_p(analysis->network->test))
        add_p_values(figure, runs);
    if (analysis->verdict->decision.decides)
        add_counts(figure, runs);
    return figure;
}

const FigureKind shuffle_kind = {
    .name = "shuffle",
    .means = "the real p-values and kept edges beside shuffled data's",
    .needs = STAGE_SHUFFLE,
    .build = shuffle_figure,
};
