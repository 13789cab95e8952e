#include "tui/views.h"

#include "state/selection.h"
#include "tui/data_view.h"

enum { BOTH_FROM_ROWS = 28, TALLEST_PLOT = 34 };

bool view_is_replaced(const Ui *ui, View view)
{
    const Session *session = ui->session;
    return session->shown && session->has_edge &&
           figure_shown(view, &session->shown->analysis->settings) != figure_of_view(view);
}

/* With room to spare, the table stands above the view's own plots. */
static void draw_table_above(Ui *ui, Rect *area)
{
    if (area->height < BOTH_FROM_ROWS)
        return;
    edges_view_draw(ui, rect_take_top(area, MIN(edges_view_height(ui), area->height / 2 - 1)));
    draw_rule(rect_take_top(area, 1), NULL);
}

static void draw_pair(Ui *ui, Rect *area)
{
    pair_view_draw(ui, rect_take_top(area, TALLEST_PLOT));
}

static void draw_edges(Ui *ui, Rect *area)
{
    if (area->height < BOTH_FROM_ROWS || !ui->session->has_edge) {
        edges_view_draw(ui, rect_take_top(area, edges_view_height(ui)));
        return;
    }
    draw_table_above(ui, area);
    draw_pair(ui, area);
}

static void draw_path(Ui *ui, Rect *area)
{
    draw_table_above(ui, area);
    path_view_draw(ui, rect_take_top(area, TALLEST_PLOT));
}

static void draw_shuffle(Ui *ui, Rect *area)
{
    shuffle_view_draw(ui, rect_take_top(area, TALLEST_PLOT));
}

static void move_selection(Ui *ui, gunichar key)
{
    Session *session = ui->session;
    const long movement = ui_movement(key, (long)session->visible_rows);
    if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        session->first_row = (size_t)MAX((long)session->first_row + movement, 0);
    selection_move(session, movement);
}

const ViewKind views[VIEW_COUNT] = {
    [VIEW_EDGES] = { draw_edges, move_selection, "edges.tsv" },
    [VIEW_PAIR] = { draw_pair, move_selection, "pair.png" },
    [VIEW_PATH] = { draw_path, move_selection, "path.png" },
    [VIEW_DATA] = { data_view_draw, data_view_move, "edges.tsv" },
    [VIEW_SHUFFLE] = { draw_shuffle, move_selection, "shuffle.png" },
};
