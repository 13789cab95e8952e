/* A figure laid out so that its parts fall on a terminal's cells. */
#include "draw/axis.h"
#include "draw/density.h"
#include "draw/heat_cells.h"
#include "draw/labels.h"
#include "draw/script.h"
#include "draw/script_layers.h"
#include "draw/script_text.h"
#include "draw/style.h"

#include <math.h>

enum { SHORT_BELOW_ROWS = 16 };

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

static int legend_width(const Panel *panel)
{
    int width = 0;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        if (layer->label && layer->points->len > 0)
            width += text_width(layer_glyph(layer)) + text_width(layer->label) + 3;
    }
    return width;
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
        g_autofree char *entry = g_strconcat(
            layer->strength > 0 && !pane->monochrome ? "─" : layer_glyph(layer), " ", label, NULL);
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
    bool is_short; /* both axes are named above the plot, which gains the x label's row */
} Slot;

static bool has_two_labels(const Panel *panel)
{
    return !panel->no_axes && !panel->rows && panel->y_label && panel->x_label;
}

/* For every panel or none, so that their axes stay level. */
static bool labels_fit_one_line(const Figure *figure, int width)
{
    for (const Panel *panel = figure->panels; panel < figure->panels + figure->count; panel++)
        if (has_two_labels(panel) &&
            text_width(panel->x_label) + text_width(panel->y_label) + legend_width(panel) + 9 >
                width)
            return false;
    return true;
}

static Slot slot_of(const Figure *figure, const Pane *pane, size_t index)
{
    const int width = pane->columns / (int)figure_across(figure);
    const int height = pane->rows / (int)figure_down(figure);
    const int left = (int)(index % figure_across(figure)) * width;
    const int top = (int)(index / figure_across(figure)) * height;
    return (Slot){ left, left + width - 1, top, top + height,
                   height < SHORT_BELOW_ROWS && labels_fit_one_line(figure, width) };
}

static bool is_short(const Panel *panel, Slot slot)
{
    return slot.is_short && has_two_labels(panel);
}

/* `cells` is from the middle of the axis's row to the top of the plot. */
static AxisScale y_scale(const Panel *panel, const Pane *pane, double cells)
{
    if (panel->rows)
        return (AxisScale){ { cells - 0.5, -0.5 }, 0 };
    /* With no axes, the highest and the lowest point are in the middle of the outer rows. */
    if (panel->no_axes && panel->y.most > panel->y.least)
        return (AxisScale){ { panel->y.least,
                              panel->y.most + (panel->y.most - panel->y.least) / (2 * cells - 1) },
                            0 };
    const Range y = axis_padded(panel->y);
    return pane->pixels ? axis_scale(y, CLAMP(cells / 2, 5, 9))
                        : axis_scale_in_cells(y, cells, true);
}

static AxisScale x_scale(const Panel *panel, const Pane *pane, double cells)
{
    const Range x = axis_padded(panel->x);
    return pane->pixels || panel->no_axes || panel->log_x || panel->columns
               ? axis_scale_across(x, cells)
               : axis_scale_in_cells(x, cells, false);
}

/* Puts the axes through the middle of cells, so that each row of a forest is one row of text. */
PlotArea script_plot_area(const Figure *figure, const Pane *pane, size_t index)
{
    const Panel roomy = density_with_room(&figure->panels[index]);
    const Panel *panel = &roomy;
    if (panel->heat)
        return heatmap_plot_area(panel, pane);
    const Slot slot = slot_of(figure, pane, index);
    const int top = slot.top + (pane->bare ? 0 : 1 + (panel->title != NULL));
    const int foot = panel->no_axes ? 1 + (panel->x_label != NULL)
                                    : AXIS_ROWS + (!pane->bare && !is_short(panel, slot));
    const Range rows = { top, MAX(slot.bottom - foot, top + 1) + 0.5 };
    const AxisScale y = y_scale(panel, pane, rows.most - rows.least);
    int margin = panel->no_axes || panel->rows ? 0 : MAX(axis_scale_width(y), 3) + 1;
    if (panel->rows && !pane->bare)
        margin = MIN(text_widest(panel->rows), (slot.right + 1 - slot.left) / 2) + 1;
    const Range columns = { slot.left + margin + 0.5, slot.right - 0.5 };
    const AxisScale x = x_scale(panel, pane, columns.most - columns.least);
    return (PlotArea){ columns, rows, x.range, y.range, { x.step, y.step } };
}

/* What stands above the plot, to the left of the legend. */
static char *upper_caption(const Panel *panel, const Pane *pane, Slot slot)
{
    if (is_short(panel, slot))
        return g_strconcat("↑ ", panel->y_label, "  → ", panel->x_label, NULL);
    if (panel->y_label)
        return g_strconcat("↑ ", panel->y_label, NULL);
    return g_strdup(pane->pixels ? NULL : panel->left_out);
}

static void put_captions(GString *script, const Panel *panel, const Pane *pane, Slot slot, int top)
{
    const int width = slot.right - slot.left;
    const int legend = put_legend(script, pane, panel, slot.right, top - 1, width);
    if (panel->title)
        put_label(script, pane, panel->title, slot.left + 1, slot.top, width - 1,
                  "font 'mono Bold'");
    g_autofree char *upper = upper_caption(panel, pane, slot);
    put_label(script, pane, upper, slot.left + 1, top - 1, legend - slot.left - 1, "");
    g_autofree char *along =
        panel->x_label && !is_short(panel, slot) ? g_strconcat(panel->x_label, " →", NULL) : NULL;
    put_label(script, pane, along, slot.right, slot.bottom - 1, width, "right");
}

/* Pixels have room to colour a graph's nodes, and its names are easier to read in plain ink. */
static Ink label_ink(const Panel *panel, const Pane *pane, const Label *label)
{
    for (size_t l = 0; pane->pixels && label->ink != INK_FAINT && l < panel->layers->len; l++)
        if (((const Layer *)panel->layers->pdata[l])->mark == MARK_NODE)
            return INK_PLAIN;
    return label->ink;
}

static void put_labels(GString *script, const Panel *panel, const Pane *pane, const PlotArea *area)
{
    g_autoptr(GArray) all = labels_place(panel, area, !pane->pixels);
    for (size_t i = 0; i < all->len; i++) {
        const PlacedLabel *placed = &g_array_index(all, PlacedLabel, i);
        g_autofree char *options = g_strdup_printf(
            "front tc rgb '#%s'%s", ink_colours[label_ink(panel, pane, placed->label)],
            pane->pixels && panel->no_axes && placed->label->anchor ? " boxed" : "");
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
    Pane inside = *pane;
    inside.columns = slot.right - axis;
    inside.rows = (int)(area.rows.most - area.rows.least);
    g_string_append_printf(script,
                           "set border %d\nset lmargin at screen %.6f\nset rmargin at screen %.6f\n"
                           "set tmargin at screen %.6f\nset bmargin at screen %.6f\n",
                           panel->rows ? 1 : 3, area.columns.least / pane->columns,
                           area.columns.most / pane->columns, 1 - area.rows.least / pane->rows,
                           1 - area.rows.most / pane->rows);
    g_string_append(script, pane->pixels ? "set xtics scale 0.7 offset 0,0.35 out nomirror\n"
                                           "set ytics scale 0.7 offset 0.3,0 out nomirror\n"
                                         : "set xtics scale 0.4 offset 0,0.6 out nomirror\n"
                                           "set ytics scale 0.4 offset 0.5,0 out nomirror\n");
    axis_set_x(script, panel, (AxisScale){ area.x, area.steps.x }, inside.columns);
    if (panel->rows && !pane->bare)
        axis_set_rows(script, panel->rows, axis - slot.left - 1);
    if (area.steps.y > 0)
        axis_set(script, 'y', (AxisScale){ area.y, area.steps.y });
    else
        g_string_append_printf(script, "set yrange [%.15g:%.15g]\n%s", area.y.least, area.y.most,
                               pane->bare ? "unset ytics\n" : "");
    if (!pane->bare)
        put_captions(script, panel, pane, slot, (int)area.rows.least);
    put_labels(script, panel, pane, &area);
    script_write_layers(script, panel, &inside, &area);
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
