#include "tui/views.h"

static void draw(Ui *ui, Rect *area)
{
    const Subject subject = session_subject(ui->session);
    ui_plot(ui, &heatmap_kind, false, rect_take_top(area, TALLEST_PLOT), &subject); /* TODO */
}

const ViewKind matrix_view = { draw, view_move_selection, .file_name = "heatmap.png" };
