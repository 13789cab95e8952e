#include "tui/draw.h"

#include <curses.h>
#include <stdarg.h>
#include <string.h>

static attr_t inks[INK_COUNT];
static bool monochrome;
static bool rich; /* in colours */
static bool unicode;
static Background shade;
static int cursor_x, cursor_y;

/* ncurses knows 256 colours. Where there is true colour, a frame's painted cells are sent again
 * after ncurses has drawn them. */
typedef struct {
    int x, y;
    Paint paint;
    short pair;
} PaintedCell;
static GArray *painted;

Rect rect_take_top(Rect *rect, int rows)
{
    const Rect strip = { rect->x, rect->y, rect->width, CLAMP(rows, 0, rect->height) };
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect rect_take_bottom(Rect *rect, int rows)
{
    rows = CLAMP(rows, 0, rect->height);
    rect->height -= rows;
    return (Rect){ rect->x, rect->y + rect->height, rect->width, rows };
}

Rect rect_take_left(Rect *rect, int columns)
{
    const Rect strip = { rect->x, rect->y, CLAMP(columns, 0, rect->width), rect->height };
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect rect_take_right(Rect *rect, int columns)
{
    columns = CLAMP(columns, 0, rect->width);
    rect->width -= columns;
    return (Rect){ rect->x + rect->width, rect->y, columns, rect->height };
}

void draw_init(void)
{
    static const short basic[INK_COUNT] = { -1,           -1,          COLOR_CYAN,
                                            COLOR_RED,    COLOR_GREEN, COLOR_MAGENTA,
                                            COLOR_YELLOW, COLOR_BLUE };
    const char *no_colour = g_getenv("NO_COLOR");
    unicode = g_get_charset(NULL);
    monochrome = (no_colour && *no_colour) || !has_colors() || start_color() == ERR ||
                 use_default_colors() == ERR;
    rich = !monochrome && COLORS == 256;
    for (short ink = 1; !monochrome && ink < INK_COUNT; ink++) {
        init_pair(ink, (rich ? ink_palette : basic)[ink], -1);
        inks[ink] = (attr_t)COLOR_PAIR(ink);
    }
    if (rich && paint_is_true_colour() && !painted)
        painted = g_array_new(FALSE, FALSE, sizeof(PaintedCell));
    if (!rich)
        inks[INK_FAINT] = A_DIM;
}

/* Cyan and the palette's middle blue and grey are too pale for text on white. */
void draw_set_background(Background background)
{
    enum { DARK_BLUE = 25, DARK_GREY = 241 };
    if (background == BACKGROUND_LIGHT && shade != background && !monochrome) {
        init_pair(INK_BLUE, rich ? DARK_BLUE : COLOR_BLUE, -1);
        init_pair(INK_FAINT, rich ? DARK_GREY : -1, -1);
    }
    shade = background;
}

/* None of eight colours can be read on both black and white, so there a key may be only bold. */
static attr_t ink_of(Style style)
{
    return style & STYLE_OF_KEY && !rich && shade == BACKGROUND_UNKNOWN ? 0
                                                                        : inks[style & STYLE_INK];
}

bool draw_is_monochrome(void)
{
    return monochrome;
}

Rect draw_screen(void)
{
    return (Rect){ 0, 0, COLS, LINES };
}

void draw_begin(void)
{
    erase();
    if (painted)
        g_array_set_size(painted, 0);
    cursor_y = -1;
}

void draw_cursor(int x, int y)
{
    cursor_x = x;
    cursor_y = y;
}

/* Nothing drawn later has covered it. */
static bool still_shows(const PaintedCell *cell)
{
    cchar_t shown;
    wchar_t characters[CCHARW_MAX + 1];
    attr_t attributes = 0;
    short pair = 0;
    return mvwin_wch(curscr, cell->y, cell->x, &shown) == OK &&
           getcchar(&shown, characters, &attributes, &pair, NULL) == OK && pair == cell->pair;
}

/* Leaves the cursor and the colours as ncurses believes them to be. */
static void send_true_colours(void)
{
    g_autoptr(GString) out = g_string_new("\0337");
    const int cursor[] = { getcury(curscr), getcurx(curscr) };
    const PaintedCell *last = NULL;
    for (size_t i = 0; i < painted->len; i++) {
        const PaintedCell *cell = &g_array_index(painted, PaintedCell, i);
        if (!still_shows(cell))
            continue;
        if (!last || cell->y != last->y || cell->x != last->x + 1)
            g_string_append_printf(out, "\033[%d;%dH", cell->y + 1, cell->x + 1);
        if (!last || cell->paint.fore.rgb != last->paint.fore.rgb ||
            cell->paint.back.rgb != last->paint.back.rgb)
            g_string_append(out, paint_code(cell->paint).text);
        g_string_append_unichar(out, cell->paint.glyph);
        last = cell;
    }
    wmove(curscr, cursor[0], cursor[1]);
    printf("%s\0338", out->str);
    fflush(stdout);
}

void draw_show(void)
{
    curs_set(cursor_y >= 0);
    move(MAX(cursor_y, 0), cursor_y >= 0 ? cursor_x : 0);
    touchwin(stdscr);
    refresh();
    if (painted && painted->len > 0)
        send_true_colours();
}

static void put_character(int x, int y, Style style, gunichar c)
{
    const attr_t attributes = ink_of(style) | (style & STYLE_BOLD ? A_BOLD : 0) |
                              (style & STYLE_REVERSE ? A_REVERSE : 0) |
                              (style & STYLE_DIM ? A_DIM : 0) |
                              (style & STYLE_UNDERLINE ? A_UNDERLINE : 0);
    attrset((int)attributes);
    const wchar_t wide = unicode ? (wchar_t)c : (wchar_t)text_ascii(c);
    if (unicode || text_char_width(c) > 0)
        mvaddnwstr(y, x, &wide, 1);
}

void draw_text(Rect *line, Style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *fitted = text_shorten(valid, line->height > 0 ? line->width : 0);
    for (const char *at = fitted; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at);
        put_character(rect_take_left(line, text_char_width(c)).x, line->y, style, c);
    }
}

void draw_text_right(Rect *line, Style style, const char *text)
{
    Rect place = rect_take_right(line, text_width(text));
    draw_text(&place, style, "%s", text);
}

void draw_cell(Rect *line, int width, Style style, const char *text)
{
    Rect cell = rect_take_left(line, width);
    draw_text_right(&cell, style, text);
}

void draw_paragraph(Rect *area, Style style, const char *text)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, area->width);
    for (size_t i = 0; i < lines->len && area->height > 0; i++) {
        Rect line = rect_take_top(area, 1);
        const bool cut = area->height == 0 && i + 1 < lines->len;
        draw_text(&line, style, "%s%s", (const char *)lines->pdata[i], cut ? " …" : "");
    }
}

int paragraph_height(const char *text, int width)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, width);
    return (int)lines->len;
}

void draw_briefly(Rect *area, Style style, const char *text)
{
    Rect lines = rect_take_top(area, MIN(paragraph_height(text, area->width), 2));
    draw_paragraph(&lines, style, text);
}

void draw_fill(Rect area, Style style, const char *character)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            put_character(x, y, style, g_utf8_get_char(character));
}

void draw_rule(Rect line, const char *title)
{
    draw_fill(line, INK_FAINT, "─");
    rect_take_left(&line, 1);
    if (title)
        draw_text(&line, STYLE_BOLD, " %s ", title);
}

void draw_hints(Rect line, const char *hints)
{
    g_auto(GStrv) each = g_strsplit(hints, "|", -1);
    for (size_t i = 0; each[i]; i++) {
        const int key = (int)strcspn(each[i], " ");
        if (text_width(each[i]) > line.width)
            continue;
        draw_text(&line, STYLE_KEY, "%.*s", key, each[i]);
        draw_text(&line, INK_PLAIN, "%s", each[i] + key);
        rect_take_left(&line, 2);
    }
}

/* A pair of colours is set up when it is first needed. */
static short pair_of(Paint paint)
{
    static uint8_t pairs[UINT8_MAX + 1][UINT8_MAX + 1];
    static uint8_t next = INK_COUNT;
    uint8_t *pair = &pairs[paint.fore.number][paint.back.number];
    if (!*pair && next < UINT8_MAX)
        init_pair(*pair = next++, paint.fore.number, paint.back.number);
    return *pair;
}

static void put_paint(int x, int y, Paint paint)
{
    const wchar_t wide = (wchar_t)paint.glyph;
    const PaintedCell cell = { x, y, paint, pair_of(paint) };
    if (painted)
        g_array_append_val(painted, cell);
    attr_set(A_NORMAL, cell.pair, NULL);
    mvaddnwstr(y, x, &wide, 1);
}

void draw_canvas(Rect area, const Canvas *canvas)
{
    for (int row = 0; row < MIN(canvas->rows, area.height); row++) {
        for (int column = 0; column < MIN(canvas->columns, area.width); column++) {
            const Cell *cell = canvas_cell(canvas, column, row);
            /* Braille dots are small, so they are bold unless they are meant to be faint. */
            const Style weight = cell->bold || cell->dots ? STYLE_BOLD : 0;
            const Style style = cell->ink | (cell->is_faint ? STYLE_DIM : weight) |
                                (cell->reverse ? STYLE_REVERSE : 0);
            if (rich && unicode && cell->paint.glyph)
                put_paint(area.x + column, area.y + row, cell->paint);
            else if (cell_character(cell))
                put_character(area.x + column, area.y + row, style, cell_character(cell));
        }
    }
}
