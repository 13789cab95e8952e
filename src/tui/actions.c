#include "tui/actions.h"

#include "state/command.h"
#include "state/completion.h"
#include "tui/chooser.h"
#include "tui/columns.h"
#include "tui/keys.h"
#include "tui/pager.h"
#include "tui/picker.h"
#include "tui/prompt.h"
#include "tui/tabs.h"
#include "tui/views.h"
#include "tui/writing.h"
#include "words/wording.h"

#define UNUSED G_GNUC_UNUSED

void act_command(Ui *ui, gunichar key UNUSED, const char *line)
{
    ui_run(ui, line);
}

void act_move(Ui *ui, gunichar key, const char *argument UNUSED)
{
    view_kind(ui)->move(ui, key);
}

static void go_to(Ui *ui, View view)
{
    ui_run_with(ui, setting_table[SET_VIEW].choice(view).name, "view");
}

void act_view(Ui *ui, gunichar key, const char *argument UNUSED)
{
    const Session *session = ui->session;
    if (key == KEY_TAB || key == KEY_BACK_TAB)
        go_to(ui, tabs_next(session, key == KEY_TAB ? +1 : -1));
    else if (tabs[key - '1'].pages[0].view == session->view)
        go_to(ui, tabs_next_page(session, +1));
    else
        go_to(ui, tabs[key - '1'].pages[0].view);
}

void act_page(Ui *ui, gunichar key, const char *argument UNUSED)
{
    go_to(ui, tabs_next_page(ui->session, key == '.' ? +1 : -1));
}

void act_click(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    int x = 0;
    int y = 0;
    terminal_pointer(&x, &y);
    for (View view = 0; view < VIEW_COUNT; view++) {
        if (rect_holds(ui->links[view], x, y)) {
            go_to(ui, view);
            return;
        }
    }
    if (view_kind(ui)->click)
        view_kind(ui)->click(ui, x, y);
}

static bool is_at_top(const Ui *ui)
{
    return !ui->session->shown || ui->session->view == VIEW_EDGES;
}

static bool returns_to_chooser(const Ui *ui)
{
    return ui->from_chooser && session_dataset(ui->session);
}

/* From a pair, that is the view that it was chosen in. False at the top. */
static bool go_back(Ui *ui)
{
    if (is_at_top(ui))
        return false;
    if (!view_kind(ui)->step_back || !view_kind(ui)->step_back(ui))
        go_to(ui, tab_of(ui->session->view) == tab_of(VIEW_PAIR) ? ui->home : VIEW_EDGES);
    return true;
}

void act_back(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    if (go_back(ui))
        return;
    if (returns_to_chooser(ui))
        chooser_open(ui);
    else
        ui->finished = true;
}

const char *hint_back(const Ui *ui)
{
    return is_at_top(ui) && !returns_to_chooser(ui) ? "quit" : "back";
}

void act_quit(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    ui->finished = true;
}

void act_cancel(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    Session *session = ui->session;
    if (session_progress(session)) {
        session_cancel(session);
        session_say(session, "Cancelled.");
    } else if (!go_back(ui) && session->wanted.view.filter) {
        ui_run(ui, "filter");
    }
}

void act_pick(Ui *ui, gunichar key UNUSED, const char *name)
{
    const SettingId id = setting_find(name);
    const bool is_typed = id == SET_FEATURES || id == SET_LABELS;
    if (is_typed || !picker_open(ui, id, &ui->session->wanted, session_dataset(ui->session)))
        prompt_ask(ui, id, &ui->session->wanted);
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

void act_solo(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    ui->hidden_groups = (ui->hidden_groups + 2) % 3;
}

void act_sort(Ui *ui, gunichar key, const char *argument UNUSED)
{
    const size_t next =
        (ui->session->wanted.view.sort + (key == '>' ? 1 : SORT_COUNT - 1)) % SORT_COUNT;
    const Choice choice = setting_table[SET_SORT].choice(next);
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

/* A setting with no value opens its picker, where it has one. */
static void accept_command(Ui *ui, const char *line, const char *context UNUSED)
{
    const char *value = NULL;
    g_autofree char *name = command_split(line, &value);
    const SettingId id = setting_find(name);
    const bool picks = id < SETTING_COUNT && id != SET_VIEW && !*value &&
                       session_dataset(ui->session) &&
                       (setting_table[id].choice || text_equal(setting_table[id].initial, "none"));
    if (text_among(name, "q q! quit"))
        ui->finished = true;
    else if (text_among(name, "help"))
        act_help(ui, '?', NULL);
    else if (text_among(name, "write w"))
        writing_start(ui, value);
    else if (picks)
        act_pick(ui, ':', name);
    else if (*name)
        ui_run(ui, line);
}

void act_type_command(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    static const Question question = { .label = ":",
                                       .hints = "Tab complete|Enter run|Esc cancel",
                                       .accept = accept_command,
                                       .offers = completion_of_line };
    prompt_open(ui, &question, NULL, NULL);
}

void act_open(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    chooser_open(ui);
}

void act_explain(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    const Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    if (!session->has_edge)
        return;
    const EdgeReport report =
        analysis_report(analysis, analysis->verdict->correction, &session->edge);
    g_autofree char *name = wording_edge(analysis->cohort, &session->edge);
    g_autofree char *heading = columns[ui->column].heading(analysis);
    const Column *column = &columns[heading ? ui->column : 0];
    g_autofree char *text = column->explain(analysis, &report);
    g_autofree char *title = g_strconcat(name, heading ? ", " : NULL, heading, NULL);
    const char *look_for = wording_look_for(&analysis->settings);
    pager_open(ui, title,
               g_strconcat(text, look_for && column == columns ? "\n\n" : NULL, look_for, NULL),
               false);
}
