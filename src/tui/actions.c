#include "tui/actions.h"

#include "settings/lists.h"
#include "tui/picker.h"
#include "tui/prompt.h"

#define UNUSED G_GNUC_UNUSED

void act_command(Ui *ui, gunichar key UNUSED, const char *line)
{
    ui_run(ui, line);
}

void act_quit(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    ui->finished = true;
}

void act_pick(Ui *ui, gunichar key UNUSED, const char *name)
{
    const SettingId id = setting_find(name);
    const bool is_typed = id == SET_FEATURES || id == SET_LABELS;
    if (is_typed || !picker_open(ui, id, &ui->session->wanted, session_dataset(ui->session)))
        prompt_ask(ui, id, &ui->session->wanted);
}

void ui_set_against(Ui *ui, const char *name)
{
    g_autofree char *list = list_start(name);
    ui_run_with(ui, list, "from");
    ui_run(ui, "view edges");
}

void act_knob(Ui *ui, gunichar key, const char *argument UNUSED)
{
    Session *session = ui->session;
    size_t count = 1;
    while (session->wanted.analysis.demo->knobs[count].name)
        count++;
    if (session->slider == SET_KNOB)
        session->knob =
            (session->knob + (key == ']' || ui_sideways(key) > 0 ? 1 : count - 1)) % count;
    session->slider = SET_KNOB;
}

void act_toggle_mean(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    const SettingId slider = ui->session->slider;
    ui_run(ui, ui->session->wanted.analysis.true_means ? "mean fitted" : "mean true");
    ui->session->slider = slider;
}

/* The last that was asked for, other than none. */
static const Transform *earlier_transform(const Session *session)
{
    for (size_t i = MIN(session->position + 1, session->history->len); i-- > 0;) {
        const Transform *asked = g_array_index(session->history, Settings, i).analysis.transform;
        if (asked != &transforms[TRANSFORM_NONE])
            return asked;
    }
    return NULL;
}

const char *hint_raw(const Ui *ui)
{
    if (ui->session->wanted.analysis.transform == &transforms[TRANSFORM_NONE])
        return earlier_transform(ui->session) ? "transformed" : NULL;
    return session_analysis(ui->session)->cohort->transform->apply ? "raw" : NULL;
}

void act_toggle_raw(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    Session *session = ui->session;
    const bool is_raw = session->wanted.analysis.transform == &transforms[TRANSFORM_NONE];
    if (!hint_raw(ui)) {
        session_say(session, "These are the raw values; :transform offers others.");
        return;
    }
    const SettingId slider = session->slider;
    ui_run_with(ui, is_raw ? earlier_transform(session)->name : "none", "transform");
    session->slider = slider;
}

void act_solo(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    ui->solo = (ui->solo + 1) % (design_of(session_analysis(ui->session)->cohort).parts + 1);
}

void act_sort(Ui *ui, gunichar key, const char *argument UNUSED)
{
    const size_t next =
        (ui->session->wanted.view.sort + (key == '>' ? 1 : SORT_COUNT - 1)) % SORT_COUNT;
    const Choice choice = sort_choice(next);
    ui_run_with(ui, choice.name, "sort");
    session_say(ui->session, "Sorted by %s: %s.", choice.name, choice.means);
}

void act_filter(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    static const Question question = { .label = "Only edges of features named: ",
                                       .hints = "Enter filter, or with no text list all|Esc cancel",
                                       .accept = ui_run_with };
    prompt_open(ui, &question, NULL, "filter");
}
