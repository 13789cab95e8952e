#include "tui/overlay.h"

#include <curses.h>
#include <string.h>
#include <term.h>

enum { MOST_PICTURES = 8 };

/* The cells under a picture hold a space that ncurses does not take for a blank, so it does not
 * clear across them. */
static const chtype filler = ' ' | A_INVIS | A_BOLD | A_DIM;

typedef struct {
    size_t count;
    Rect areas[MOST_PICTURES];
    GBytes *pictures[MOST_PICTURES];
} Overlay;

static Overlay next, shown;

static void clear_overlay(Overlay *overlay)
{
    while (overlay->count > 0)
        g_bytes_unref(overlay->pictures[--overlay->count]);
}

void overlay_begin(void)
{
    clear_overlay(&next);
}

void overlay_place(Rect area, GBytes *picture)
{
    if (next.count == MOST_PICTURES)
        return;
    next.areas[next.count] = area;
    next.pictures[next.count++] = g_bytes_ref(picture);
    attrset(A_NORMAL);
    for (int y = area.y; y < area.y + area.height; y++)
        mvhline(y, area.x, filler, area.width);
}

/* ncurses would save bytes by shifting lines and characters, and pictures would go with them. */
static void forbid_shifting(void)
{
    idcok(stdscr, FALSE);
    change_scroll_region = scroll_forward = scroll_reverse = parm_index = parm_rindex = NULL;
    insert_line = delete_line = parm_insert_line = parm_delete_line = NULL;
}

/* The picture that has just this area, or NULL. */
static const GBytes *picture_at(const Overlay *overlay, Rect area)
{
    for (size_t i = 0; i < overlay->count; i++)
        if (memcmp(&overlay->areas[i], &area, sizeof area) == 0)
            return overlay->pictures[i];
    return NULL;
}

/* The cursor is saved and restored, so that ncurses still knows where it is. */
static void send_picture(Rect area, GBytes *picture)
{
    printf("\0337\033[%d;%dH", area.y + 1, area.x + 1);
    fwrite(g_bytes_get_data(picture, NULL), 1, g_bytes_get_size(picture), stdout);
    fputs("\0338", stdout);
    fflush(stdout);
}

/* Text replaces pixels in every terminal; not all ways of erasing do. */
static void wipe(Rect area)
{
    fputs("\0337\033[m", stdout);
    for (int y = area.y; y < area.y + area.height; y++)
        printf("\033[%d;%dH%*s", y + 1, area.x + 1, area.width, "");
    fputs("\0338", stdout);
    fflush(stdout);
}

void overlay_show(void)
{
    if (is_cleared(curscr))
        clear_overlay(&shown);
    if (next.count > 0)
        forbid_shifting();
    for (size_t i = 0; i < shown.count; i++)
        if (!picture_at(&next, shown.areas[i]))
            wipe(shown.areas[i]);
    draw_show();
    for (size_t i = 0; i < next.count; i++) {
        const GBytes *before = picture_at(&shown, next.areas[i]);
        if (!before || !g_bytes_equal(before, next.pictures[i]))
            send_picture(next.areas[i], next.pictures[i]);
    }
    clear_overlay(&shown);
    shown = next;
    next.count = 0;
}
