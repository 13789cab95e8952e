#include "tui/views.h"

enum { BOTH_FROM_ROWS = 28, TALLEST_PLOT = 34 };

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

const ViewKind views[VIEW_COUNT] = {
    [VIEW_EDGES] = { draw_edges, "edges.tsv" },
    [VIEW_PAIR] = { draw_pair, "pair.png" },
    [VIEW_PATH] = { draw_path, "path.png" },
};
