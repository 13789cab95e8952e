#include "draw/heat_cells.h"

#include <math.h>
#include <string.h>

enum { LEVELS = 5, UNDEFINED = LEVELS + 1, KEY_WIDTH = 17, LONGEST_NAME = 14, WIDEST_CELL = 8 };
enum { BARE_KEY_WIDTH = 16, BLACK = 16, WHITE = 231 };

/* Letters head the columns, whose names seldom fit. */
static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* From the deepest negative to the deepest positive, and then for what is undefined. */
static const struct {
    uint8_t colour;
    const char *plain;
} shades[] = { { 25, "=" },  { 32, "=" },  { 74, "=" },  { 117, "-" }, { 153, "-" }, { 255, " " },
               { 223, "░" }, { 216, "░" }, { 209, "▒" }, { 166, "▓" }, { 124, "█" }, { 248, "?" } };

typedef struct {
    const Heatmap *heat;
    bool has_names, lists_columns, has_numbers;
    int name_width, left, cell_width, height; /* the cells start in row 1 */
} HeatmapLayout;

size_t heatmap_most_named(int columns, int rows)
{
    const int room = MIN(rows - 1, (columns - KEY_WIDTH - LONGEST_NAME) / 2);
    return (size_t)CLAMP(room, 2, (int)strlen(letters));
}

int heatmap_natural_rows(const Heatmap *heat)
{
    const int side = (int)heat->side;
    return MAX(1 + (heat->rows && side < 20 ? side : (side + 1) / 2), FULL_KEY_ROWS);
}

Numeral heatmap_number(const Heatmap *heat, double value)
{
    Numeral number;
    const bool is_usual = heat->limit >= 0.1 && heat->limit < 10;
    g_snprintf(number.text, sizeof number.text, is_usual ? "%+.2f" : "%+.3g", value);
    if (value == 0 || (is_usual && fabs(value) < 0.005))
        number = (Numeral){ "0" };
    return number;
}

static int widest_number(const Heatmap *heat)
{
    int widest = 0;
    for (size_t at = 0; at < heat->side * heat->side; at++)
        widest = MAX(widest, text_width(heatmap_number(heat, heat->values[at]).text));
    return widest;
}

static HeatmapLayout lay_out(const Heatmap *heat, const Pane *pane)
{
    const int side = (int)heat->side;
    const int room = pane->columns - KEY_WIDTH;
    HeatmapLayout layout = { heat, .left = 1, .height = MAX(pane->rows - 1, 1) };
    if (!heat->rows || heat->side > heatmap_most_named(pane->columns, pane->rows)) {
        const int half_lines = MAX(2 * layout.height / side, 1);
        layout.height = MIN(layout.height, (half_lines * side + 1) / 2);
        layout.cell_width = CLAMP((pane->columns - BARE_KEY_WIDTH) / side, 1, half_lines + 1);
        return layout;
    }
    const int widest = MAX(text_widest(heat->rows), text_widest(heat->columns));
    layout.has_names = true;
    layout.lists_columns = heat->diagonal != 0;
    layout.name_width =
        CLAMP((room - 2 * side) / (1 + layout.lists_columns) - 3, 1, MIN(widest, LONGEST_NAME));
    layout.left = layout.name_width + 3;
    layout.cell_width =
        CLAMP((room - layout.left * (1 + layout.lists_columns)) / side, 1, WIDEST_CELL);
    layout.has_numbers = widest_number(heat) < layout.cell_width;
    layout.cell_width = layout.has_numbers ? layout.cell_width : MIN(layout.cell_width, 3);
    layout.height = side;
    return layout;
}

PlotArea heatmap_plot_area(const Panel *panel, const Pane *pane)
{
    const HeatmapLayout layout = lay_out(panel->heat, pane);
    const double side = (double)panel->heat->side;
    return (PlotArea){ { layout.left, layout.left + side * layout.cell_width },
                       { 1, 1 + layout.height },
                       { -0.5, side - 0.5 },
                       { side - 0.5, -0.5 } };
}

static int level_of(const Heatmap *heat, double value)
{
    if (isnan(value))
        return UNDEFINED;
    const int level = (int)lround(LEVELS * CLAMP(value / heat->limit, -1, 1));
    return level == 0 && heat->is_sparse ? (value > 0) - (value < 0) : level;
}

static Cell shaded(int level, gunichar plain, gunichar painted)
{
    const Ink ink = level < 0 ? INK_BLUE : INK_ORANGE;
    const bool is_deep = level != UNDEFINED && ABS(level) >= LEVELS - 1;
    return (Cell){ .glyph = plain,
                   .ink = level == 0 || level == UNDEFINED ? INK_FAINT : ink,
                   .paint = { painted, is_deep ? WHITE : BLACK, shades[LEVELS + level].colour } };
}

static gunichar texture_of(int level)
{
    return g_utf8_get_char(shades[LEVELS + level].plain);
}

static void put(Canvas *canvas, int column, int row, Cell cell)
{
    Cell *place = canvas_cell_at(canvas, (Point){ column, row });
    if (place)
        *place = cell;
}

/* One character for two values, one over the other. If their mean is negative it shows that mean
 * with a minus sign instead, so that the sign does not rest on colour alone. */
static Cell half_blocks(const Heatmap *heat, double upper, double lower)
{
    const int mean =
        level_of(heat, isnan(upper) ? lower : (isnan(lower) ? upper : (upper + lower) / 2));
    if (mean < 0)
        return shaded(mean, texture_of(mean), '-');
    Cell cell = shaded(mean, texture_of(mean), g_utf8_get_char("▀"));
    cell.paint.fore = shades[LEVELS + level_of(heat, upper)].colour;
    cell.paint.back = shades[LEVELS + level_of(heat, lower)].colour;
    return cell;
}

static void paint_half_blocks(Canvas *canvas, const HeatmapLayout *layout)
{
    const Heatmap *heat = layout->heat;
    const size_t count = 2 * (size_t)layout->height;
    for (size_t half = 0; half < count; half += 2) {
        const double *upper = heat->values + half * heat->side / count * heat->side;
        const double *lower = heat->values + (half + 1) * heat->side / count * heat->side;
        for (int x = 0; x < (int)heat->side * layout->cell_width; x++)
            put(canvas, layout->left + x, 1 + (int)half / 2,
                half_blocks(heat, upper[x / layout->cell_width], lower[x / layout->cell_width]));
    }
}

/* The cell's last character is left free for a mark. */
static void paint_named_cell(Canvas *canvas, const HeatmapLayout *layout, int row, int column)
{
    const Heatmap *heat = layout->heat;
    const double value = heat->values[(size_t)row * heat->side + (size_t)column];
    const int level = level_of(heat, value);
    const bool is_diagonal = column - row == heat->diagonal;
    const char *sign = level == 0 ? "" : (level < 0 ? "-" : "+");
    const Numeral number = heatmap_number(heat, value);
    const char *shown = isnan(value) ? "?" : (layout->has_numbers ? number.text : sign);
    g_autofree char *text =
        g_strdup_printf("%*s ", layout->cell_width - 1, is_diagonal ? "" : shown);
    for (int x = 0; x < layout->cell_width; x++) {
        const bool is_textured = !layout->has_numbers && !is_diagonal && x + 1 < layout->cell_width;
        put(canvas, layout->left + column * layout->cell_width + x, 1 + row,
            shaded(level, is_textured ? texture_of(level) : (gunichar)text[x], (gunichar)text[x]));
    }
}

static void put_text(Canvas *canvas, int column, int row, const char *text, int width, Ink ink)
{
    g_autofree char *fitted = text_shorten(text, width);
    canvas_text(canvas, column, row, fitted, ink, false);
}

static void paint_names(Canvas *canvas, const HeatmapLayout *layout)
{
    const Heatmap *heat = layout->heat;
    const int right = layout->left + (int)heat->side * layout->cell_width + 1;
    const bool names_fit = text_widest(heat->columns) < layout->cell_width;
    for (int i = 0; i < (int)heat->side; i++) {
        const char letter[] = { letters[i], '\0' };
        const char *name = heat->rows->pdata[i];
        const char *heading = names_fit ? heat->columns->pdata[i] : letter;
        const int end = layout->left - (names_fit || layout->lists_columns ? 1 : 3);
        put_text(canvas, end - MIN(text_width(name), layout->name_width), 1 + i, name,
                 layout->name_width, INK_PLAIN);
        canvas_text(canvas, layout->left + (i + 1) * layout->cell_width - 1 - text_width(heading),
                    0, heading, names_fit ? INK_PLAIN : INK_FAINT, false);
        if (!names_fit)
            canvas_text(canvas, layout->lists_columns ? right : layout->left - 2, 1 + i, letter,
                        INK_FAINT, false);
        if (!names_fit && layout->lists_columns)
            put_text(canvas, right + 2, 1 + i, heat->columns->pdata[i], layout->name_width,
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
        cell->paint = (Paint){ cell->paint.glyph, WHITE, BLACK };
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
    cell->ink = INK_PLAIN;
    if (!layout->has_names)
        cell->paint.fore = BLACK;
}

static void paint_marks(Canvas *canvas, const HeatmapLayout *layout, const Layer *layer)
{
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point at = g_array_index(layer->points, Point, i);
        const int left = layout->left + (int)lround(at.x) * layout->cell_width;
        const int row =
            1 + (int)((round(at.y) + 0.5) * layout->height / (double)layout->heat->side);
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

static void paint_key(Canvas *canvas, const Panel *panel, const HeatmapLayout *layout)
{
    const Heatmap *heat = layout->heat;
    const int left =
        layout->left * (1 + layout->lists_columns) + (int)heat->side * layout->cell_width + 1;
    g_autoptr(GPtrArray) legend = legend_of(panel, layout);
    int row = 0;
    for (size_t i = 0; i < legend->len; i++)
        put_text(canvas, left, row++, legend->pdata[i], canvas->columns - left, INK_PLAIN);
    const int least = heat->has_negatives ? -LEVELS : 0;
    const int room = canvas->rows - row;
    for (int level = LEVELS; level >= least; level--) {
        const bool is_end = level == 0 || ABS(level) == LEVELS;
        if (room <= LEVELS - least && !is_end && (ABS(level) != 2 || room < 5))
            continue;
        Numeral number = { "0" };
        if (level)
            g_snprintf(number.text, sizeof number.text, "%+.3g", heat->limit * level / LEVELS);
        for (int x = 0; x < 2; x++)
            put(canvas, left + x, row, shaded(level, texture_of(level), level < 0 ? '-' : ' '));
        canvas_text(canvas, left + 3, row++, number.text, is_end ? INK_PLAIN : INK_FAINT, false);
    }
}

Canvas *heatmap_paint(const Panel *panel, const Pane *pane)
{
    Canvas *canvas = canvas_new(pane->columns, pane->rows);
    const HeatmapLayout layout = lay_out(panel->heat, pane);
    const int side = (int)panel->heat->side;
    for (int at = 0; layout.has_names && at < side * side; at++)
        paint_named_cell(canvas, &layout, at / side, at % side);
    (layout.has_names ? paint_names : paint_half_blocks)(canvas, &layout);
    for (size_t l = 0; l < panel->layers->len; l++)
        paint_marks(canvas, &layout, panel->layers->pdata[l]);
    paint_key(canvas, panel, &layout);
    return canvas;
}
