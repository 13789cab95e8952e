#include "tui/writing.h"

#include "state/command.h"
#include "state/write.h"
#include "tui/prompt.h"
#include "tui/views.h"

/* The questions take rows from the view, and a figure must have those that were on screen before.
 */
static struct {
    size_t first_row, visible_rows, first, visible;
} before;

static void note_rows(const Session *session)
{
    before.first_row = session->first_row;
    before.visible_rows = session->visible_rows;
    before.first = session->first;
    before.visible = session->visible;
}

static void restore_rows(Session *session)
{
    session->first_row = before.first_row;
    session->visible_rows = before.visible_rows;
    session->first = before.first;
    session->visible = before.visible;
}

static void accept_overwrite(Ui *ui, const char *answer, const char *path)
{
    restore_rows(ui->session);
    if (text_among(answer, "y"))
        ui_run_with(ui, path, "write!");
    else
        session_say(ui->session, "Nothing was written.");
}

void writing_start(Ui *ui, const char *path)
{
    static const Question question = REPLACING_QUESTION(accept_overwrite);
    g_autofree char *line = g_strconcat("write ", path, NULL);
    note_rows(ui->session);
    Error err;
    if (command_run(ui->session, line, &err))
        return;
    if (err.ask)
        prompt_open(ui, &question, NULL, path);
    else
        session_say_error(ui->session, &err);
}

static void accept_write(Ui *ui, const char *path, const char *context G_GNUC_UNUSED)
{
    restore_rows(ui->session);
    writing_start(ui, path);
}

static GPtrArray *suggest_names(const Session *session, const char *text)
{
    const bool is_suggestion = text_equal(text, views[session->view]->file_name);
    return session->shown ? write_suggestions(session, is_suggestion ? "" : text)
                          : suggestions_new();
}

void act_write(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    static const Question question = { .label = "Write to: ",
                                       .hints = "↑↓ choose|a-z type a name|Enter write|Esc cancel",
                                       .accept = accept_write,
                                       .suggestions = suggest_names,
                                       .shows_all = true };
    note_rows(ui->session);
    prompt_open(ui, &question, view_kind(ui)->file_name, NULL);
}
