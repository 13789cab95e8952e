#include "tui/views.h"

#include "state/selection.h"

enum { BOTH_FROM_ROWS = 28 };

bool view_is_replaced(const Ui *ui, View view)
{
    const Session *session = ui->session;
    return session->shown && session->has_edge &&
           figure_shown(view, &session->shown->analysis->settings) != figure_of_view(view);
}

void view_draw_table_above(Ui *ui, Rect *area)
{
    if (area->height < BOTH_FROM_ROWS)
        return;
    edges_view_draw(ui, rect_take_top(area, MIN(edges_view_height(ui), area->height / 2 - 1)));
    draw_rule(rect_take_top(area, 1), NULL);
}

static void draw_edges(Ui *ui, Rect *area)
{
    if (area->height < BOTH_FROM_ROWS || !ui->session->has_edge) {
        edges_view_draw(ui, rect_take_top(area, edges_view_height(ui)));
        return;
    }
    view_draw_table_above(ui, area);
    pair_view.draw(ui, area);
}

void view_move_selection(Ui *ui, gunichar key)
{
    Session *session = ui->session;
    const long movement = ui_movement(key, (long)session->visible_rows);
    if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        session->first_row = (size_t)MAX((long)session->first_row + movement, 0);
    selection_move(session, movement);
}

void view_move_cursor(Ui *ui, gunichar key, size_t count)
{
    Session *session = ui->session;
    const long target = (long)session->cursor + ui_movement(key, (long)session->visible);
    session->cursor = (size_t)MAX(MIN(target, (long)count - 1), 0);
}

void view_scroll(Ui *ui, size_t count, int rows)
{
    Session *session = ui->session;
    session->cursor = MIN(session->cursor, MAX(count, 1) - 1);
    session->visible = MIN((size_t)MAX(rows, 1), count);
    session->first = ui_scroll(session->first, session->cursor, count, session->visible);
}

const ViewKind edges_view = { draw_edges, view_move_selection, .file_name = "edges.tsv",
                              .click = edges_view_click };

const ViewKind *const views[VIEW_COUNT] = {
    [VIEW_EDGES] = &edges_view,     [VIEW_PAIR] = &pair_view,
    [VIEW_PATH] = &path_view,       [VIEW_DATA] = &data_view,
    [VIEW_SHUFFLE] = &shuffle_view, [VIEW_MATRIX] = &matrix_view,
    [VIEW_GRAPH] = &graph_view,     [VIEW_NODES] = &nodes_view,
    [VIEW_COMPARE] = &compare_view, [VIEW_DEFINITIONS] = &definitions_view,
    [VIEW_DRIVERS] = &drivers_view, [VIEW_INFLUENCE] = &influence_view,
    [VIEW_MEANS] = &means_view,     [VIEW_STEPS] = &steps_view,
    [VIEW_DEMO] = &demo_view,       [VIEW_LAB] = &lab_view,
};
