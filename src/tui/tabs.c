#include "tui/tabs.h"

#include "tui/views.h"

const Tab tabs[] = {
    { "Edges", { { VIEW_EDGES, "table" }, { VIEW_COMPARE, "against the pin" } } },
    { "Pair",
      { { VIEW_PAIR, "scatter" },
        { VIEW_DEFINITIONS, "definitions" },
        { VIEW_DRIVERS, "drivers" },
        { VIEW_INFLUENCE, "influence" },
        { VIEW_MEANS, "basis" },
        { VIEW_STEPS, "cross-fitting" } } },
    { "Path", { { VIEW_PATH, "" } } },
    { "Data", { { VIEW_DATA, "" } } },
    { "Shuffle", { { VIEW_SHUFFLE, "" } } },
    { "Matrix", { { VIEW_MATRIX, "" } } },
    { "Graph", { { VIEW_GRAPH, "network" }, { VIEW_NODES, "nodes" } } },
    { "Demo", { { VIEW_DEMO, "the point" }, { VIEW_LAB, "simulation" } } },
    { .name = NULL },
};

size_t tab_of(View view)
{
    for (size_t tab = 0; tabs[tab].name; tab++)
        for (const TabPage *page = tabs[tab].pages; page->label; page++)
            if (page->view == view)
                return tab;
    return 0;
}

static bool applies(const Session *session, View view)
{
    return view == session->view || !views[view]->applies || views[view]->applies(session);
}

static size_t turn(size_t place, size_t count, int direction)
{
    return direction > 0 ? (place + 1 < count ? place + 1 : 0) : (place ? place : count) - 1;
}

View tabs_next(const Session *session, int direction)
{
    size_t tab = tab_of(session->view);
    do
        tab = turn(tab, G_N_ELEMENTS(tabs) - 1, direction);
    while (!applies(session, tabs[tab].pages[0].view));
    return tabs[tab].pages[0].view;
}

View tabs_next_page(const Session *session, int direction)
{
    const TabPage *pages = tabs[tab_of(session->view)].pages;
    size_t page = 0;
    while (pages[page].view != session->view)
        page++;
    do
        page = turn(page, MOST_PAGES, direction);
    while (!pages[page].label || !applies(session, pages[page].view));
    return pages[page].view;
}

/* Remembers that a click on what has been drawn since `start` opens the view. */
static void make_link(Ui *ui, View view, Rect start, Rect rest)
{
    ui->links[view] = rect_take_left(&start, rest.x - start.x);
}

void tabs_draw(Ui *ui, Rect *line, int room)
{
    const Session *session = ui->session;
    int spaced = 0;
    for (size_t tab = 0; tabs[tab].name; tab++)
        spaced += applies(session, tabs[tab].pages[0].view) ? text_width(tabs[tab].name) + 4 : 0;
    const bool tight = spaced > room;
    for (size_t tab = 0; tabs[tab].name; tab++) {
        const View first = tabs[tab].pages[0].view;
        const Rect start = *line;
        if (tab == tab_of(session->view)) {
            draw_text(line, STYLE_REVERSE | STYLE_BOLD, "[%zu %s]", tab + 1, tabs[tab].name);
        } else if (applies(session, first)) {
            draw_text(line, STYLE_KEY, "%s%zu ", tight ? "" : " ", tab + 1);
            draw_text(line, INK_PLAIN, "%s%s", tabs[tab].name, tight ? "" : " ");
        }
        make_link(ui, first, start, *line);
        rect_take_left(line, tight && applies(session, first));
    }
}

static const char *key_for(View view)
{
    g_autofree char *line = g_strconcat("view ", setting_table[SET_VIEW].choice(view).name, NULL);
    for (const Key *key = keys; key->keys[0]; key++)
        if (text_equal(key->argument, line) && key->keys[0] != KEY_RETURN)
            return key->label;
    return NULL;
}

void tabs_draw_pages(Ui *ui, Rect *area)
{
    const Session *session = ui->session;
    if (tabs_next_page(session, +1) == session->view)
        return;
    Rect line = rect_take_top(area, 1);
    draw_rule(line, NULL);
    const size_t tab = tab_of(session->view);
    for (const TabPage *page = tabs[tab].pages; page->label; page++) {
        if (!applies(session, page->view))
            continue;
        const Rect start = line;
        const char *key = key_for(page->view);
        const Style style = page->view == session->view ? STYLE_REVERSE : INK_PLAIN;
        const Numeral digit = text_count(tab + 1);
        draw_text(&line, style == INK_PLAIN ? STYLE_KEY : style, " %s", key ? key : digit.text);
        draw_text(&line, style, " %s ", page->label);
        make_link(ui, page->view, start, line);
    }
}
