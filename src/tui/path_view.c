/* The network along the setting that - and + move. */
#include "tui/views.h"

void path_view_draw(Ui *ui, Rect area)
{
    Session *session = ui->session;
    if (!session_analysis(session)->course) {
        draw_paragraph(&area, INK_FAINT,
                       session_progress(session) ? "" : "\nThe path has not been traced.");
        return;
    }
    const Subject subject = { .listing = session->shown, .edge = session->edge };
    ui->plots_ready &= plot_pane_draw(ui->path, area, session->shown, &subject);
}
