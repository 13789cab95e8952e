#include "topic/pair/alternatives_figure.h"

#include "topic/estimates.h"

enum { MOST_ROWS = 30 };

RowRange alternatives_rows_shown(const AlternativesKind *alternatives, const FigureInput *input)
{
    const size_t total = alternatives->count(input->inquiry);
    const size_t first = input->has_cursor ? MIN(input->first, total) : 0;
    return (RowRange){ first, MIN(input->has_cursor ? input->count : MOST_ROWS, total - first) };
}

Figure *alternatives_figure_new(const AlternativesKind *alternatives, const FigureInput *input,
                                const char *what, const RowStyle *styles, size_t count)
{
    Figure *figure = figure_new();
    figure->title = alternatives->title(input->inquiry);
    figure->note = alternatives->caution(input->inquiry);
    Panel *panel =
        estimates_panel(figure, g_strdup_printf("%s, with any %.10g%% interval", what,
                                                100 * input->listing->analysis->settings.level));
    for (size_t s = 0; s < count; s++)
        estimates_new(panel, styles[s].look, styles[s].label);
    return figure;
}

void alternatives_figure_add(Figure *figure, char *label, const EdgeReport *report, size_t style)
{
    Panel *panel = &figure->panels[0];
    Layer **layers = (Layer **)panel->layers->pdata + 2 * style;
    if (report)
        estimates_add(panel, (Estimates){ layers[0], layers[1] }, report, panel->rows->len);
    g_ptr_array_add(panel->rows, label);
}
