#include "draw/figure.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <math.h>

const Look series_looks[MOST_SERIES] = { { MARK_CIRCLE, INK_BLUE },
                                         { MARK_TRIANGLE, INK_ORANGE },
                                         { MARK_SQUARE, INK_GREEN },
                                         { MARK_DIAMOND, INK_PURPLE },
                                         { MARK_CROSS, INK_YELLOW } };

const char *mark_glyph(Mark mark)
{
    static const char *const glyphs[] = {
        [MARK_CIRCLE] = "●", [MARK_TRIANGLE] = "▲", [MARK_CROSS] = "×",   [MARK_SEGMENT] = "─",
        [MARK_CURVE] = "─",  [MARK_TREND] = "━",    [MARK_DIAMOND] = "◆", [MARK_SQUARE] = "■",
        [MARK_HOLLOW] = "○", [MARK_RING] = "◎",     [MARK_NODE] = "●"
    };
    return glyphs[mark];
}

static void layer_free(gpointer item)
{
    Layer *layer = item;
    g_array_unref(layer->points);
    g_free(layer->label);
    g_free(layer);
}

static void heat_free(Heatmap *heat)
{
    g_free(heat->values);
    g_clear_pointer(&heat->rows, g_ptr_array_unref);
    g_clear_pointer(&heat->columns, g_ptr_array_unref);
    g_clear_pointer(&heat->some_rows, g_ptr_array_unref);
    g_free(heat->below);
    g_free(heat->above);
    g_free(heat);
}

Figure *figure_new(void)
{
    return NEW(Figure, 1);
}

void figure_free(Figure *figure)
{
    for (Panel *panel = figure->panels; panel < figure->panels + figure->count; panel++) {
        g_free(panel->title);
        g_free(panel->x_label);
        g_free(panel->y_label);
        g_free(panel->left_out);
        g_clear_pointer(&panel->rows, g_ptr_array_unref);
        g_clear_pointer(&panel->columns, g_ptr_array_unref);
        g_clear_pointer(&panel->heat, heat_free);
        g_clear_pointer(&panel->finer, heat_free);
        g_ptr_array_unref(panel->layers);
        for (size_t i = 0; i < panel->labels->len; i++)
            g_free(g_array_index(panel->labels, Label, i).text);
        g_array_unref(panel->labels);
    }
    g_free(figure->title);
    g_free(figure->note);
    g_free(figure);
}

Panel *figure_add_panel(Figure *figure)
{
    Panel *panel = &figure->panels[figure->count++];
    panel->x = panel->y = (Range){ NAN, NAN };
    panel->guide = panel->level = NAN;
    panel->labels = g_array_new(FALSE, FALSE, sizeof(Label));
    panel->layers = g_ptr_array_new_with_free_func(layer_free);
    return panel;
}

Layer *panel_add_layer(Panel *panel, Mark mark, Ink ink, const char *label)
{
    Layer *layer = NEW(Layer, 1);
    *layer = (Layer){ .mark = mark,
                      .ink = ink,
                      .label = g_strdup(label),
                      .points = g_array_new(FALSE, FALSE, sizeof(Point)) };
    g_ptr_array_add(panel->layers, layer);
    return layer;
}

Layer *panel_add_series(Panel *panel, size_t series, const char *label)
{
    return panel_add_layer(panel, series_looks[series].mark, series_looks[series].ink, label);
}

Heatmap *heatmap_new(size_t down, size_t across)
{
    Heatmap *heat = NEW(Heatmap, 1);
    *heat = (Heatmap){ down, across, NEW(double, down *across), .limit = 1 };
    vector_fill(heat->values, down * across, NAN);
    return heat;
}

void panel_transpose(Panel *panel)
{
    Heatmap *heat = panel->heat;
    const Heatmap was = *heat;
    *heat = (Heatmap){ was.across,
                       was.down,
                       NEW(double, was.down *was.across),
                       was.limit,
                       was.has_negatives,
                       was.columns,
                       was.rows,
                       NULL,
                       was.above,
                       was.below };
    for (size_t at = 0; at < was.down * was.across; at++)
        heat->values[at % was.across * was.down + at / was.across] = was.values[at];
    g_free(was.values);
    for (size_t l = 0; l < panel->layers->len; l++) {
        const GArray *points = ((const Layer *)panel->layers->pdata[l])->points;
        for (size_t i = 0; i < points->len; i++) {
            Point *point = &g_array_index(points, Point, i);
            *point = (Point){ point->y, point->x };
        }
    }
}

void panel_add_point(Panel *panel, Layer *layer, double x, double y)
{
    if (!isfinite(x) || !isfinite(y))
        return;
    const Point point = { x, y };
    g_array_append_val(layer->points, point);
    range_include(&panel->x, x);
    range_include(&panel->y, y);
}

void panel_add_line(Panel *panel, Layer *layer, Point from, Point to)
{
    if (!isfinite(from.x + from.y + to.x + to.y))
        return;
    panel_add_point(panel, layer, from.x, from.y);
    panel_add_point(panel, layer, to.x, to.y);
}

void panel_add_curve(Panel *panel, Layer *layer, const double *x, const double *y, size_t count)
{
    for (size_t k = 1; k < count; k++)
        panel_add_line(panel, layer, (Point){ x[k - 1], y[k - 1] }, (Point){ x[k], y[k] });
}

void panels_share_axes(Panel *a, Panel *b)
{
    a->x = b->x = range_union(a->x, b->x);
    a->y = b->y = range_union(a->y, b->y);
}

void panel_add_label(Panel *panel, Point at, const char *text, Ink ink, int anchor)
{
    if (isfinite(at.x) && isfinite(at.y))
        g_array_append_vals(panel->labels, &(Label){ at, g_strdup(text), ink, anchor }, 1);
}

size_t figure_across(const Figure *figure)
{
    return MAX(figure->across ? MIN(figure->across, figure->count) : figure->count, 1);
}

size_t figure_down(const Figure *figure)
{
    return MAX((figure->count + figure_across(figure) - 1) / figure_across(figure), 1);
}

void range_include(Range *range, double value)
{
    if (!(value >= range->least && value <= range->most))
        *range = range_union(*range, (Range){ value, value });
}

Range range_union(Range a, Range b)
{
    return (Range){ fmin(a.least, b.least), fmax(a.most, b.most) };
}

Range range_widened(Range range, double share)
{
    const double margin = share * (range.most - range.least);
    return (Range){ range.least - margin, range.most + margin };
}
