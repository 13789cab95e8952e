#include "tui/menu.h"

#include "tui/ui.h"

#include <string.h>

enum { WIDEST_LABEL = 30, TICK_WIDTH = 3 };

static Suggestion *match_at(const Menu *menu, size_t match)
{
    return menu->suggestions->pdata[indices_at(menu->matches, match)];
}

static void narrow(Menu *menu)
{
    g_array_set_size(menu->matches, 0);
    menu->cursor = NOT_FOUND;
    for (size_t i = 0; i < menu->suggestions->len; i++) {
        const Suggestion *suggestion = menu->suggestions->pdata[i];
        if (menu->query && !text_contains(suggestion->label, menu->query))
            continue;
        if (suggestion->current && menu->cursor == NOT_FOUND && !menu->query)
            menu->cursor = menu->matches->len;
        g_array_append_val(menu->matches, i);
    }
    if (menu->cursor == NOT_FOUND)
        menu->cursor = 0;
}

void menu_init(Menu *menu, GPtrArray *suggestions)
{
    *menu = (Menu){ .suggestions = suggestions, .matches = indices_new() };
    narrow(menu);
}

void menu_clear(Menu *menu)
{
    g_ptr_array_unref(menu->suggestions);
    g_array_unref(menu->matches);
    g_free(menu->query);
}

Suggestion *menu_selected(const Menu *menu)
{
    return menu->cursor < menu->matches->len ? match_at(menu, menu->cursor) : NULL;
}

static bool starts_group(const Menu *menu, size_t match)
{
    const char *heading = match_at(menu, match)->heading;
    return heading && (match == 0 || !text_equal(heading, match_at(menu, match - 1)->heading));
}

/* The line that a match is on, counting headings. */
static size_t line_of(const Menu *menu, size_t match)
{
    size_t line = match;
    for (size_t m = 0; m <= match && m < menu->matches->len; m++)
        line += starts_group(menu, m);
    return line;
}

int menu_lines(const Menu *menu)
{
    return (int)line_of(menu, menu->matches->len) + (menu->query != NULL);
}

/* Its key stands at the right of its label. */
static int width_of(const Suggestion *suggestion)
{
    return text_width(suggestion->label) + (suggestion->key ? 2 + text_width(suggestion->key) : 0);
}

static const char *words_of(const Suggestion *suggestion)
{
    return suggestion->obstacle ? suggestion->obstacle : suggestion->means;
}

/* The selected suggestion's words may run on into a second row. */
static int rows_of(const Menu *menu, size_t match, int room)
{
    return 1 + (match == menu->cursor && text_width(words_of(match_at(menu, match))) > room);
}

static void draw_offer(const Menu *menu, size_t match, int label_width, Rect line)
{
    const Suggestion *suggestion = match_at(menu, match);
    const bool selected = match == menu->cursor;
    const Style style =
        (selected ? STYLE_REVERSE : 0) | (suggestion->obstacle ? INK_FAINT : INK_PLAIN);
    draw_text(&line, STYLE_BOLD, selected ? "›" : " ");
    if (menu->ticks)
        draw_text(&line, INK_PLAIN,
                  suggestion->current ? "[x] " : (selected && menu->trying ? "[+] " : "[ ] "));
    else
        draw_text(&line, INK_PLAIN, suggestion->current ? "• " : "  ");
    Rect label = rect_take_left(&line, label_width);
    label.height = MIN(label.height, 1);
    draw_fill(label, style, " ");
    if (suggestion->key)
        draw_text_right(&label, selected ? style : STYLE_KEY, suggestion->key);
    draw_text(&label, style, "%s", suggestion->label);
    rect_take_left(&line, 2);
    if (line.height > 1)
        draw_paragraph(&line, INK_PLAIN, words_of(suggestion));
    else
        draw_text(&line, selected ? INK_PLAIN : INK_FAINT, "%s", words_of(suggestion));
}

bool menu_draw(Menu *menu, Rect area)
{
    if (menu->query) {
        Rect line = rect_take_bottom(&area, 1);
        draw_text(&line, INK_PLAIN, " / %s", menu->query);
        draw_cursor(line.x, line.y);
    }
    int label_width = 0;
    for (size_t m = 0; m < menu->matches->len && label_width < WIDEST_LABEL; m++)
        label_width = MAX(label_width, MIN(width_of(match_at(menu, m)), WIDEST_LABEL));
    const size_t total = line_of(menu, menu->matches->len);
    const int room = area.width - label_width - (menu->ticks ? 7 : 5);
    const size_t rows = (size_t)MAX(
        area.height - (menu_selected(menu) ? rows_of(menu, menu->cursor, room) - 1 : 0), 1);
    if (menu_selected(menu)) {
        const size_t at = line_of(menu, menu->cursor);
        /* A menu opens with its cursor in the middle. A list of tick boxes opens at its top,
         * where the likeliest choices are. */
        if (menu->page == 0 && !menu->ticks)
            menu->first_line = ui_scroll(0, MIN(at + rows / 2, total - 1), total, rows);
        menu->first_line =
            ui_scroll(menu->first_line, at - starts_group(menu, menu->cursor), total, rows);
        menu->first_line = ui_scroll(menu->first_line, at, total, rows);
    }
    menu->page = area.height;
    menu->area = area;
    menu->room = room;
    for (size_t m = 0, line = 0; m < menu->matches->len && area.height > 0; m++) {
        if (starts_group(menu, m) && line++ >= menu->first_line) {
            Rect heading = rect_take_top(&area, 1);
            draw_text(&heading, STYLE_BOLD, " %s", match_at(menu, m)->heading);
        }
        if (line++ >= menu->first_line)
            draw_offer(menu, m, label_width, rect_take_top(&area, rows_of(menu, m, room)));
    }
    return menu->first_line + rows < total;
}

/* The match that was drawn at a cell, or NOT_FOUND. */
static size_t match_under(const Menu *menu, int x, int y)
{
    Rect area = menu->area;
    for (size_t m = 0, line = 0; m < menu->matches->len && area.height > 0; m++) {
        rect_take_top(&area, starts_group(menu, m) && line++ >= menu->first_line);
        if (line++ >= menu->first_line &&
            rect_holds(rect_take_top(&area, rows_of(menu, m, menu->room)), x, y))
            return m;
    }
    return NOT_FOUND;
}

/* A click selects a suggestion, and another takes it. One on a tick box ticks that. */
static bool click(Menu *menu)
{
    int x = 0;
    int y = 0;
    terminal_pointer(&x, &y);
    const size_t match = match_under(menu, x, y);
    if (match == NOT_FOUND)
        return false;
    if (menu->ticks && x <= menu->area.x + TICK_WIDTH)
        terminal_press(' ');
    else if (match == menu->cursor)
        terminal_press(KEY_RETURN);
    menu->cursor = match;
    return true;
}

static bool edit_query(Menu *menu, gunichar key)
{
    const bool printable = key < KEY_ARROW_UP && g_unichar_isgraph(key);
    if (!printable && key != KEY_RUBOUT)
        return false;
    g_autoptr(GString) query = g_string_new(menu->query);
    const bool ends = !printable && query->len == 0;
    if (printable)
        g_string_append_unichar(query, key);
    else if (!ends)
        g_string_truncate(query, (size_t)(g_utf8_prev_char(query->str + query->len) - query->str));
    g_free(menu->query);
    menu->query = ends ? NULL : g_strdup(query->str);
    narrow(menu);
    return true;
}

/* Its first cell is searched for. */
static void paste_query(Menu *menu, const char *text)
{
    g_autofree char *cell = g_strndup(text, strcspn(text, "\r\n\t"));
    g_autofree char *clean = text_clean(g_strstrip(cell));
    g_autofree char *before = menu->query;
    menu->query = g_strconcat(before ? before : "", clean, NULL);
    narrow(menu);
}

bool menu_key(Menu *menu, gunichar key)
{
    if (key == KEY_PASTE) {
        paste_query(menu, terminal_pasted());
        return true;
    }
    if (menu->query && edit_query(menu, key))
        return true;
    if (key == KEY_CLICK)
        return click(menu);
    if (key == '/') {
        menu->query = g_strdup("");
        return true;
    }
    const long movement = ui_movement(key, menu->page);
    const long target = (long)menu->cursor + movement;
    if (movement != 0 && menu->matches->len > 0)
        menu->cursor = (size_t)CLAMP(target, 0, (long)menu->matches->len - 1);
    return movement != 0;
}
