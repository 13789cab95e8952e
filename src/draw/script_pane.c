/* A figure laid out so that its parts fall on a terminal's cells. */
#include "draw/axis.h"
#include "draw/heat_cells.h"
#include "draw/labels.h"
#include "draw/script.h"
#include "draw/script_layers.h"
#include "draw/script_text.h"
#include "draw/style.h"

#include <math.h>

int script_natural_rows(const Figure *figure)
{
    const GPtrArray *rows = figure->panels[0].rows;
    if (figure->panels[0].heat)
        return heatmap_natural_rows(figure->panels[0].heat);
    return rows ? (int)rows->len + AXIS_ROWS + 2 : 6 + 14 * (int)figure_down(figure);
}

/* Text whose first cell (or, if `right`, last) is at `column`. */
static void put_label(GString *script, const Pane *pane, const char *text, double column,
                      double row, int width, const char *options)
{
    g_autofree char *place = g_strdup_printf("at screen %.6f,%.6f %s", column / pane->columns,
                                             1 - (row + 0.5) / pane->rows, options);
    script_set_text(script, "label", text, width, place);
}

/* The width of each legend entry's text, if they share equally what the y label leaves of the
 * line. */
static int legend_share(const Panel *panel, int width)
{
    int entries = 0;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        entries += layer->label && layer->points->len > 0;
    }
    width -= panel->y_label ? text_width(panel->y_label) + 3 : 0;
    return MAX(width / MAX(entries, 1) - 5, 8);
}

/* Writes the legend leftwards from `end`, and returns where it starts. */
static int put_legend(GString *script, const Pane *pane, const Panel *panel, int end, int row,
                      int width)
{
    const int ample = legend_share(panel, width);
    for (size_t l = panel->layers->len; l-- > 0;) {
        const Layer *layer = panel->layers->pdata[l];
        if (!layer->label || layer->points->len == 0)
            continue;
        g_autofree char *label = text_shorten(
            layer->label, MAX(pane->columns / (layer->mark == MARK_TREND ? 3 : 5), ample));
        g_autofree char *entry = g_strconcat(layer_glyph(layer), " ", label, NULL);
        g_autofree char *colour = g_strdup_printf("tc rgb '#%s'", ink_colours[layer->ink]);
        end -= text_width(entry) + 1;
        put_label(script, pane, entry, end + 1, row, pane->columns, colour);
        end--;
    }
    return end;
}

/* The cells that one panel takes, with its titles and axes. */
typedef struct {
    int left, right, top, bottom;
} Slot;

static Slot slot_of(const Figure *figure, const Pane *pane, size_t index)
{
    const int width = pane->columns / (int)figure_across(figure);
    const int height = pane->rows / (int)figure_down(figure);
    const int left = (int)(index % figure_across(figure)) * width;
    const int top = (int)(index / figure_across(figure)) * height;
    return (Slot){ left, left + width - 1, top, top + height };
}

/* Puts the axes through the middle of cells, so that each row of a forest is one row of text. */
PlotArea script_plot_area(const Figure *figure, const Pane *pane, size_t index)
{
    const Panel *panel = &figure->panels[index];
    if (panel->heat)
        return heatmap_plot_area(panel, pane);
    const Slot slot = slot_of(figure, pane, index);
    const int top = slot.top + (pane->bare ? 0 : 1 + (panel->title != NULL));
    const int foot = panel->no_axes ? 1 + (panel->x_label != NULL) : AXIS_ROWS + !pane->bare;
    const int bottom = MAX(slot.bottom - foot, top + 1);
    /* The lowest point must clear the row that the axis is drawn in. */
    Range y = axis_padded(panel->y);
    y.least -= (y.most - y.least) / (2 * (bottom - top));
    /* With no axes, the highest and the lowest point are in the middle of the outer rows. */
    if (panel->no_axes && panel->y.most > panel->y.least)
        y = (Range){ panel->y.least,
                     panel->y.most + (panel->y.most - panel->y.least) / (2 * (bottom - top)) };
    int margin = panel->no_axes ? 0 : MAX(axis_tick_width(y, (bottom - top) / 2.0), 3) + 1;
    if (panel->rows) {
        margin =
            pane->bare ? 0 : MIN(text_widest(panel->rows), (slot.right + 1 - slot.left) / 2) + 1;
        y = (Range){ bottom - top, -0.5 };
    }
    return (PlotArea){ { slot.left + margin + 0.5, slot.right - 0.5 },
                       { top, bottom + 0.5 },
                       axis_padded(panel->x),
                       y };
}

static void put_captions(GString *script, const Panel *panel, const Pane *pane, Slot slot, int top)
{
    const int width = slot.right - slot.left;
    const int legend = put_legend(script, pane, panel, slot.right, top - 1, width);
    if (panel->title)
        put_label(script, pane, panel->title, slot.left + 1, slot.top, width - 1,
                  pane->pixels ? "font 'mono:Bold'" : "font 'mono Bold'");
    g_autofree char *upward = panel->y_label ? g_strconcat("↑ ", panel->y_label, NULL) : NULL;
    put_label(script, pane, upward, slot.left + 1, top - 1, legend - slot.left - 1, "");
    g_autofree char *along = panel->x_label ? g_strconcat(panel->x_label, " →", NULL) : NULL;
    put_label(script, pane, along, slot.right, slot.bottom - 1, width, "right");
}

static void put_labels(GString *script, const Panel *panel, const Pane *pane, const PlotArea *area)
{
    g_autoptr(GArray) all = labels_place(panel, area, !pane->pixels);
    for (size_t i = 0; i < all->len; i++) {
        const PlacedLabel *placed = &g_array_index(all, PlacedLabel, i);
        g_autofree char *options =
            g_strdup_printf("front tc rgb '#%s'", ink_colours[placed->label->ink]);
        put_label(script, pane, placed->label->text, placed->start.x, placed->start.y - 0.5,
                  LONGEST_LABEL, options);
    }
}

static void write_panel(GString *script, const Figure *figure, const Pane *pane, size_t index)
{
    const Panel *panel = &figure->panels[index];
    const Slot slot = slot_of(figure, pane, index);
    const PlotArea area = script_plot_area(figure, pane, index);
    const int axis = (int)area.columns.least;
    const Pane inside = { slot.right - axis, (int)(area.rows.most - area.rows.least), pane->bare,
                          pane->monochrome, pane->pixels };
    g_string_append_printf(script,
                           "set border %d\nset lmargin at screen %.6f\nset rmargin at screen %.6f\n"
                           "set tmargin at screen %.6f\nset bmargin at screen %.6f\n",
                           panel->rows ? 1 : 3, area.columns.least / pane->columns,
                           area.columns.most / pane->columns, 1 - area.rows.least / pane->rows,
                           1 - area.rows.most / pane->rows);
    g_string_append(script, pane->pixels ? "set xtics scale 1 offset 0,0.1 out nomirror\n"
                                           "set ytics scale 1 offset 0.3,0 out nomirror\n"
                                         : "set xtics scale 0.4 offset 0,0.6 out nomirror\n"
                                           "set ytics scale 0.4 offset 0.5,0 out nomirror\n");
    axis_set_x(script, panel, inside.columns);
    if (panel->rows) {
        if (!pane->bare)
            axis_set_rows(script, panel->rows, axis - slot.left - 1);
        g_string_append_printf(script, "set yrange [%g:%g]\n%s", area.y.least, area.y.most,
                               pane->bare ? "unset ytics\n" : "");
    } else {
        axis_set(script, 'y', area.y, inside.rows / 2.0);
    }
    if (!pane->bare)
        put_captions(script, panel, pane, slot, (int)area.rows.least);
    put_labels(script, panel, pane, &area);
    script_write_layers(script, panel, &inside);
}

char *script_for_pane(const Figure *figure, const Pane *pane)
{
    GString *script = g_string_new(NULL);
    if (!pane->pixels)
        g_string_printf(script, "set terminal svg size %d,%d font 'mono,10' noenhanced\n",
                        CELL_WIDTH * pane->columns, CELL_HEIGHT * pane->rows);
    g_string_append_printf(script, "%sunset key\nset multiplot\n", SCRIPT_PREAMBLE);
    for (size_t index = 0; index < figure->count; index++)
        write_panel(script, figure, pane, index);
    g_string_append(script, "unset multiplot\n");
    return g_string_free(script, FALSE);
}
