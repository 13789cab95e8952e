#include "tui/views.h"

#include "state/selection.h"
#include "tui/tabs.h"

bool view_is_replaced(const Ui *ui, View view)
{
    const Session *session = ui->session;
    if (!session->shown || !session->has_edge)
        return false;
    const Settings settings = listing_settings(session->shown);
    return figure_shown(view, &settings) != figure_shown(view, NULL);
}

void view_move_selection(Ui *ui, gunichar key)
{
    Session *session = ui->session;
    const long movement = ui_movement(key, (long)session->visible_rows);
    if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        session->first_row = (size_t)MAX((long)session->first_row + movement, 0);
    selection_move(session, movement);
}

bool view_has_demo(const Session *session)
{
    return session->wanted.analysis.demo != NULL;
}

#define SCREEN(id, name, help, tab, page, screen, ...) [id] = &(screen),
const ViewKind *const views[VIEW_COUNT] = { VIEW_LIST(SCREEN) };

bool view_is_offered(const Session *session, View view)
{
    return view == session->view || !views[view]->applies || views[view]->applies(session);
}

static View neighbour(View view, int direction)
{
    return (view + (direction > 0 ? 1 : VIEW_COUNT - 1)) % VIEW_COUNT;
}

View view_next_tab(const Session *session, int direction)
{
    View view = neighbour(tab_of(session->view), direction);
    while (tab_of(view) != view || !view_is_offered(session, view))
        view = neighbour(view, direction);
    return view;
}

View view_next_page(const Session *session, int direction)
{
    View view = neighbour(session->view, direction);
    while (tab_of(view) != tab_of(session->view) || !view_is_offered(session, view))
        view = neighbour(view, direction);
    return view;
}
