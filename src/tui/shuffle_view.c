/* The analysis beside its own results on shuffled data. */
#include "analysis/resampled_wording.h"
#include "tui/views.h"

void shuffle_view_draw(Ui *ui, Rect area)
{
    Session *session = ui->session;
    if (!session_analysis(session)->shuffle_check)
        return;
    g_autofree char *text = wording_shuffle_check(session_analysis(session));
    Rect lines = rect_take_bottom(&area, paragraph_height(text, area.width));
    draw_paragraph(&lines, INK_PLAIN, text);
    ui->plots_ready &=
        plot_pane_draw(ui->shuffle, area, session->shown, &(Subject){ .listing = session->shown });
}
