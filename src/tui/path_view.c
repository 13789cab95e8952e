/* The network along the setting that - and + move. */
#include "tui/edges_view.h"

static void draw(Ui *ui, Rect *room)
{
    edges_view_draw_above(ui, room);
    Rect area = rect_take_top(room, TALLEST_PLOT);
    Session *session = ui->session;
    if (!session_analysis(session)->tuning_path) {
        draw_paragraph(&area, INK_FAINT,
                       session_progress(session) ? "" : "\nThe path has not been traced.");
        return;
    }
    const FigureInput input = { .listing = session->shown, .edge = session->edge };
    ui_plot(ui, &path_kind, false, area, &input);
}

const ViewKind path_view = { draw, view_move_selection, "path.png", .click = edges_view_click };
