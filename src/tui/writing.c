#include "tui/writing.h"

#include "state/command.h"
#include "state/write.h"
#include "tui/prompt.h"
#include "tui/views.h"

static void accept_overwrite(Ui *ui, const char *answer, const char *path)
{
    if (text_among(answer, "y"))
        ui_run_with(ui, path, "write!");
    else
        session_say(ui->session, "Nothing was written.");
}

void writing_start(Ui *ui, const char *path)
{
    static const Question replace = REPLACING_QUESTION(accept_overwrite);
    static const Question go_on = { .label = "Write it? ",
                                    .hints = "y write|n do not",
                                    .one_key = true,
                                    .accept = accept_overwrite };
    g_autofree char *line = g_strconcat("write ", path, NULL);
    g_autofree char *full = command_expand_home(path);
    Error err;
    if (command_run(ui->session, line, &err))
        return;
    if (!err.ask || !g_str_has_suffix(err.message, " exists"))
        session_say_error(ui->session, &err);
    if (err.ask)
        prompt_open(ui, g_file_test(full, G_FILE_TEST_EXISTS) ? &replace : &go_on, NULL, path);
}

static void accept_write(Ui *ui, const char *path, const char *context G_GNUC_UNUSED)
{
    writing_start(ui, path);
}

static GPtrArray *suggest_names(const Ui *ui, const char *text)
{
    const Session *session = ui->session;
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
    prompt_open(ui, &question, view_kind(ui)->file_name, NULL);
}
