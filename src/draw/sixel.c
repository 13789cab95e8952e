#include "draw/sixel.h"

/* A sixel is a column of six pixels, written as '?' plus a bit for each that has the current
 * colour. So a band of six rows is written once for each of its colours. */
enum { BAND = 6, SHORTEST_REPEAT = 4 };

/* One colour's part of a band. */
typedef struct {
    GString *text;
    int end;       /* of the columns taken so far */
    int bits, run; /* the last sixel, and how many of it are not yet in the text */
} Pass;

static void append_number(GString *text, int number)
{
    char digits[12];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    g_string_append_len(text, digits + start, (gssize)(sizeof digits - start));
}

static void end_run(Pass *pass)
{
    if (pass->run >= SHORTEST_REPEAT) {
        g_string_append_c(pass->text, '!');
        append_number(pass->text, pass->run);
        pass->run = 1;
    }
    for (; pass->run > 0; pass->run--)
        g_string_append_c(pass->text, (char)('?' + pass->bits));
}

static void add_sixels(Pass *pass, int bits, int count)
{
    if (bits != pass->bits)
        end_run(pass);
    pass->bits = bits;
    pass->run += count;
    pass->end += count;
}

static void add_column(Pass *passes, const uint8_t *top, size_t stride, int rows, int x)
{
    for (int row = 0; row < rows; row++) {
        const uint8_t colour = top[(size_t)row * stride];
        Pass *pass = &passes[colour];
        if (pass->end > x)
            continue;
        int bits = 0;
        for (int other = row; other < rows; other++)
            bits |= (top[(size_t)other * stride] == colour) << other;
        if (pass->end < x)
            add_sixels(pass, 0, x - pass->end);
        add_sixels(pass, bits, 1);
    }
}

/* '$' goes back to the start of the band. */
static void append_band(GString *text, Pass *passes, const Bitmap *bitmap, Box band)
{
    for (int x = 0; x < band.width; x++)
        add_column(passes, bitmap_at(bitmap, band.x + x, band.y), (size_t)bitmap->width,
                   band.height, x);
    for (size_t colour = 0; colour < bitmap->colours; colour++) {
        Pass *pass = &passes[colour];
        if (pass->end == 0)
            continue;
        end_run(pass);
        g_string_append_c(text, '#');
        append_number(text, (int)colour);
        g_string_append_len(text, pass->text->str, (gssize)pass->text->len);
        g_string_append_c(text, '$');
        *pass = (Pass){ .text = g_string_truncate(pass->text, 0) };
    }
    g_string_truncate(text, text->len - 1);
}

static int per_cent(uint8_t part)
{
    return (100 * part + 127) / 255;
}

GBytes *sixel_encode(const Bitmap *bitmap, Box box)
{
    /* "9;1" leaves unset pixels alone, so that the last band does not erase the text below. */
    GString *text = g_string_new(NULL);
    g_string_printf(text, "\033P9;1q\"1;1;%d;%d", box.width, box.height);
    Pass passes[MOST_COLOURS] = { { NULL } };
    for (size_t colour = 0; colour < bitmap->colours; colour++) {
        const uint8_t *rgb = bitmap->palette[colour];
        g_string_append_printf(text, "#%zu;2;%d;%d;%d", colour, per_cent(rgb[0]), per_cent(rgb[1]),
                               per_cent(rgb[2]));
        passes[colour].text = g_string_new(NULL);
    }
    /* '-' goes down a band. One after the last would move the cursor, and might scroll. */
    for (int y = 0; y < box.height; y += BAND)
        append_band(g_string_append(text, y ? "-" : ""), passes, bitmap,
                    (Box){ box.x, box.y + y, box.width, MIN(BAND, box.height - y) });
    for (size_t colour = 0; colour < bitmap->colours; colour++)
        g_string_free(passes[colour].text, TRUE);
    return g_string_free_to_bytes(g_string_append(text, "\033\\"));
}
