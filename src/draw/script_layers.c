#include "draw/script_layers.h"

#include "draw/axis.h"
#include "draw/density.h"
#include "draw/labels.h"
#include "draw/script_heatmap.h"
#include "draw/script_text.h"
#include "draw/style.h"

#include <math.h>
#include <stdlib.h>

enum { FEW_POINTS = 30, CROWD = 1000, MARKS_ACROSS_A_FILE = 35 };

/* One panel's plot command in the making. The data go into the script before it. */
typedef struct {
    GString *script, *plot;
    const Panel *panel;
    const Pane *pane;
    const PlotArea *area;
    bool in_cells;
    Density density;
} Plotter;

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

/* Whether a pane draws its clouds as braille dots. Several labelled clouds each get a mark of
 * their own shape instead if there is room, or if there is no colour to tell them apart. */
static bool draws_clouds_as_dots(const Plotter *plotter)
{
    const Pane *pane = plotter->pane;
    size_t points = 0;
    size_t labelled = 0;
    for (size_t l = 0; l < plotter->panel->layers->len; l++) {
        const Layer *layer = plotter->panel->layers->pdata[l];
        points += layer->points->len;
        labelled += layer->is_cloud && layer->label;
    }
    if (density_is_lattice(&plotter->density))
        return true;
    if (labelled < 2)
        return points > FEW_POINTS;
    return 4 * points > (size_t)pane->columns * (size_t)pane->rows && !pane->monochrome;
}

/* In cells, svg.c knows a line's kind by its width. */
static double line_width(const Plotter *plotter, const Layer *layer)
{
    if (layer->strength > 0 && plotter->in_cells)
        return curve_widths[1 + (layer->strength > 0.2) + (layer->strength > 0.6)];
    if (layer->strength > 0)
        return 0.3 + (plotter->pane ? 6 : 10) * pow(layer->strength, 1.3);
    if (layer->mark == MARK_TREND)
        return plotter->in_cells && plotter->density.clouds ? FINE_TREND_WIDTH : TREND_WIDTH;
    return layer->mark == MARK_CURVE ? curve_widths[layer->weight] : LINE_WIDTH;
}

static bool is_dashed(const Plotter *plotter, const Layer *layer)
{
    const Pane *pane = plotter->pane;
    if (pane && layer->strength > 0)
        return layer->dashed && pane->monochrome;
    /* Without colour, the second group's trend must differ from the first's. */
    return layer->dashed || (pane && pane->monochrome && plotter->density.clouds > 1 &&
                             layer->mark == MARK_TREND && layer->ink == series_looks[1].ink);
}

/* The ink mixed with white, as 0xRRGGBB; a depth of 1 is the ink itself. */
static unsigned tint(Ink ink, double depth)
{
    const unsigned long full = strtoul(ink_colours[ink], NULL, 16);
    unsigned mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (unsigned)lround(255 - depth * (double)(255 - (full >> shift & 255))) << shift;
    return mixed;
}

static void plot_lines(const Plotter *plotter, const Layer *layer)
{
    const double width = line_width(plotter, layer);
    const char *dashes = "";
    if (is_dashed(plotter, layer)) {
        dashes = layer->strength > 0 && !plotter->in_cells
                     ? " dt (14,3)"
                     : (width >= TREND_WIDTH ? " dt (12,8)" : " dt 2");
    }
    const bool fades = layer->strength > 0 && !plotter->in_cells;
    write_lines(plotter->script, layer);
    g_string_append_printf(plotter->plot, " with lines lw %.1f%s lc rgb '#%06X'", width, dashes,
                           tint(layer->ink, fades ? fmin(0.04 + 2.2 * layer->strength, 1) : 1));
}

static double point_size(const Layer *layer)
{
    if (layer->size > 0)
        return layer->size;
    if (layer->mark == MARK_RING)
        return 2.2;
    if (layer->mark == MARK_NODE)
        return 1.5;
    return layer->is_cloud ? 0.7 : 1.1;
}

/* Makes the shapes look equally large. */
static double shape_scale(Mark mark)
{
    return mark == MARK_TRIANGLE || mark == MARK_DIAMOND ? 1.3 : 1;
}

static void write_points(GString *script, const GArray *points)
{
    for (size_t i = 0; i < points->len; i++)
        write_point(script, g_array_index(points, Point, i));
}

static void plot_marks(const Plotter *plotter, size_t index)
{
    const Layer *layer = plotter->panel->layers->pdata[index];
    const double size = point_size(layer) * shape_scale(layer->mark);
    write_points(plotter->script, layer->points);
    g_string_append_printf(
        plotter->plot, " with points pt %d ps %.2f%s lc rgb '#%s'", point_types[layer->mark], size,
        layer->mark == MARK_RING && plotter->pane ? " lw 2" : "", ink_colours[layer->ink]);
    if (layer->mark == MARK_NODE && (!plotter->pane || layer->size > 0))
        g_string_append_printf(plotter->plot,
                               " notitle, $layer%zu with points pt 7 ps %.2f lc rgb '#%06X'", index,
                               size - (plotter->pane ? 0.25 : 0.35),
                               tint(layer->ink, layer->ink <= INK_FAINT ? 0.06 : 0.45));
}

static void plot_heaps(const Plotter *plotter, size_t index)
{
    const Layer *layer = plotter->panel->layers->pdata[index];
    const GArray *heaps = plotter->density.layers->pdata[index];
    /* In pixels, a mark of size 1 is about a cell wide and half a cell high. */
    const Pane *pane = plotter->pane;
    const double across = pane ? MIN(pane->columns, 2 * pane->rows) : MARKS_ACROSS_A_FILE;
    for (size_t h = 0; h < heaps->len; h++) {
        const Heap *heap = &g_array_index(heaps, Heap, h);
        g_string_append_printf(
            plotter->script, "%.15g %.15g %.2f\n", heap->at.x, heap->at.y,
            density_mark_size(&plotter->density, heap->count, point_size(layer), across));
    }
    const bool is_crowded = plotter->density.heaps > CROWD;
    g_string_append_printf(plotter->plot,
                           " using 1:2:(%.2f*$3) with points pt %d ps variable lc rgb '#%s%s'",
                           shape_scale(layer->mark), point_types[layer->mark],
                           is_crowded ? "90" : "60", ink_colours[layer->ink]);
}

static void plot_dots(const Plotter *plotter, size_t index)
{
    const char *colour = ink_colours[((const Layer *)plotter->panel->layers->pdata[index])->ink];
    g_autoptr(GArray) dots = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) faint = g_array_new(FALSE, FALSE, sizeof(Point));
    density_dots(&plotter->density, plotter->panel, index, plotter->area, dots, faint);
    write_points(plotter->script, dots);
    write_points(plotter->script, faint);
    if (dots->len > 0)
        g_string_append_printf(plotter->plot, " every ::::%u with points pt %d lc rgb '#%s'",
                               dots->len - 1, DOT_TYPE, colour);
    if (dots->len > 0 && faint->len > 0)
        g_string_append_printf(plotter->plot, ", $layer%zu", index);
    if (faint->len > 0)
        g_string_append_printf(plotter->plot, " every ::%u with points pt %d lc rgb '#%s'",
                               dots->len, FAINT_DOT_TYPE, colour);
}

static int cell_point_type(const Layer *layer)
{
    if (layer->mark == MARK_RING || layer->mark == MARK_HOLLOW)
        return layer->mark == MARK_RING ? RING_TYPE : HOLLOW_TYPE;
    if (layer->mark == MARK_NODE)
        return NODE_TYPE;
    return point_types[layer->mark] - (layer->is_cloud && layer->mark != MARK_CROSS);
}

/* A cell holds one character, so a binned cloud needs only its heaps. */
static void plot_characters(const Plotter *plotter, size_t index)
{
    const Layer *layer = plotter->panel->layers->pdata[index];
    const GArray *heaps = plotter->density.layers->pdata[index];
    if (!layer->is_cloud)
        write_points(plotter->script, layer->points);
    for (size_t h = 0; h < heaps->len; h++)
        write_point(plotter->script, g_array_index(heaps, Heap, h).at);
    g_string_append_printf(plotter->plot, " with points pt %d lc rgb '#%s'", cell_point_type(layer),
                           ink_colours[layer->ink]);
}

/* Writes the layer's data, and appends how to draw them. */
static void plot_layer(const Plotter *plotter, size_t index)
{
    const Layer *layer = plotter->panel->layers->pdata[index];
    g_string_append_printf(plotter->script, "$layer%zu << END\n", index);
    g_string_append_printf(plotter->plot, ", $layer%zu", index);
    if (layer->mark >= MARK_SEGMENT)
        plot_lines(plotter, layer);
    else if (!plotter->in_cells)
        (layer->is_cloud ? plot_heaps : plot_marks)(plotter, index);
    else if (layer->is_cloud && draws_clouds_as_dots(plotter))
        plot_dots(plotter, index);
    else
        plot_characters(plotter, index);
    g_autofree char *title = script_quote(layer->label ? layer->label : "", false);
    g_string_append_printf(plotter->script, "END\nname%zu = %s\n", index, title);
    g_string_append_printf(plotter->plot, " title name%zu", index);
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
    const PlotArea area = {
        { 0, room.x }, { 0, room.y }, axis_padded(panel->x), .y = drawn_y(panel)
    };
    g_autoptr(GArray) all = labels_place(panel, &area, false);
    for (size_t i = 0; i < all->len; i++) {
        const PlacedLabel *placed = &g_array_index(all, PlacedLabel, i);
        const Label *label = placed->label;
        /* An opaque box keeps the text legible over a graph's edges or a forest plot's guide
         * line. */
        const bool is_boxed =
            panel->no_axes ? placed->is_crossed && label->anchor : panel->rows != NULL;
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
static void write_guides(GString *script, const Panel *panel)
{
    if (is_within(panel->guide, axis_padded(panel->x)))
        g_string_append_printf(
            script,
            "set arrow from %.15g, graph 0 to %.15g, graph 1 nohead back dt 2 lc rgb '#%s'\n",
            panel->guide, panel->guide, ink_colours[panel->rows ? INK_FAINT : INK_PLAIN]);
    if (is_within(panel->level, drawn_y(panel)))
        g_string_append_printf(script,
                               "set arrow from graph 0, first %.15g to graph 1, first %.15g nohead "
                               "back dt 2 lc rgb '#%s'\n",
                               panel->level, panel->level, ink_colours[INK_FAINT]);
}

void script_write_layers(GString *script, const Panel *panel, const Pane *pane,
                         const PlotArea *area)
{
    g_autoptr(GString) plot = g_string_new("plot NaN notitle");
    if (panel->heat)
        script_write_heatmap(script, plot, panel->heat);
    g_auto(Density) density = density_of(panel);
    const Plotter plotter = { script, plot, panel, pane, area, pane && !pane->pixels, density };
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        if (layer->points->len == 0 || (layer->is_detail && plotter.in_cells))
            continue;
        if (!pane)
            append_outlines(plot, panel, l);
        /* A white rim shows a heatmap's dots on its darkest cells. */
        if (panel->heat && layer->mark == MARK_CIRCLE)
            g_string_append_printf(plot,
                                   ", $layer%zu with points pt %d ps %.2f lc rgb 'white' notitle",
                                   l, point_types[MARK_CIRCLE], point_size(layer) + 0.2);
        plot_layer(&plotter, l);
    }
    write_guides(script, panel);
    if (panel->labels->len > 0 && !plotter.in_cells)
        g_string_append(script, "set style textbox opaque noborder margins 0.3,0.3\n");
    if (panel->no_axes)
        g_string_append(script, "set border 0\nunset xtics\nunset ytics\n");
    if (!pane)
        write_labels(script, panel);
    g_string_append_printf(
        script, "%s\nunset arrow\nunset label\nset tics out nomirror scale default\n", plot->str);
}
