#include "plot/topic_figure.h"

enum { MOST_ROWS = 30 };

Stretch topic_stretch(const Topic *topic, const Subject *subject)
{
    const size_t total = topic->count(subject->inquiry);
    const size_t first = subject->has_cursor ? MIN(subject->first, total) : 0;
    return (Stretch){ first, MIN(subject->has_cursor ? subject->count : MOST_ROWS, total - first) };
}

Figure *topic_figure_new(const Topic *topic, const Subject *subject, const char *what,
                         const RowStyle *styles, size_t count)
{
    Figure *figure = figure_new();
    figure->title = topic->title(subject->inquiry);
    figure->note = topic->caution(subject->inquiry);
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup_printf("%s, with any %.10g%% interval", what,
                                     100 * subject->listing->analysis->settings.level);
    panel->rows = strings_new();
    range_include(&panel->x, 0);
    for (size_t s = 0; s < count; s++) {
        panel_add_layer(panel, MARK_SEGMENT, styles[s].ink, NULL);
        panel_add_layer(panel, styles[s].mark, styles[s].ink, styles[s].label);
    }
    return figure;
}

void topic_figure_add(Figure *figure, char *label, const EdgeReport *report, size_t style)
{
    Panel *panel = &figure->panels[0];
    const double row = panel->rows->len;
    g_ptr_array_add(panel->rows, label);
    if (!report)
        return;
    panel_add_point(panel, panel->layers->pdata[2 * style + 1], report->edge.estimate, row);
    if (isfinite(report->uncertainty.upper - report->uncertainty.lower)) {
        panel_add_point(panel, panel->layers->pdata[2 * style], report->uncertainty.lower, row);
        panel_add_point(panel, panel->layers->pdata[2 * style], report->uncertainty.upper, row);
    }
}
