#include "draw/rendering.h"

#include "base/memory.h"
#include "draw/gnuplot.h"
#include "draw/heat_pixels.h"
#include "draw/script.h"
#include "draw/svg.h"

#include <math.h>
#include <string.h>

/* The size, in pngcairo's points, of a monospaced font whose letters are a pixel wide. */
static const double points_per_pixel = 1.245;

/* More would not show, and would only take longer to send. */
enum { PLOT_COLOURS = 64 };

bool raster_equal(const Raster *a, const Raster *b)
{
    return a->protocol == b->protocol && a->cell_width == b->cell_width &&
           a->cell_height == b->cell_height && a->widest == b->widest && a->tallest == b->tallest &&
           a->colours == b->colours && memcmp(&a->background, &b->background, sizeof(Rgb)) == 0 &&
           memcmp(&a->foreground, &b->foreground, sizeof(Rgb)) == 0;
}

/* gnuplot draws black on white. Here greys run from the foreground to the background, and a colour
 * keeps its distance from its grey. That is linear, so smoothed edges and translucent points stay
 * right. The palette's white is the mean of all near-whites, so it is not quite white. */
static void recolour(uint8_t *rgb, const Raster *raster)
{
    const double light = (0.3 * rgb[0] + 0.55 * rgb[1] + 0.15 * rgb[2]) / 255;
    for (size_t i = 0; i < 3; i++) {
        const double part = light * raster->background.part[i] +
                            (1 - light) * raster->foreground.part[i] + rgb[i] - 255 * light;
        rgb[i] = light > 0.985 ? raster->background.part[i] : (uint8_t)lround(CLAMP(part, 0, 255));
    }
}

/* Cuts a bitmap that covers `cells` into pieces that the terminal takes. */
static void add_pieces(Rendering *rendering, const Bitmap *bitmap, Box cells, const Raster *raster)
{
    const int widest = raster->widest ? raster->widest : cells.width;
    const int tallest = raster->tallest ? raster->tallest : cells.height;
    for (int y = 0; y < cells.height; y += tallest)
        for (int x = 0; x < cells.width; x += widest) {
            const Box part = { cells.x + x, cells.y + y, MIN(widest, cells.width - x),
                               MIN(tallest, cells.height - y) };
            const Box box = { x * raster->cell_width, y * raster->cell_height,
                              part.width * raster->cell_width, part.height * raster->cell_height };
            const Piece piece = { raster->protocol, part, raster->protocol->encode(bitmap, box) };
            g_array_append_val(rendering->pieces, piece);
        }
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            *canvas_cell_at(rendering->canvas, (Point){ x, y }) = (Cell){ 0 };
}

/* Its names and numbers stay characters. The colours are painted here, as gnuplot would take too
 * long over them. */
static void add_heatmap(Rendering *rendering, const Panel *panel, const Pane *pane,
                        const Raster *raster)
{
    rendering->canvas = heatmap_paint(panel, pane);
    const HeatAreas areas = heatmap_areas(panel, pane);
    if (areas.values.width == 0)
        return;
    const HeatGrain grain = { raster->cell_width, raster->cell_height, raster->colours };
    g_autoptr(Bitmap) values = heatmap_values_bitmap(panel, areas.values, grain);
    add_pieces(rendering, values, areas.values, raster);
    g_autoptr(Bitmap) key = heatmap_key_bitmap(panel->heat, areas.key, grain);
    add_pieces(rendering, key, areas.key, raster);
}

/* The terminal has fonts for the user's names, but the computer that runs gnuplot may not. So text
 * beyond Latin, Greek and Cyrillic is left to characters. */
static bool is_within_font(const char *script)
{
    for (const char *c = script; *c; c = g_utf8_next_char(c)) {
        const GUnicodeScript kind = *c & 0x80 ? g_unichar_get_script(g_utf8_get_char(c)) : 0;
        if (text_char_width(g_utf8_get_char(c)) > 1 ||
            (kind > G_UNICODE_SCRIPT_INHERITED && kind != G_UNICODE_SCRIPT_LATIN &&
             kind != G_UNICODE_SCRIPT_GREEK && kind != G_UNICODE_SCRIPT_CYRILLIC))
            return false;
    }
    return true;
}

static char *script_in_pixels(const Figure *figure, const Pane *pane, const Raster *raster)
{
    g_autofree char *body = script_for_pane(figure, pane);
    const double scale = raster->cell_width / 8.0;
    return g_strdup_printf(
        "if (!strstrt(GPVAL_TERMINALS, 'pngcairo')) { set print '-'; print 'none'; exit }\n"
        "set terminal pngcairo size %d,%d font 'monospace,%.2f' linewidth %.2f pointscale %.2f "
        "noenhanced\nset minussign\n%s",
        raster->cell_width * pane->columns, raster->cell_height * pane->rows,
        points_per_pixel * raster->cell_width, fmax(scale, 1), scale, body);
}

/* It leaves no canvas if the figure must be drawn in characters. */
static bool add_plot(Rendering *rendering, const Figure *figure, const Pane *pane,
                     const Raster *raster, Progress *progress, Error *err)
{
    g_autofree char *script = script_in_pixels(figure, pane, raster);
    if (!is_within_font(script))
        return true;
    g_autoptr(GString) png = gnuplot_run(script, progress, err);
    g_autoptr(Bitmap) bitmap =
        png ? bitmap_from_png(png, raster->cell_width * pane->columns,
                              raster->cell_height * pane->rows, MIN(raster->colours, PLOT_COLOURS))
            : NULL;
    if (!bitmap)
        return png != NULL;
    for (size_t colour = 0; colour < bitmap->colours; colour++)
        recolour(bitmap->palette[colour], raster);
    rendering->canvas = canvas_new(pane->columns, pane->rows);
    add_pieces(rendering, bitmap, (Box){ 0, 0, pane->columns, pane->rows }, raster);
    return true;
}

static int row_below(const Piece *piece)
{
    return piece->cells.y + piece->cells.height;
}

static int compare_last_rows(gconstpointer a, gconstpointer b)
{
    return row_below(a) - row_below(b);
}

Rendering *rendering_new(const Figure *figure, const Pane *pane, const Raster *raster,
                         Progress *progress, Error *err)
{
    g_autoptr(Rendering) rendering = NEW(Rendering, 1);
    rendering->pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    rendering->pane = *pane;
    rendering->pane.pixels = raster->protocol != NULL;
    if (raster->protocol && figure->panels[0].heat)
        add_heatmap(rendering, &figure->panels[0], &rendering->pane, raster);
    else if (raster->protocol &&
             !add_plot(rendering, figure, &rendering->pane, raster, progress, err))
        return NULL;
    g_array_sort(rendering->pieces, compare_last_rows);
    if (!rendering->canvas) {
        rendering->pane.pixels = false;
        rendering->canvas = figure_render(figure, &rendering->pane, progress, err);
    }
    return rendering->canvas ? g_steal_pointer(&rendering) : NULL;
}

void rendering_free(Rendering *rendering)
{
    if (!rendering)
        return;
    for (guint i = 0; i < rendering->pieces->len; i++)
        g_bytes_unref(g_array_index(rendering->pieces, Piece, i).data);
    g_array_unref(rendering->pieces);
    canvas_free(rendering->canvas);
    g_free(rendering);
}

/* Terminals differ in where a picture leaves the cursor. So a piece's lines are printed first, and
 * the cursor is saved below them. */
static void append_piece(GString *text, const Piece *piece)
{
    g_string_append_printf(text, "\0337\033[%dA\033[%dG", piece->cells.height, piece->cells.x + 1);
    piece->protocol->draw(text, piece, 0);
    g_string_append(text, "\0338");
}

char *rendering_as_text(const Rendering *rendering, bool monochrome)
{
    g_autofree char *characters = canvas_as_text(rendering->canvas, monochrome);
    g_auto(GStrv) lines = g_strsplit(characters, "\n", -1);
    GString *text = g_string_new(NULL);
    const GArray *pieces = rendering->pieces;
    guint next = 0;
    for (int row = 0; row < rendering->canvas->rows; row++) {
        g_string_append_printf(text, "%s\n", lines[row]);
        while (next < pieces->len && row_below(&g_array_index(pieces, Piece, next)) == row + 1)
            append_piece(text, &g_array_index(pieces, Piece, next++));
    }
    return g_string_free(text, FALSE);
}
