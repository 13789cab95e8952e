#include "tui/tab_bar.h"

#include "tui/keys.h"
#include "tui/tabs.h"
#include "tui/views.h"

/* Remembers that a click on what has been drawn since `start` opens the view. */
static void make_link(Ui *ui, View view, Rect start, Rect rest)
{
    ui->links[view] = rect_take_left(&start, rest.x - start.x);
}

static void draw_tab(Ui *ui, View first, bool tight, Rect *line)
{
    const Rect start = *line;
    const bool is_offered = view_is_offered(ui->session, first);
    const char *name = tab_labels[first].tab;
    if (first == tab_of(ui->session->view)) {
        draw_text(line, STYLE_REVERSE | STYLE_BOLD, "[%zu %s]", tab_number(first), name);
    } else if (is_offered) {
        draw_text(line, STYLE_KEY, "%s%zu ", tight ? "" : " ", tab_number(first));
        draw_text(line, INK_PLAIN, "%s%s", name, tight ? "" : " ");
    }
    make_link(ui, first, start, *line);
    rect_take_left(line, tight && is_offered);
}

void tab_bar_draw(Ui *ui, Rect *line, int room)
{
    int spaced = 0;
    for (View view = 0; view < VIEW_COUNT; view++)
        if (tab_of(view) == view && view_is_offered(ui->session, view))
            spaced += text_width(tab_labels[view].tab) + 4;
    for (View view = 0; view < VIEW_COUNT; view++)
        if (tab_of(view) == view)
            draw_tab(ui, view, spaced > room, line);
}

static const char *key_for(View view)
{
    g_autofree char *line = g_strconcat("view ", view_choice(view).name, NULL);
    for (const Key *key = keys; key->keys[0]; key++)
        if (text_equal(key->argument, line) && key->keys[0] != KEY_RETURN)
            return key->label;
    return NULL;
}

static void draw_page(Ui *ui, View view, Rect *line)
{
    const Rect start = *line;
    const char *key = key_for(view);
    const Style style = view == ui->session->view ? STYLE_REVERSE : INK_PLAIN;
    const Numeral digit = text_count(tab_number(view));
    draw_text(line, style == INK_PLAIN ? STYLE_KEY : style, " %s", key ? key : digit.text);
    draw_text(line, style, " %s ", tab_labels[view].page);
    make_link(ui, view, start, *line);
}

void tab_bar_draw_pages(Ui *ui, Rect *area)
{
    const Session *session = ui->session;
    if (view_next_page(session, +1) == session->view)
        return;
    Rect line = rect_take_top(area, 1);
    draw_rule(line, NULL);
    for (View view = 0; view < VIEW_COUNT; view++)
        if (tab_of(view) == tab_of(session->view) && view_is_offered(session, view))
            draw_page(ui, view, &line);
}
