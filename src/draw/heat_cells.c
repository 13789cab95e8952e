#include "draw/heat_cells.h"

#include <math.h>
#include <string.h>

enum { LEVELS = 5, KEY_WIDTH = 17, LONGEST_NAME = 14, WIDEST_CELL = 8 };

static const Colour black = { 16, 0x000000 };
static const Colour white = { 231, 0xFFFFFF };
static const Colour undefined = { 248, 0xA8A8A8 };

/* Letters head the columns, whose names seldom fit. */
static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* The nearest of these stands for a value where there is no true colour, from the deepest negative
 * to the deepest positive. */
static const struct {
    uint8_t colour;
    const char *plain;
} shades[] = { { 19, "=" },  { 26, "=" },  { 69, "=" },  { 111, "-" }, { 153, "-" }, { 231, " " },
               { 223, "░" }, { 216, "░" }, { 209, "▒" }, { 166, "▓" }, { 124, "█" } };

/* Each is about 22 units of CIELAB lightness from the next. */
const uint32_t heat_stops[2 * HEAT_STOPS + 1] = { 0x124A80, 0x2F80C8, 0x8FBDE8, 0xF7F7F7,
                                                  0xF3A672, 0xD55E00, 0x842A04 };

uint32_t heat_colour(double share)
{
    if (isnan(share))
        return undefined.rgb;
    const double place = HEAT_STOPS * (1 + CLAMP(share, -1, 1));
    const int below = MIN((int)place, 2 * HEAT_STOPS - 1);
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double from = heat_stops[below] >> shift & 255;
        const double to = heat_stops[below + 1] >> shift & 255;
        mixed |= (uint32_t)lround(from + (place - below) * (to - from)) << shift;
    }
    return mixed;
}

typedef struct {
    const Heatmap *heat;
    bool names_rows, names_columns;
    bool has_names;     /* both, so that a cell is one edge */
    bool lists_columns; /* the names that their letters stand for, on the right */
    bool has_numbers;
    int name_width, list_width, left, cell_width, height; /* the cells start in row 1 */
} HeatmapLayout;

size_t heatmap_most_named(int columns, int rows)
{
    const int room = MIN(rows - 1, (columns - KEY_WIDTH - LONGEST_NAME) / 2);
    return (size_t)CLAMP(room, 2, (int)strlen(letters));
}

bool heatmap_is_numbered(const Heatmap *heat)
{
    return heat->across <= MOST_NUMBERED && heat->down <= MOST_NUMBERED_ROWS;
}

double heatmap_ratio(const Heatmap *heat)
{
    const double for_names =
        heat->rows && heat->down < heat->across ? 0.03 * (double)heat->down : 0;
    return CLAMP(fmax((double)heat->down / (double)heat->across, for_names), 0.35, 1.3);
}

int heatmap_natural_rows(const Heatmap *heat)
{
    const int down = (int)heat->down;
    const int listed = heat->columns && heat->across < 20 ? (int)heat->across : 0;
    return MAX(1 + MAX(heat->rows ? down : (down + 1) / 2, listed), FULL_KEY_ROWS);
}

Numeral heatmap_key_number(double value)
{
    Numeral number;
    g_snprintf(number.text, sizeof number.text, "%s%s", value < 0 ? "−" : (value > 0 ? "+" : ""),
               text_rounded(fabs(value), 3).text);
    return number;
}

Numeral heatmap_number(const Heatmap *heat, double value)
{
    if (heat->limit < 0.1 || heat->limit >= 10)
        return heatmap_key_number(value);
    return fabs(value) >= 0.005 ? text_fixed(value, 2, true) : (Numeral){ "0" };
}

static int widest_number(const Heatmap *heat)
{
    int widest = 0;
    for (size_t at = 0; at < heat->down * heat->across; at++)
        widest = MAX(widest, text_width(heatmap_number(heat, heat->values[at]).text));
    return widest;
}

static bool rows_are_columns(const Heatmap *heat)
{
    bool same = heat->down == heat->across;
    for (size_t i = 0; same && i < heat->down; i++)
        same = text_equal(heat->rows->pdata[i], heat->columns->pdata[i]);
    return same;
}

static int list_room(const HeatmapLayout *layout)
{
    return layout->lists_columns ? layout->list_width + 3 : 0;
}

static void lay_out_runs(HeatmapLayout *layout, const Pane *pane)
{
    const Heatmap *heat = layout->heat;
    const int half_lines = layout->names_rows ? 2 : MAX(2 * layout->height / (int)heat->down, 1);
    layout->height = MIN(layout->height, (half_lines * (int)heat->down + 1) / 2);
    layout->name_width = layout->names_rows ? MIN(text_widest(heat->rows), LONGEST_NAME) : 0;
    layout->left = layout->name_width + 1;
    layout->lists_columns = layout->names_columns;
    layout->list_width = layout->names_columns ? MIN(text_widest(heat->columns), LONGEST_NAME) : 0;
    const int room = pane->columns - KEY_WIDTH + 1 - layout->name_width - list_room(layout);
    layout->cell_width =
        CLAMP(room / (int)heat->across, 1, layout->names_columns ? 3 : half_lines + 1);
}

static void lay_out_edges(HeatmapLayout *layout, const Pane *pane, bool lists_columns)
{
    const Heatmap *heat = layout->heat;
    const int room = pane->columns - KEY_WIDTH;
    const int most =
        CLAMP((room - 2 * (int)heat->across) / (1 + lists_columns) - 3, 1, LONGEST_NAME);
    layout->lists_columns = lists_columns;
    layout->name_width = MIN(text_widest(heat->rows), most);
    layout->list_width = MIN(text_widest(heat->columns), most);
    layout->left = layout->name_width + 3;
    const int fitting = (room - layout->left - list_room(layout)) / (int)heat->across;
    const int heading = text_widest(heat->columns) + 1;
    const int width =
        CLAMP(fitting, 1, heading <= fitting ? MAX(heading, WIDEST_CELL) : WIDEST_CELL);
    layout->has_numbers = widest_number(heat) < width;
    layout->cell_width = layout->has_numbers ? width : MIN(width, 3);
    layout->height = (int)heat->down;
}

static bool column_names_fit(const HeatmapLayout *layout)
{
    return layout->has_names && text_widest(layout->heat->columns) < layout->cell_width;
}

static HeatmapLayout lay_out(const Heatmap *heat, const Pane *pane)
{
    const size_t most = heatmap_most_named(pane->columns, pane->rows);
    HeatmapLayout layout = { heat, heat->rows && heat->down <= most,
                             heat->columns && heat->across <= most,
                             .height = MAX(pane->rows - 1, 1) };
    layout.has_names = layout.names_rows && layout.names_columns;
    if (!layout.has_names) {
        lay_out_runs(&layout, pane);
        return layout;
    }
    lay_out_edges(&layout, pane, false);
    if (!column_names_fit(&layout) && !rows_are_columns(heat))
        lay_out_edges(&layout, pane, true);
    return layout;
}

PlotArea heatmap_plot_area(const Panel *panel, const Pane *pane)
{
    const HeatmapLayout layout = lay_out(panel->heat, pane);
    const double across = (double)panel->heat->across;
    return (PlotArea){ { layout.left, layout.left + across * layout.cell_width },
                       { 1, 1 + layout.height },
                       { -0.5, across - 0.5 },
                       .y = { (double)panel->heat->down - 0.5, -0.5 } };
}

/* A share is a value as a part of the heatmap's limit. */
static int level_of(double share)
{
    return isnan(share) ? 0 : (int)lround(LEVELS * CLAMP(share, -1, 1));
}

static Colour colour_of(double share)
{
    return isnan(share) ? undefined
                        : (Colour){ shades[LEVELS + level_of(share)].colour, heat_colour(share) };
}

static Cell shaded(double share, gunichar plain, gunichar painted)
{
    const Ink ink = share < 0 ? INK_BLUE : INK_ORANGE;
    return (Cell){ .glyph = plain,
                   .ink = level_of(share) == 0 ? INK_FAINT : ink,
                   .paint = { painted, fabs(share) >= 0.7 ? white : black, colour_of(share) } };
}

static gunichar texture_of(double share)
{
    return isnan(share) ? '?' : g_utf8_get_char(shades[LEVELS + level_of(share)].plain);
}

static void put(Canvas *canvas, int column, int row, Cell cell)
{
    Cell *place = canvas_cell_at(canvas, (Point){ column, row });
    if (place)
        *place = cell;
}

/* One character for two shares, one over the other. Without colour it shows their mean. */
static Cell half_blocks(double upper, double lower)
{
    const double mean = isnan(upper) ? lower : (isnan(lower) ? upper : (upper + lower) / 2);
    Cell cell = shaded(mean, texture_of(mean), g_utf8_get_char("▀"));
    cell.paint.fore = colour_of(upper);
    cell.paint.back = colour_of(lower);
    return cell;
}

static void paint_half_blocks(Canvas *canvas, const HeatmapLayout *layout)
{
    const Heatmap *heat = layout->heat;
    const size_t count = 2 * (size_t)layout->height;
    for (size_t half = 0; half < count; half += 2) {
        const double *upper = heat->values + half * heat->down / count * heat->across;
        const double *lower = heat->values + (half + 1) * heat->down / count * heat->across;
        for (int x = 0; x < (int)heat->across * layout->cell_width; x++)
            put(canvas, layout->left + x, 1 + (int)half / 2,
                half_blocks(upper[x / layout->cell_width] / heat->limit,
                            lower[x / layout->cell_width] / heat->limit));
    }
}

/* The cell's last character is left free for a mark. */
static void paint_named_cell(Canvas *canvas, const HeatmapLayout *layout, int row, int column)
{
    const Heatmap *heat = layout->heat;
    const double value = heat->values[(size_t)row * heat->across + (size_t)column];
    const double share = value / heat->limit;
    const bool is_diagonal = text_equal(heat->rows->pdata[row], heat->columns->pdata[column]);
    const Numeral number = heatmap_number(heat, value);
    const char *shown = isnan(value) ? "?" : (layout->has_numbers ? number.text : "");
    const int start = layout->cell_width - 1 - text_width(shown);
    for (int x = 0; x < layout->cell_width; x++) {
        const bool is_blank = is_diagonal || x < start || x + 1 == layout->cell_width;
        const gunichar glyph =
            is_blank ? ' ' : g_utf8_get_char(g_utf8_offset_to_pointer(shown, x - start));
        const bool is_textured = !layout->has_numbers && !is_diagonal && x + 1 < layout->cell_width;
        put(canvas, layout->left + column * layout->cell_width + x, 1 + row,
            shaded(share, is_textured ? texture_of(share) : glyph, glyph));
    }
}

static void put_text(Canvas *canvas, int column, int row, const char *text, int width, Ink ink)
{
    g_autofree char *fitted = text_shorten(text, width);
    canvas_text(canvas, column, row, fitted, ink, false);
}

static void paint_row_names(Canvas *canvas, const HeatmapLayout *layout)
{
    const bool has_letters =
        layout->has_names && !column_names_fit(layout) && !layout->lists_columns;
    const int end = layout->left - (has_letters ? 3 : 1);
    for (int i = 0; i < (int)layout->heat->down; i++) {
        const char *name = layout->heat->rows->pdata[i];
        put_text(canvas, end - MIN(text_width(name), layout->name_width), 1 + i, name,
                 layout->name_width, INK_PLAIN);
    }
}

static void paint_column_names(Canvas *canvas, const HeatmapLayout *layout)
{
    const Heatmap *heat = layout->heat;
    const int right = layout->left + (int)heat->across * layout->cell_width + 1;
    const bool names_fit = column_names_fit(layout);
    for (int i = 0; i < (int)heat->across; i++) {
        const char letter[] = { letters[i], '\0' };
        const char *heading = names_fit ? heat->columns->pdata[i] : letter;
        canvas_text(canvas, layout->left + (i + 1) * layout->cell_width - 1 - text_width(heading),
                    0, heading, names_fit ? INK_PLAIN : INK_FAINT, false);
        if (!names_fit)
            canvas_text(canvas, layout->lists_columns ? right : layout->left - 2, 1 + i, letter,
                        INK_FAINT, false);
        if (!names_fit && layout->lists_columns)
            put_text(canvas, right + 2, 1 + i, heat->columns->pdata[i], layout->list_width,
                     INK_PLAIN);
    }
}

static void paint_cursor(Canvas *canvas, const HeatmapLayout *layout, int left, int row)
{
    for (int x = 0; x < layout->cell_width; x++) {
        Cell *cell = canvas_cell_at(canvas, (Point){ left + x, row });
        if (!cell)
            continue;
        if (!layout->has_names)
            cell->glyph = cell->paint.glyph = x ? ' ' : g_utf8_get_char("◎");
        cell->paint = (Paint){ cell->paint.glyph, white, black };
        cell->reverse = true;
    }
    canvas_text(canvas, layout->left - 1, row, "›", INK_PLAIN, true);
    if (!layout->has_names)
        canvas_text(canvas, left, 0, "↓", INK_PLAIN, true);
}

/* Without names a mark hides two values, so the common circle of a kept edge is left out. */
static bool is_painted(const HeatmapLayout *layout, const Layer *layer)
{
    return layout->has_names || layer->mark != MARK_CIRCLE;
}

static void paint_mark(Cell *cell, const HeatmapLayout *layout, gunichar glyph)
{
    cell->glyph = cell->paint.glyph = glyph;
    /* Most marks are these, and a large one would hide the colour. */
    if (glyph == g_utf8_get_char("●") && !layout->has_numbers)
        cell->paint.glyph = g_utf8_get_char("•");
    cell->ink = INK_PLAIN;
    if (!layout->has_names)
        cell->paint.fore = black;
}

static void paint_marks(Canvas *canvas, const HeatmapLayout *layout, const Layer *layer)
{
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point at = g_array_index(layer->points, Point, i);
        const int left = layout->left + (int)lround(at.x) * layout->cell_width;
        const int row =
            1 + (int)((round(at.y) + 0.5) * layout->height / (double)layout->heat->down);
        Cell *cell = canvas_cell_at(canvas, (Point){ left + layout->cell_width - 1, row });
        if (layer->mark == MARK_RING)
            paint_cursor(canvas, layout, left, row);
        else if (cell && is_painted(layout, layer))
            paint_mark(cell, layout, g_utf8_get_char(layer_glyph(layer)));
    }
}

/* What the triangles and the marks stand for. */
static GPtrArray *legend_of(const Panel *panel, const HeatmapLayout *layout)
{
    GPtrArray *lines = strings_new();
    if (layout->heat->below) {
        strings_add(lines, "above: %s", layout->heat->above);
        strings_add(lines, "below: %s", layout->heat->below);
    }
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        if (layer->label && layer->points->len > 0 && is_painted(layout, layer))
            strings_add(lines, "%s %s", layer_glyph(layer), layer->label);
    }
    return lines;
}

/* A row for each level, or for as many evenly spaced ones as fit under the legend. */
static Box key_area(const Panel *panel, const HeatmapLayout *layout, int rows)
{
    const Heatmap *heat = layout->heat;
    g_autoptr(GPtrArray) legend = legend_of(panel, layout);
    const int sides = 1 + heat->has_negatives;
    const int top = MAX((int)legend->len, 1);
    const int steps = rows - top > sides * LEVELS ? LEVELS : 1 + (rows - top > 2 * sides);
    return (Box){ layout->left + list_room(layout) + (int)heat->across * layout->cell_width + 1,
                  top, 2, sides * steps + 1 };
}

static void paint_key(Canvas *canvas, const Panel *panel, const HeatmapLayout *layout)
{
    const Heatmap *heat = layout->heat;
    const Box key = key_area(panel, layout, canvas->rows);
    g_autoptr(GPtrArray) legend = legend_of(panel, layout);
    for (size_t i = 0; i < legend->len; i++)
        put_text(canvas, key.x, (int)i, legend->pdata[i], canvas->columns - key.x, INK_PLAIN);
    const int steps = (key.height - 1) / (1 + heat->has_negatives);
    for (int row = 0; row < key.height; row++) {
        const double share = (double)(steps - row) / steps;
        for (int x = 0; x < key.width; x++)
            put(canvas, key.x + x, key.y + row, shaded(share, texture_of(share), ' '));
        canvas_text(canvas, key.x + 3, key.y + row, heatmap_key_number(heat->limit * share).text,
                    row % steps ? INK_FAINT : INK_PLAIN, false);
    }
}

HeatAreas heatmap_areas(const Panel *panel, const Pane *pane)
{
    const HeatmapLayout layout = lay_out(panel->heat, pane);
    const HeatAreas areas = { { layout.left, 1, (int)panel->heat->across * layout.cell_width,
                                layout.height },
                              key_area(panel, &layout, pane->rows) };
    const bool fits = areas.key.x + areas.key.width <= pane->columns &&
                      MAX(areas.key.y + areas.key.height, 1 + layout.height) <= pane->rows;
    return fits && !layout.has_numbers ? areas : (HeatAreas){ .values.width = 0 };
}

Canvas *heatmap_paint(const Panel *panel, const Pane *pane)
{
    Canvas *canvas = canvas_new(pane->columns, pane->rows);
    const HeatmapLayout layout = lay_out(panel->heat, pane);
    const int across = (int)panel->heat->across;
    for (int at = 0; layout.has_names && at < (int)panel->heat->down * across; at++)
        paint_named_cell(canvas, &layout, at / across, at % across);
    if (!layout.has_names)
        paint_half_blocks(canvas, &layout);
    if (layout.names_rows)
        paint_row_names(canvas, &layout);
    if (layout.names_columns)
        paint_column_names(canvas, &layout);
    for (size_t l = 0; l < panel->layers->len; l++)
        paint_marks(canvas, &layout, panel->layers->pdata[l]);
    paint_key(canvas, panel, &layout);
    return canvas;
}
