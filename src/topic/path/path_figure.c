#include "analysis/tuning_path.h"
#include "topic/figures.h"
#include "topic/path/recovery_panel.h"
#include "words/wording.h"

enum { CURVES_DRAWN = 15 };

static Point point_of(const Panel *panel, const PathChart *chart, size_t step, double y)
{
    return (Point){ panel->log_x ? log10(chart->x[step]) : chart->x[step], y };
}

static void add_curve(Panel *panel, Layer *layer, const PathChart *chart, size_t curve)
{
    const double *y = matrix_row(chart->curves, curve);
    for (size_t i = 1; i < chart->curves->size2; i++)
        panel_add_line(panel, layer, point_of(panel, chart, i - 1, y[i - 1]),
                       point_of(panel, chart, i, y[i]));
}

static Panel *add_frame(Figure *figure, const TuningPath *tuning_path, const PathChart *chart,
                        double present)
{
    Panel *panel = figure_add_panel(figure);
    panel->title = isnan(chart->goal) ? g_strdup(chart->title)
                                      : g_strdup_printf("%s (line: %g)", chart->title, chart->goal);
    panel->x_label = isnan(present)
                         ? g_strdup(tuning_path->x_name)
                         : g_strdup_printf("%s (dashed: %.3g)", tuning_path->x_name, present);
    panel->log_x = tuning_path->log_x;
    panel->guide = tuning_path->log_x ? log10(present) : present;
    range_include(&panel->x, panel->guide);
    panel_add_line(panel, panel_add_layer(panel, MARK_CURVE, INK_FAINT, NULL),
                   point_of(panel, chart, 0, chart->goal),
                   point_of(panel, chart, chart->curves->size2 - 1, chart->goal));
    return panel;
}

/* Two groups' criteria share a panel, each with a mark at its own lambda. */
static void add_criteria(Figure *figure, const Analysis *analysis)
{
    const TuningPath *tuning_path = analysis->tuning_path;
    Panel *panel = NULL;
    for (const PathChart *chart = tuning_path->charts;
         chart < tuning_path->charts + tuning_path->count; chart++) {
        if (chart->pairs)
            continue;
        panel = panel ? panel : add_frame(figure, tuning_path, chart, NAN);
        const Ink ink = series_looks[chart->group].ink;
        add_curve(panel, panel_add_layer(panel, MARK_CURVE, ink, NULL), chart, 0);
        g_autofree char *group = wording_group(analysis->cohort, chart->group);
        Layer *chosen = panel_add_series(panel, chart->group, group);
        for (size_t i = 0; i < chart->curves->size2; i++)
            if (chart->x[i] == tuning_path->present(analysis, chart))
                panel_add_point(panel, chosen, log10(chart->x[i]), matrix_row(chart->curves, 0)[i]);
    }
}

static void add_chart(Figure *figure, const FigureInput *input, const PathChart *chart)
{
    const Analysis *analysis = input->listing->analysis;
    Panel *panel = add_frame(figure, analysis->tuning_path, chart,
                             analysis->tuning_path->present(analysis, chart));
    g_autofree char *name = wording_edge(analysis->cohort, &input->edge);
    Layer *others = panel_add_layer(panel, MARK_CURVE, INK_BLUE, NULL);
    Layer *selected = panel_add_layer(panel, MARK_TREND, INK_ORANGE, name);
    for (size_t c = 0; c < chart->curves->size1; c++) {
        const bool is_selected =
            chart->pairs && edge_pair(&chart->pairs[c]) == edge_pair(&input->edge);
        if (is_selected || c < CURVES_DRAWN)
            add_curve(panel, is_selected ? selected : others, chart, c);
    }
}

static Figure *path_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    g_autofree char *axis = wording_axis(analysis);
    g_autofree char *penalty = wording_penalty(analysis);
    g_autofree char *kept = wording_kept(analysis);
    Figure *figure = figure_new();
    figure->title = g_strconcat(axis, "; ", kept, penalty ? "; " : NULL, penalty, NULL);
    const TuningPath *tuning_path = analysis->tuning_path;
    /* The true and false edges take the place of a criterion that chose nothing. */
    const bool drops_criterion =
        tuning_path->recovery && analysis->settings.tuning.rule == LAMBDA_GIVEN;
    const bool by_group = tuning_path->charts[tuning_path->count - 1].group > 0;
    for (const PathChart *chart = tuning_path->charts;
         chart < tuning_path->charts + tuning_path->count; chart++)
        if (chart->pairs || (!drops_criterion && !by_group))
            add_chart(figure, input, chart);
    for (size_t g = 1; g <= tuning_path->charts[tuning_path->count - 1].group; g++)
        panels_share_axes(&figure->panels[0], &figure->panels[g]);
    if (by_group && !drops_criterion)
        add_criteria(figure, analysis);
    if (tuning_path->recovery) {
        const Recovery recovery = tuning_path_recovery(analysis);
        recovery_add_panel(figure, &recovery);
    }
    return figure;
}

const FigureKind path_kind = {
    .name = "path",
    .means = "the network along lambda, the soft power or the cut-off",
    .needs = STAGE_PATH,
    .build = path_figure,
};
