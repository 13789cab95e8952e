/* libFuzzer's way into the reading of gnuplot's SVG. */
#include "draw/svg.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_svg((const char *)data, size);
    return 0;
}
