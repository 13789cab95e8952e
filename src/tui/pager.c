#include "tui/pager.h"

#include <string.h>

enum { KEY_WIDTH = 14, WIDEST_TEXT = 100 };

typedef struct {
    Dialog dialog;
    char *title, *text;
    long first, page;
    Rect area;
    bool has_more;
} Pager;

/* Wraps each line under its own indent, or under the text after its key. */
static GPtrArray *wrap_lines(const char *text, int width, int page)
{
    GPtrArray *lines = strings_new();
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        if (**paragraph == '\f') {
            while (page > 0 && lines->len % (guint)page != 0)
                strings_add(lines, "%s", "");
            continue;
        }
        const char *tab = strchr(*paragraph, '\t');
        const int lead = (int)(tab ? (size_t)(tab + 1 - *paragraph) : strspn(*paragraph, " "));
        g_autoptr(GPtrArray) parts =
            text_wrap(*paragraph + lead, MIN(width, WIDEST_TEXT) - 2 - (tab ? KEY_WIDTH : lead));
        for (size_t i = 0; i < parts->len; i++)
            strings_add(lines, "%.*s%s", tab && i ? 1 : lead, tab && i ? tab : *paragraph,
                        (const char *)parts->pdata[i]);
        if (parts->len == 0 && paragraph[1])
            strings_add(lines, "%s", "");
    }
    return lines;
}

static int height(const Dialog *dialog, Rect room)
{
    g_autoptr(GPtrArray) lines = wrap_lines(((const Pager *)dialog)->text, room.width, 0);
    return MIN((int)lines->len + 1, room.height * 2 / 3);
}

static void draw_line(const char *text, Rect line)
{
    rect_take_left(&line, 1);
    const char *tab = strchr(text, '\t');
    if (tab) {
        Rect key = rect_take_left(&line, KEY_WIDTH);
        draw_text(&key, STYLE_KEY, " %.*s", (int)(tab - text), text);
        text = tab + 1;
    }
    const bool is_heading = g_str_has_prefix(text, "# ");
    draw_text(&line, is_heading ? STYLE_BOLD : INK_PLAIN, "%s", is_heading ? text + 2 : text);
}

static void draw(Dialog *dialog, Rect area)
{
    Pager *pager = (Pager *)dialog;
    g_autoptr(GPtrArray) lines = wrap_lines(pager->text, area.width, area.height - 1);
    pager->area = area;
    Rect rule = rect_take_top(&area, 1);
    pager->page = area.height;
    pager->first = MAX(MIN(pager->first, (long)lines->len - pager->page), 0);
    draw_rule(rule, pager->title);
    const bool more = pager->has_more = pager->first + pager->page < (long)lines->len;
    draw_text_right(&rule, INK_FAINT, more ? " more ↓ " : "");
    dialog->hints = more || pager->first > 0 ? "↑↓ scroll|Space next page|Esc close" : "Esc close";
    for (size_t i = (size_t)pager->first; i < lines->len && area.height > 0; i++)
        draw_line(lines->pdata[i], rect_take_top(&area, 1));
}

static void key(Dialog *dialog, Ui *ui, gunichar pressed)
{
    Pager *pager = (Pager *)dialog;
    int x = 0;
    int y = 0;
    terminal_pointer(&x, &y);
    /* A click on the text turns the page; one after the last, or elsewhere, closes it. */
    const bool turns = pressed == ' ' ||
                       (pressed == KEY_CLICK && pager->has_more && rect_holds(pager->area, x, y));
    const long movement = ui_movement(turns ? KEY_PAGE_DOWN : pressed, pager->page);
    pager->first = MAX(pager->first + movement, 0);
    if (movement == 0)
        ui_set_dialog(ui, NULL);
    if (pressed == ':')
        ui->passed_key = pressed;
}

static void release(Dialog *dialog)
{
    Pager *pager = (Pager *)dialog;
    g_free(pager->title);
    g_free(pager->text);
    g_free(pager);
}

void pager_open(Ui *ui, const char *title, char *text, bool whole_screen)
{
    Pager *pager = NEW(Pager, 1);
    pager->dialog = (Dialog){ height, draw, key, release, "↑↓ scroll|Esc close", whole_screen };
    pager->title = g_strdup(title);
    pager->text = text;
    ui_set_dialog(ui, &pager->dialog);
}
