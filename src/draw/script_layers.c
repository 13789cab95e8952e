#include "draw/script_layers.h"

#include "draw/axis.h"
#include "draw/labels.h"
#include "draw/script_heatmap.h"
#include "draw/script_text.h"
#include "draw/style.h"
#include "draw/thin.h"

#include <math.h>

enum { FEW_POINTS = 30 };

/* In a file, about this many marks of size 1 fit across a panel. */
static const double marks_across = 35;

static const int point_types[] = {
    [MARK_CIRCLE] = 7, [MARK_TRIANGLE] = 9, [MARK_CROSS] = 2, [MARK_DIAMOND] = 13,
    [MARK_SQUARE] = 5, [MARK_HOLLOW] = 6,   [MARK_RING] = 6
};

static void write_point(GString *script, Point point)
{
    g_string_append_printf(script, "%.15g %.15g\n", point.x, point.y);
}

/* Segments that meet are written as one line, so that its corners are clean and its dashes run
 * on. */
static void write_lines(GString *script, const Layer *layer)
{
    const Point *points = &g_array_index(layer->points, Point, 0);
    for (size_t i = 0; i + 1 < layer->points->len; i += 2) {
        if (i == 0 || points[i].x != points[i - 1].x || points[i].y != points[i - 1].y) {
            g_string_append(script, i ? "\n" : "");
            write_point(script, points[i]);
        }
        write_point(script, points[i + 1]);
    }
}

/* Whether a pane draws its clouds as braille dots. Labelled clouds get a mark of their own shape
 * instead if there is room, or if there is no colour to tell them apart. */
static bool draws_cloud_as_dots(const Panel *panel, const Pane *pane)
{
    size_t points = 0;
    bool labelled = false;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        points += layer->points->len;
        labelled |= layer->label != NULL;
    }
    if (!labelled)
        return points > FEW_POINTS;
    return 4 * points > (size_t)pane->columns * (size_t)pane->rows && !pane->monochrome;
}

static double line_width(const Layer *layer)
{
    if (layer->mark == MARK_CURVE)
        return curve_widths[layer->weight];
    return layer->mark == MARK_TREND ? TREND_WIDTH : LINE_WIDTH;
}

static double point_size(const Layer *layer)
{
    if (layer->size > 0)
        return layer->size;
    if (layer->mark == MARK_RING)
        return 2.2;
    return layer->is_cloud ? 0.7 : 1.1;
}

static void write_points(GString *script, const Panel *panel, const Layer *layer, const Pane *cells)
{
    const size_t squares = (size_t)(marks_across / point_size(layer));
    const ThinningGrid grid =
        cells ? (ThinningGrid){ 2 * (size_t)cells->columns + 2, 4 * (size_t)cells->rows + 2, false }
              : (ThinningGrid){ squares, squares, true };
    g_autoptr(GArray) points = thin_points(panel, layer, grid);
    for (size_t i = 0; i < points->len; i++)
        write_point(script, g_array_index(points, Point, i));
}

/* gnuplot's sixel terminal draws dotted lines but not dashed ones, draws round marks small, and
 * does not scale marks; so sizes are multiplied by the variable `marks`, which sixel.c sets. */
static void append_pixel_style(GString *plot, const Layer *layer)
{
    const bool is_angular = layer->mark == MARK_TRIANGLE || layer->mark == MARK_SQUARE;
    if (layer->mark >= MARK_SEGMENT)
        g_string_append_printf(plot, " with lines%s lw %.1f", layer->dashed ? " lt 0" : "",
                               line_width(layer) * (layer->dashed ? 0.7 : 1));
    else
        g_string_append_printf(plot, " with points pt %d ps marks*%.2f", point_types[layer->mark],
                               point_size(layer) * (is_angular ? 1 : 1.25));
}

/* The point type that draw_point, in svg.c, turns into this layer's character. */
static int cell_point_type(const Layer *layer, bool dots)
{
    if (layer->mark == MARK_RING || layer->mark == MARK_HOLLOW)
        return layer->mark == MARK_RING ? 14 : 10;
    if (!layer->is_cloud)
        return point_types[layer->mark];
    return dots ? 0 : point_types[layer->mark] - (layer->mark != MARK_CROSS);
}

static void append_style(GString *plot, const Panel *panel, const Layer *layer, const Pane *pane)
{
    const bool is_pointed = layer->mark == MARK_TRIANGLE || layer->mark == MARK_DIAMOND;
    const bool in_cells = pane && !pane->pixels;
    if (pane && pane->pixels)
        append_pixel_style(plot, layer);
    else if (layer->mark >= MARK_SEGMENT)
        g_string_append_printf(
            plot, " with lines lw %.1f%s", line_width(layer),
            layer->dashed ? (line_width(layer) >= TREND_WIDTH ? " dt (12,8)" : " dt 2") : "");
    else if (in_cells)
        g_string_append_printf(plot, " with points pt %d",
                               cell_point_type(layer, draws_cloud_as_dots(panel, pane)));
    else
        g_string_append_printf(plot, " with points pt %d ps %.2f", point_types[layer->mark],
                               point_size(layer) * (is_pointed ? 1.3 : 1));
    const char *transparency = thin_applies(panel) ? "A8" : "60";
    g_string_append_printf(plot, " lc rgb '#%s%s'",
                           layer->is_cloud && !in_cells ? transparency : "",
                           ink_colours[layer->ink]);
}

static bool is_trend(const Panel *panel, size_t index)
{
    const Layer *layer = index < panel->layers->len ? panel->layers->pdata[index] : NULL;
    return layer && layer->mark == MARK_TREND && layer->points->len > 0;
}

/* A white outline sets a trend line off from a cloud of the same colour. For consecutive trends all
 * the outlines are drawn first, so that none covers a line. */
static void append_outlines(GString *plot, const Panel *panel, size_t first)
{
    for (size_t l = first; first > 0 && !is_trend(panel, first - 1) && is_trend(panel, l); l++)
        g_string_append_printf(plot, ", $layer%zu with lines lw %.1f lc rgb 'white' notitle", l,
                               2 * TREND_WIDTH);
}

static Range drawn_y(const Panel *panel)
{
    return panel->rows ? (Range){ panel->rows->len - 0.5, -0.5 } : axis_padded(panel->y);
}

static void write_labels(GString *script, const Panel *panel)
{
    static const char *const anchors[] = { "left", "center", "right" };
    const Point usual = { 55, panel->rows ? 1.2 * panel->rows->len : 20 };
    const Point room = panel->room.x > 0 ? panel->room : usual;
    const PlotArea area = { { 0, room.x }, { 0, room.y }, axis_padded(panel->x), drawn_y(panel) };
    g_autoptr(GArray) all = labels_place(panel, &area, false);
    if (all->len > 0)
        g_string_append(script, "set style textbox opaque noborder margins 0.3,0.3\n");
    for (size_t i = 0; i < all->len; i++) {
        const PlacedLabel *placed = &g_array_index(all, PlacedLabel, i);
        const Label *label = placed->label;
        /* An opaque box keeps the text legible over a graph's edges or a forest plot's guide
         * line. */
        const bool is_boxed = panel->no_axes ? placed->is_crossed : panel->rows != NULL;
        g_autofree char *options = g_strdup_printf(
            "at %.15g,%.15g %s offset %g,%g front tc rgb '#%s'%s", label->at.x, label->at.y,
            anchors[placed->anchor + 1], placed->shift.x, 0.8 * placed->shift.y,
            ink_colours[label->ink], is_boxed ? " boxed" : "");
        script_set_text(script, "label", label->text, LONGEST_LABEL, options);
    }
}

static bool is_within(double value, Range range)
{
    return value >= fmin(range.least, range.most) && value <= fmax(range.least, range.most);
}

/* A guide line outside the range is left out: gnuplot would draw it over whatever lies there. */
static void write_guides(GString *script, const Panel *panel, const Pane *pane)
{
    const char *dashes = pane && pane->pixels ? "lt 0" : "dt 2";
    if (is_within(panel->guide, axis_padded(panel->x)))
        g_string_append_printf(
            script, "set arrow from %.15g, graph 0 to %.15g, graph 1 nohead back %s lc rgb '#%s'\n",
            panel->guide, panel->guide, dashes, ink_colours[panel->rows ? INK_FAINT : INK_PLAIN]);
    if (is_within(panel->level, drawn_y(panel)))
        g_string_append_printf(script,
                               "set arrow from graph 0, first %.15g to graph 1, first %.15g nohead "
                               "back %s lc rgb '#%s'\n",
                               panel->level, panel->level, dashes, ink_colours[INK_FAINT]);
}

void script_write_layers(GString *script, const Panel *panel, const Pane *pane)
{
    g_autoptr(GString) plot = g_string_new("plot NaN notitle");
    if (panel->heat)
        g_string_append(plot, script_write_heatmap(script, panel->heat));
    const Pane *cells = pane && !pane->pixels ? pane : NULL;

    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        if (layer->points->len == 0)
            continue;
        g_string_append_printf(script, "$layer%zu << END\n", l);
        if (layer->mark >= MARK_SEGMENT)
            write_lines(script, layer);
        else
            write_points(script, panel, layer, cells);
        g_autofree char *title = script_quote(layer->label ? layer->label : "", false);
        g_string_append_printf(script, "END\nname%zu = %s\n", l, title);
        if (!pane)
            append_outlines(plot, panel, l);
        g_string_append_printf(plot, ", $layer%zu", l);
        append_style(plot, panel, layer, pane);
        g_string_append_printf(plot, " title name%zu", l);
    }
    write_guides(script, panel, pane);
    if (panel->no_axes)
        g_string_append(script, "set border 0\nunset xtics\nunset ytics\n");
    if (!pane)
        write_labels(script, panel);
    g_string_append_printf(
        script, "%s\nunset arrow\nunset label\nset tics out nomirror scale default\n", plot->str);
}
