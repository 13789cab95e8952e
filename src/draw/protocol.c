#include "draw/protocol.h"

#include "draw/sixel.h"

#include <string.h>

enum { KITTY_CHUNK = 4096, XTERM_LONGEST = 1000 };

static void draw_sixel(GString *out, const Piece *piece, unsigned number G_GNUC_UNUSED)
{
    g_string_append_len(out, g_bytes_get_data(piece->data, NULL),
                        (gssize)g_bytes_get_size(piece->data));
}

static char *in_base64(GBytes *data)
{
    return g_base64_encode(g_bytes_get_data(data, NULL), g_bytes_get_size(data));
}

/* Transmit and show (a=T) a PNG (f=100) over so many columns and rows, with no answer (q=2). A
 * named one leaves the cursor alone (C=1), so that it cannot scroll. m=1 says that more chunks
 * follow. */
static void draw_kitty(GString *out, const Piece *piece, unsigned number)
{
    g_autofree char *text = in_base64(piece->data);
    const size_t length = strlen(text);
    g_string_append_printf(out, "\033_Ga=T,f=100,c=%d,r=%d,", piece->cells.width,
                           piece->cells.height);
    if (number)
        g_string_append_printf(out, "i=%u,p=1,C=1,", number);
    for (size_t at = 0; at == 0 || at < length; at += KITTY_CHUNK)
        g_string_append_printf(out, "%sq=2,m=%d;%.*s\033\\", at ? "\033_G" : "",
                               at + KITTY_CHUNK < length, KITTY_CHUNK, text + at);
}

/* A capital after "d=" also frees the terminal's copy. */
static void remove_kitty(GString *out, unsigned number)
{
    g_string_append_printf(out, "\033_Ga=d,d=I,i=%u,q=2\033\\", number);
}

static void draw_iterm2(GString *out, const Piece *piece, unsigned number G_GNUC_UNUSED)
{
    g_autofree char *text = in_base64(piece->data);
    g_string_append_printf(
        out, "\033]1337;File=inline=1;size=%zu;width=%d;height=%d;preserveAspectRatio=0:%s\a",
        g_bytes_get_size(piece->data), piece->cells.width, piece->cells.height, text);
}

const Protocol protocols[GRAPHICS_COUNT] = {
    [GRAPHICS_SIXEL] = { sixel_encode, draw_sixel, .longest = XTERM_LONGEST },
    [GRAPHICS_KITTY] = { bitmap_to_png, draw_kitty, remove_kitty,
                         .remove_all = "\033_Ga=d,d=A,q=2\033\\" },
    [GRAPHICS_ITERM2] = { bitmap_to_png, .draw = draw_iterm2 },
};
