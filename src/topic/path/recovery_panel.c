#include "topic/path/recovery_panel.h"

#include "words/wording.h"

static Point point_of(const Recovery *recovery, const RecoveryPoint *point, bool of_true)
{
    return (Point){ recovery->by_lambda ? log10(point->at) : point->at,
                    (double)(of_true ? point->true_edges : point->false_edges) };
}

/* A count's curve, with a mark where the analysis stands. */
static void add_counts(Panel *panel, const Recovery *recovery, const RecoveryCurve *curve,
                       bool of_true, size_t style, const char *label)
{
    Layer *line = panel_add_layer(panel, MARK_CURVE, series_looks[style].ink, NULL);
    line->weight = style ? 0 : HEAVIEST;
    const RecoveryPoint *points = &g_array_index(curve->points, RecoveryPoint, 0);
    for (size_t i = 1; i < curve->points->len; i++)
        panel_add_line(panel, line, point_of(recovery, &points[i - 1], of_true),
                       point_of(recovery, &points[i], of_true));
    const Point present = point_of(recovery, &curve->present, of_true);
    g_autofree char *counted = g_strdup_printf("%s %.0f", label, present.y);
    panel_add_point(panel, panel_add_series(panel, style, counted), present.x, present.y);
}

void recovery_add_panel(Figure *figure, const Recovery *recovery)
{
    const RecoveryCurve *first = &recovery->curves[0];
    Panel *panel = figure_add_panel(figure);
    panel->log_x = recovery->by_lambda;
    panel->x_label = g_strdup(recovery->by_lambda ? "lambda" : "edges taken, strongest first");
    for (size_t g = 0; recovery->count > 1 && g < recovery->count; g++) {
        g_autofree char *group = wording_group(recovery->analysis->cohort, g);
        g_autofree char *label = g_strconcat(group, ":", NULL);
        add_counts(panel, recovery, &recovery->curves[g], false, g, label);
    }
    if (recovery->count > 1) {
        panel->title = g_strdup("false edges");
        return;
    }
    panel->title = g_strdup_printf("edges found; %s are true", text_count(first->known).text);
    panel->guide = point_of(recovery, &first->present, true).x;
    add_counts(panel, recovery, first, true, 0, "true");
    add_counts(panel, recovery, first, false, 1, "false");
}
