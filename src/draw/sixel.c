#include "draw/sixel.h"

#include "draw/gnuplot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The size, at 96 pixels to the inch, of a monospaced font whose letters are a pixel wide. */
static const double points_per_pixel = 1.245;

/* Translucent points take gnuplot about 40 ms for each million pixels. */
enum { MOST_BLENDED_PIXELS = 400000 };

bool raster_equal(const Raster *a, const Raster *b)
{
    bool equal = a->cell_width == b->cell_width && a->cell_height == b->cell_height &&
                 a->few_colours == b->few_colours;
    for (size_t i = 0; i < 3; i++)
        equal &= a->background.part[i] == b->background.part[i] &&
                 a->foreground.part[i] == b->foreground.part[i];
    return equal;
}

/* Greys run from the foreground to the background, and a colour keeps its distance from its grey.
 * That is linear, so smoothed edges and translucent points stay right. */
static void append_colour(GString *picture, Rgb colour, const Raster *raster)
{
    const double light = 0.3 * colour.part[0] + 0.55 * colour.part[1] + 0.15 * colour.part[2];
    for (size_t i = 0; i < 3; i++) {
        /* gnuplot's white comes out a little short when it reduces the colours. */
        const double part = light > 0.975 ? raster->background.part[i]
                                          : light * raster->background.part[i] +
                                                (1 - light) * raster->foreground.part[i] +
                                                colour.part[i] - light;
        g_string_append_printf(picture, ";%ld", lround(100 * CLAMP(part, 0, 1)));
    }
}

/* Copies "#NUMBER", with the ";2;RED;GREEN;BLUE" that may define it, and returns what follows. */
static const char *adapt_register(GString *picture, const char *at, const Raster *raster)
{
    const size_t length = 1 + strspn(at + 1, "0123456789");
    g_string_append_len(picture, at, (gssize)length);
    at += length;
    if (!g_str_has_prefix(at, ";2;"))
        return at;
    at += strlen(";2");
    Rgb colour = { 0 };
    for (size_t i = 0; i < 3 && at[0] == ';' && g_ascii_isdigit(at[1]); i++) {
        char *end = NULL;
        colour.part[i] = (double)strtol(at + 1, &end, 10) / 100;
        at = end;
    }
    g_string_append(picture, ";2");
    append_colour(picture, colour, raster);
    return at;
}

GBytes *sixel_adapt(const char *output, const Raster *raster)
{
    const char *start = strstr(output, "\033P");
    const char *at = start ? start + 2 + strspn(start + 2, "0123456789;") : "";
    if (*at++ != 'q')
        return NULL;
    /* Sixels come in bands of six rows. "9;1" leaves unset pixels as they are, so that the last
     * band does not erase the line of text below. */
    g_autoptr(GString) picture = g_string_new("\033P9;1q");
    while (g_ascii_isprint(*at) || *at == '\n' || *at == '\r') {
        if (*at == '#')
            at = adapt_register(picture, at, raster);
        else if (g_ascii_isprint(*at++))
            g_string_append_c(picture, at[-1]);
    }
    if (!g_str_has_prefix(at, "\033\\"))
        return NULL;
    /* One more band would move the cursor, and might scroll. */
    if (g_str_has_suffix(picture->str, "-"))
        g_string_truncate(picture, picture->len - 1);
    g_string_append(picture, "\033\\");
    return g_string_free_to_bytes(g_steal_pointer(&picture));
}

/* gnuplot draws with one font, whereas a terminal falls back on others. So text beyond Latin, Greek
 * and Cyrillic is drawn in cells. */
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

/* The script sizes its marks by the variable `marks`. */
static char *with_terminal(const char *body, const Pane *pane, const Raster *raster)
{
    const int width = raster->cell_width * pane->columns;
    const int height = raster->cell_height * pane->rows;
    const bool blends = !raster->few_colours && (double)width * height <= MOST_BLENDED_PIXELS;
    const double scale = raster->cell_width / 8.0;
    return g_strdup_printf(
        "if (!strstrt(GPVAL_TERMINALS, 'sixelgd')) { set print '-'; print 'none'; exit }\n"
        "set terminal sixelgd %s size %d,%d font 'monospace,%.2f' linewidth %.2f noenhanced\n"
        "marks = %.2f\n%s",
        blends ? "truecolor" : "notruecolor", width, height, points_per_pixel * raster->cell_width,
        fmax(scale, 1), scale, body);
}

bool sixel_render(const Figure *figure, const Pane *pane, const Raster *raster, GBytes **picture,
                  Progress *progress, Error *err)
{
    static atomic_bool gnuplot_lacks_sixel;
    *picture = NULL;
    /* A heatmap is made of cells already. */
    if (raster->cell_width == 0 || gnuplot_lacks_sixel || figure->panels[0].heat)
        return true;
    Pane fine = *pane;
    fine.pixels = true;
    g_autofree char *body = script_for_pane(figure, &fine);
    if (!is_within_font(body))
        return true;
    g_autofree char *script = with_terminal(body, pane, raster);
    g_autoptr(GString) output = gnuplot_run(script, progress, err);
    if (!output)
        return false;
    *picture = sixel_adapt(output->str, raster);
    gnuplot_lacks_sixel = *picture == NULL;
    return true;
}
