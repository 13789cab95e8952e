/* The analysis beside its own results on shuffled data. */
#include "tui/views.h"
#include "words/resampled_wording.h"

static void draw(Ui *ui, Rect *room)
{
    Rect area = rect_take_top(room, TALLEST_PLOT);
    Session *session = ui->session;
    if (!session_analysis(session)->shuffle_check)
        return;
    g_autofree char *text = wording_shuffle_check(session_analysis(session));
    Rect lines = rect_take_bottom(&area, paragraph_height(text, area.width));
    draw_paragraph(&lines, INK_PLAIN, text);
    ui_plot(ui, &shuffle_kind, false, area, &(FigureInput){ .listing = session->shown });
}

const ViewKind shuffle_view = { draw, view_move_selection, .file_name = "shuffle.png" };
