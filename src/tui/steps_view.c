/* The selected edge's cross-fitting, with a picture and a few sentences for each step. */
#include "topic/pair/steps.h"
#include "tui/pager.h"
#include "tui/views.h"
#include "words/wording.h"

enum { FEWEST_PLOT_ROWS = 8, TEXT_ROWS = 3, TALLEST_STEP = 26, LONGEST_BESIDE_ARROWS = 18 };

static const char *step_name(Step step)
{
    return step_choice(step).name;
}

static char *caption(const Ui *ui)
{
    const Session *session = ui->session;
    if (!session->has_edge)
        return NULL;
    const Analysis *analysis = session_analysis(session);
    g_autofree char *edge = wording_edge(analysis->cohort, &session->edge);
    const char *arrow = text_width(edge) <= LONGEST_BESIDE_ARROWS ? " ›" : "";
    GString *text = g_string_new(edge);
    for (Step step = 0; step < STEP_COUNT; step++)
        g_string_append_printf(text, step == session->shown->view.step ? "%s [%s]" : "%s %s",
                               step ? arrow : ":", step_name(step));
    return g_string_free(text, FALSE);
}

static void draw(Ui *ui, Rect *room)
{
    Rect area = rect_take_top(room, room->height);
    const StepsAnswer *answer = (const StepsAnswer *)ui_answer(ui, area);
    if (!answer)
        return;
    const Steps *steps = answer->steps;
    const Step step = ui->session->shown->view.step;
    g_autofree char *text = steps_describe(steps, step);
    const int wanted = MAX(paragraph_height(text, area.width), TEXT_ROWS);
    const int spare = area.height - FEWEST_PLOT_ROWS;
    Rect words = rect_take_top(&area, spare >= TEXT_ROWS ? MIN(wanted, spare) : area.height);
    draw_paragraph(&words, INK_PLAIN, text);
    const FigureInput input = session_figure_input(ui->session);
    const int rows = step == STEP_DIFFERENCE ? FEWEST_PLOT_ROWS : TALLEST_STEP;
    if (area.height > 0)
        ui_plot(ui, &steps_kind, false, rect_take_top(&area, rows), &input);
}

static void act_turn_step(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    const Step step = ui->session->wanted.view.step;
    const bool back = ui_sideways(key) < 0;
    if (back ? step > 0 : step + 1 < STEP_COUNT)
        ui_run_with(ui, step_name(back ? step - 1 : step + 1), "walk");
}

static void act_next_fold(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    ui->session->cursor++;
}

static void act_rescale(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Session *session = ui->session;
    if (!session->has_edge)
        return;
    const Cohort *cohort = session_analysis(session)->cohort;
    const bool is_scaled =
        cohort_factor(cohort, session->edge.from) * cohort_factor(cohort, session->edge.to) != 1;
    g_autofree char *tenfold =
        g_strconcat(cohort_feature_name(cohort, session->edge.from), "=10", NULL);
    ui_run_with(ui, is_scaled ? "none" : tenfold, "rescale");
}

static void act_read(Ui *ui, gunichar key G_GNUC_UNUSED, const char *title)
{
    const Session *session = ui->session;
    Error err;
    /* The key may come before the view's own answer. */
    g_autoptr(Steps) steps =
        session->has_edge || fail(&err, "no edge is listed")
            ? steps_new(session_analysis(session), &session->edge, session->cursor, &err)
            : NULL;
    if (!steps) {
        session_say_error(ui->session, &err);
        return;
    }
    GString *page = g_string_new(NULL);
    for (Step step = 0; step < STEP_COUNT; step++) {
        g_autofree char *text = steps_describe(steps, step);
        g_string_append_printf(page, "# %d %s\n%s\n", step + 1, step_name(step), text);
    }
    pager_open(ui, title, g_string_free(page, FALSE), true);
}

static const Key own_keys[] = {
    { { SIDEWAYS_KEYS },
      "←→",
      "the previous step, the next",
      act_turn_step,
      NULL,
      "step",
      9,
      .section = "In the walk through cross-fitting" },
    { { 'f' }, "f", "follow the next fold", act_next_fold, NULL, "next fold", .urgency = 9 },
    { { 'X' },
      "X",
      "multiply the edge's first feature by 10, or put it back",
      act_rescale,
      NULL,
      "rescale",
      .urgency = 9 },
    { { 'x' },
      "x",
      "read all the steps on one page",
      act_read,
      "Cross-fitting",
      "all steps",
      .urgency = 7 },
    { .keys = { 0 } },
};

const ViewKind steps_view = { draw, view_move_selection, "steps.png", own_keys,
                              .caption = caption };
