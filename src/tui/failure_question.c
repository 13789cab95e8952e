#include "tui/failure_question.h"

#include "tui/picker.h"
#include "tui/prompt.h"

static void ask_for_setting(Ui *ui)
{
    const Session *session = ui->session;
    const SettingId id = setting_find(session->failure.ask);
    const Dataset *dataset = session->failed ? session->failed->dataset : session_dataset(session);
    if (!picker_open(ui, id, &session->failed_settings, dataset))
        prompt_ask(ui, id, &session->failed_settings);
}

/* With nothing on screen to go back to, the other way on is a cheaper value. */
static void accept_cost(Ui *ui, const char *answer, const char *context G_GNUC_UNUSED)
{
    if (text_among(answer, "y")) {
        session_clear_message(ui->session);
        session_accept_cost(ui->session);
    } else if (ui->session->shown) {
        session_say(ui->session, "Nothing was changed.");
    } else {
        ask_for_setting(ui);
    }
}

void failure_question_open(Ui *ui)
{
    static const Question question = {
        .label = "Go on? ", .hints = "y go on|n do not", .one_key = true, .accept = accept_cost
    };
    session_say_error(ui->session, &ui->session->failure);
    if (ui->session->refused_bytes > 0)
        prompt_open(ui, &question, NULL, NULL);
    else
        ask_for_setting(ui);
}
