/* libFuzzer's way into what is read from gnuplot: its SVG, and its sixel. */
#include "draw/svg.h"
#include "draw/sixel.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_as_svg(const char *bytes, size_t size)
{
    const Pane pane = { .columns = 40, .rows = 12 };
    Error err;
    g_autoptr(Canvas) canvas = svg_parse(bytes, size, &pane, &err);
    g_autofree char *text = canvas ? canvas_as_text(canvas, true) : NULL;
    if (text && (!g_utf8_validate(text, -1, NULL) || strpbrk(text, "\033\r\t")))
        abort();
}

/* The only escapes that reach the terminal are the picture's first and last. */
static void read_as_sixel(const char *bytes, size_t size)
{
    g_autofree char *output = g_strndup(bytes, size);
    g_autoptr(GBytes) picture = sixel_adapt(output, &(Raster){ .foreground = { { 1, 1, 1 } } });
    size_t length = 0;
    const char *text = picture ? g_bytes_get_data(picture, &length) : NULL;
    for (size_t i = 1; i + 2 < length; i++)
        if (!g_ascii_isprint(text[i]))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_svg((const char *)data, size);
    read_as_sixel((const char *)data, size);
    return 0;
}
