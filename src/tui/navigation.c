#include "tui/navigation.h"

#include "analysis/absence.h"
#include "state/command.h"
#include "topic/network/diagram.h"
#include "tui/chooser.h"
#include "tui/prompt.h"
#include "tui/tabs.h"
#include "tui/views.h"

#define UNUSED G_GNUC_UNUSED

void act_move(Ui *ui, gunichar key, const char *argument UNUSED)
{
    view_kind(ui)->move(ui, key);
}

static void go_to(Ui *ui, View view)
{
    ui_run_with(ui, view_choice(view).name, "view");
}

/* Where a graph could show only a sliver of the network, its tab opens on the modules. */
static View opening_page(const Session *session, View tab)
{
    const Analysis *analysis = session_analysis(session);
    const ViewSettings *view = &session->wanted.view;
    if (tab != VIEW_GRAPH || !analysis || view->around || view->filter ||
        tab_of(session->view) == tab || settings_direct_difference(&analysis->settings))
        return tab;
    const Decision *decision = &analysis->verdict->decision;
    const bool is_large = cohort_features(analysis->cohort) > MOST_NODES &&
                          (!decision->decides || decision->kept > MOST_NODES);
    return is_large && family_is_all(analysis_source(analysis)->family) ? VIEW_MODULES : tab;
}

void act_view(Ui *ui, gunichar key, const char *argument UNUSED)
{
    const Session *session = ui->session;
    if (key == KEY_TAB || key == KEY_BACK_TAB) {
        go_to(ui, opening_page(session, view_next_tab(session, key == KEY_TAB ? +1 : -1)));
        return;
    }
    View first = 0;
    while (first + 1 < VIEW_COUNT && tab_number(first) != key - '0')
        first++;
    /* The Graph view's pages have no keys of their own, so its digit goes through them all. */
    const bool turns_page = first == (first == VIEW_GRAPH ? tab_of(session->view) : session->view);
    go_to(ui, turns_page ? view_next_page(session, +1) : opening_page(session, first));
}

void act_page(Ui *ui, gunichar key, const char *argument UNUSED)
{
    go_to(ui, view_next_page(ui->session, key == '.' ? +1 : -1));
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

void act_open(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    chooser_open(ui);
}

/* By name, in whatever list the view's cursor is on, or else among the edges. */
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
    if (view_kind(ui)->find(ui, &search) || command_run(session, find_edge, &err))
        return;
    if (!session->shown || absence_check(session_analysis(session), session->search, &err))
        fail(&err, "nothing here has '%s' in its name", session->search);
    session_say_error(session, &err);
}

static void accept_text(Ui *ui, const char *text, const char *context UNUSED)
{
    if (*text)
        ui->session->search = g_intern_string(text);
    find(ui, +1);
}

void act_find(Ui *ui, gunichar key, const char *argument UNUSED)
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
