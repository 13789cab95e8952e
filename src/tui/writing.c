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
    static const Question question = { .label = "exists. Replace it? ",
                                       .hints = "y replace|n keep it",
                                       .one_key = true,
                                       .shows_context = true,
                                       .accept = accept_overwrite };
    g_autofree char *line = g_strconcat("write ", path, NULL);
    Error err;
    if (command_run(ui->session, line, &err))
        return;
    if (err.ask)
        prompt_open(ui, &question, NULL, path);
    else
        session_complain(ui->session, &err);
}

static void accept_write(Ui *ui, const char *path, const char *context G_GNUC_UNUSED)
{
    writing_start(ui, path);
}

static GPtrArray *offer_names(const Ui *ui, const char *text)
{
    const bool is_suggestion = text_equal(text, views[ui->session->view]->file_name);
    return ui->session->shown ? write_offers(ui->session, is_suggestion ? "" : text) : offers_new();
}

void act_write(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    static const Question question = { .label = "Write to: ",
                                       .hints = "↑↓ choose|a-z type a name|Enter write|Esc cancel",
                                       .accept = accept_write,
                                       .offers = offer_names };
    prompt_open(ui, &question, views[ui->session->view]->file_name, NULL);
}
