#include "tui/views.h"

static void draw(Ui *ui, Rect *area)
{
    const Subject subject = session_subject(ui->session);
    ui_plot(ui, &compare_kind, false, rect_take_top(area, TALLEST_PLOT), &subject); /* TODO */
}

const ViewKind compare_view = { draw, view_move_selection, .file_name = "compare.png" };

void act_pin(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    ui_run(ui, "pin same"); /* TODO */
}
