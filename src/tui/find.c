/* Finding by name, in whatever list the view's cursor is on, or else among the edges. */
#include "state/command.h"
#include "tui/prompt.h"
#include "tui/views.h"

static void find(Ui *ui, int direction)
{
    Session *session = ui->session;
    const char *find_edge = direction > 0 ? "find" : "find-back";
    if (!view_kind(ui)->find || !session->search) {
        ui_run(ui, find_edge);
        return;
    }
    g_auto(Search) search = search_start(session->search, direction);
    Error err;
    if (!view_kind(ui)->find(ui, &search) && !command_run(session, find_edge, &err) &&
        !fail(&err, "nothing here has '%s' in its name", session->search))
        session_complain(session, &err);
}

static void accept_text(Ui *ui, const char *text, const char *context G_GNUC_UNUSED)
{
    if (*text)
        ui->session->search = g_intern_string(text);
    find(ui, +1);
}

void act_find(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    static const Question question = { .label = "",
                                       .hints =
                                           "Enter find|n N then go to the next, or back|Esc cancel",
                                       .shows_context = true,
                                       .accept = accept_text };
    const char *what = view_kind(ui)->finds;
    g_autofree char *label = g_strdup_printf("Find %s:", what ? what : "an edge");
    if (!session_has_selection(ui->session))
        session_say(ui->session, "This view lists nothing by name.");
    else if (key == '/')
        prompt_open(ui, &question, NULL, label);
    else
        find(ui, key == 'N' ? -1 : +1);
}
