#include "tui/ui.h"

#include "state/command.h"
#include "tui/tabs.h"

void ui_set_dialog(Ui *ui, Dialog *dialog)
{
    if (ui->closed)
        ui->closed->free(ui->closed);
    ui->closed = ui->dialog;
    ui->dialog = dialog;
}

void ui_run(Ui *ui, const char *line)
{
    const View view = ui->session->view;
    if (tab_of(view) != tab_of(VIEW_PAIR))
        ui->home = view;
    Error err;
    if (!command_run(ui->session, line, &err))
        session_say_error(ui->session, &err);
}

void ui_change(Ui *ui, const Settings *base, const char *lines, RequestKind request_kind)
{
    Error err;
    if (!command_change(ui->session, base, lines, request_kind, &err))
        session_say_error(ui->session, &err);
}

void ui_run_with(Ui *ui, const char *text, const char *command)
{
    g_autofree char *line = g_strconcat(command, " ", text, NULL);
    ui_run(ui, line);
}

PlotPane *ui_pane(Ui *ui, const FigureKind *kind, bool bare)
{
    for (size_t i = 0; i < ui->panes->len; i++)
        if (plot_pane_is_for(ui->panes->pdata[i], kind, bare))
            return ui->panes->pdata[i];
    PlotPane *pane = plot_pane_new(kind, bare);
    g_ptr_array_add(ui->panes, pane);
    return pane;
}

void ui_plot(Ui *ui, const FigureKind *kind, bool bare, Rect area, const FigureInput *input)
{
    ui->plots_ready &= plot_pane_draw(ui_pane(ui, kind, bare), area, input);
}

Answer *ui_answer(const Ui *ui, Rect area)
{
    const Session *session = ui->session;
    Answer *answer = inquirer_answer(session->inquirer);
    const Error *failure = inquirer_failure(session->inquirer);
    rect_take_top(&area, 1);
    if (!answer && failure) {
        g_autofree char *text = g_strconcat(failure->message, ".", NULL);
        text[0] = g_ascii_toupper(text[0]);
        draw_paragraph(&area, INK_ORANGE, text);
    } else if (!answer && !session->has_edge && session_is_about_edge(session)) {
        draw_paragraph(&area, INK_PLAIN, "No edge is listed.");
    }
    return answer;
}

const Answer *ui_numbers(Ui *ui, const InquiryKind *kind)
{
    const Session *session = ui->session;
    inquirer_ask(session->numbers, kind, &(Query){ session->shown, .edge = session->edge });
    ui->numbers_visible = true;
    ui->plots_ready &= !inquirer_progress(session->numbers);
    return inquirer_answer(session->numbers);
}

size_t ui_scroll(size_t first, size_t selected, size_t count, size_t rows)
{
    if (selected < first)
        first = selected;
    if (selected < count && selected >= first + rows)
        first = selected + 1 - MAX(rows, 1);
    return MIN(first, count - MIN(rows, count));
}

long ui_movement(gunichar key, long page)
{
    if (key == 'j' || key == KEY_ARROW_DOWN)
        return 1;
    if (key == 'k' || key == KEY_ARROW_UP)
        return -1;
    if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        return key == KEY_PAGE_DOWN ? MAX(page, 1) : -MAX(page, 1);
    if (key == 'G' || key == KEY_LAST)
        return INT32_MAX;
    return key == 'g' || key == KEY_FIRST ? -INT32_MAX : 0;
}

int ui_sideways(gunichar key)
{
    return (key == 'l' || key == KEY_ARROW_RIGHT) - (key == 'h' || key == KEY_ARROW_LEFT);
}
