#include "tui/overlay.h"

#include "tui/terminal.h"

#include <curses.h>
#include <string.h>
#include <term.h>

enum { MOST_PIECES = 64 };

/* The cells under a picture hold a space that ncurses does not take for a blank, so it does not
 * clear across them. */
static const chtype filler = ' ' | A_INVIS | A_BOLD | A_DIM;

typedef struct {
    size_t count;
    Piece pieces[MOST_PIECES]; /* their cells are the screen's */
} Overlay;

static Overlay next, shown;

static void clear_overlay(Overlay *overlay)
{
    while (overlay->count > 0)
        g_bytes_unref(overlay->pieces[--overlay->count].data);
}

void overlay_begin(void)
{
    clear_overlay(&next);
}

void overlay_place(Rect area, const Piece *piece)
{
    const Box cells = { area.x + piece->cells.x, area.y + piece->cells.y, piece->cells.width,
                        piece->cells.height };
    if (next.count == MOST_PIECES)
        return;
    next.pieces[next.count++] = (Piece){ piece->protocol, cells, g_bytes_ref(piece->data) };
    attrset(A_NORMAL);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        mvhline(y, cells.x, filler, cells.width);
}

/* ncurses would save bytes by shifting lines and characters, and pictures would go with them. */
static void forbid_shifting(void)
{
    idcok(stdscr, FALSE);
    change_scroll_region = scroll_forward = scroll_reverse = parm_index = parm_rindex = NULL;
    insert_line = delete_line = parm_insert_line = parm_delete_line = NULL;
}

/* The piece that has the same cells and protocol, or NULL. */
static const Piece *counterpart(const Overlay *overlay, const Piece *piece)
{
    for (const Piece *other = overlay->pieces; other < overlay->pieces + overlay->count; other++)
        if (other->protocol == piece->protocol &&
            memcmp(&other->cells, &piece->cells, sizeof(Box)) == 0)
            return other;
    return NULL;
}

/* Pieces do not overlap, so a corner names one. */
static unsigned number_of(const Piece *piece)
{
    return 1 + ((unsigned)piece->cells.y << 16 | (unsigned)piece->cells.x);
}

static void append_piece(GString *out, const Piece *piece)
{
    g_string_append_printf(out, "\033[%d;%dH", piece->cells.y + 1, piece->cells.x + 1);
    piece->protocol->draw(out, piece, number_of(piece));
    terminal_on_leaving(piece->protocol->remove_all);
}

/* Where text replaces pixels, spaces are sure to; not all ways of erasing are. */
static void append_removal(GString *out, const Piece *piece, bool screen_is_cleared)
{
    const Box cells = piece->cells;
    if (piece->protocol->remove)
        piece->protocol->remove(out, number_of(piece));
    else
        for (int y = cells.y; !screen_is_cleared && y < cells.y + cells.height; y++)
            g_string_append_printf(out, "\033[%d;%dH%*s", y + 1, cells.x + 1, cells.width, "");
}

/* The cursor is saved and restored, so that ncurses still knows where it is. */
static void flush(GString *out)
{
    if (out->len > 0)
        printf("\0337\033[m%s\0338", out->str);
    fflush(stdout);
    g_string_truncate(out, 0);
}

void overlay_show(void)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const bool afresh = terminal_starts_afresh();
    if (next.count > 0)
        forbid_shifting();
    for (const Piece *piece = shown.pieces; piece < shown.pieces + shown.count; piece++)
        if (afresh || !counterpart(&next, piece))
            append_removal(out, piece, afresh);
    flush(out);
    draw_show();
    for (const Piece *piece = next.pieces; piece < next.pieces + next.count; piece++) {
        const Piece *before = afresh ? NULL : counterpart(&shown, piece);
        if (!before || !g_bytes_equal(before->data, piece->data))
            append_piece(out, piece);
    }
    flush(out);
    clear_overlay(&shown);
    shown = next;
    next.count = 0;
}
