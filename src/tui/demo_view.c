/* A demo's own figure, and what to look for in it. */
#include "topic/demo/demo_results.h"
#include "tui/views.h"

enum { LEAST_PLOT_ROWS = 12, TALLEST_DEMO_PLOT = 26 };

static void draw(Ui *ui, Rect *room)
{
    const DemoResults *results = (const DemoResults *)ui_answer(ui, *room);
    /* In a lesson it would give the answers away. */
    g_autofree char *note = results && !ui->tutor ? demo_results_note(results) : g_strdup("");
    const int lines = *note ? paragraph_height(note, room->width) : 0;
    Rect area = rect_take_top(room, TALLEST_DEMO_PLOT + lines);
    if (!results)
        return;
    if (area.height >= LEAST_PLOT_ROWS + lines) {
        Rect foot = rect_take_bottom(&area, lines);
        draw_paragraph(&foot, INK_PLAIN, note);
    }
    const FigureInput input = session_figure_input(ui->session);
    ui_plot(ui, &demo_kind, false, area, &input);
}

const ViewKind demo_view = { draw, view_move_selection, "demo.png", .applies = view_has_demo,
                             .omits_advice = true };
