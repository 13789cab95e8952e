/* A demo's model, its own figure, and what to look for in it. */
#include "topic/demo/demo_results.h"
#include "tui/views.h"

enum { LEAST_PLOT_ROWS = 13, TALLEST_DEMO_PLOT = 30, ROOMY_ROWS = 26 };

/* Takes the rows for a paragraph, and a blank one where there is room; or none, if the plot would
 * be left too few. */
static Rect take_rows(Rect *area, const char *text, Rect (*take)(Rect *, int))
{
    const int rows = paragraph_height(text, area->width);
    const Rect lines = take(area, area->height >= LEAST_PLOT_ROWS + rows ? rows : 0);
    take(area, area->height >= ROOMY_ROWS);
    return lines;
}

void demo_view_draw_model(const AnalysisSettings *settings, Rect *area)
{
    g_autofree char *model = demo_formulas(settings->demo, settings->knobs);
    Rect lines = take_rows(area, model, rect_take_top);
    Rect first = lines;
    draw_paragraph(&lines, INK_PLAIN, model);
    if (first.height > 0)
        draw_text(&first, STYLE_BOLD, "%s", settings->demo->arrows);
}

static void draw(Ui *ui, Rect *room)
{
    const DemoResults *results = (const DemoResults *)ui_answer(ui, *room);
    Rect area = rect_take_top(room, room->height);
    if (!results)
        return;
    demo_view_draw_model(&results->inquiry.query.listing->analysis->settings, &area);
    /* In a lesson it would give the answers away. */
    g_autofree char *note = ui->tutor ? g_strdup("") : demo_results_note(results);
    area.height = MIN(area.height, TALLEST_DEMO_PLOT + paragraph_height(note, area.width));
    Rect foot = take_rows(&area, note, rect_take_bottom);
    draw_paragraph(&foot, INK_PLAIN, note);
    const FigureInput input = session_figure_input(ui->session);
    ui_plot(ui, &demo_kind, false, area, &input);
}

static const Key own_keys[] = {
    { { 'E' }, "E", NULL, act_command, "view definitions", "every measure", .urgency = 6 },
    { .keys = { 0 } },
};

const ViewKind demo_view = { draw,     view_move_selection,      "demo.png",
                             own_keys, .applies = view_has_demo, .omits_advice = true };
