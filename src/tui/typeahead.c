#include "tui/typeahead.h"

#include "state/command.h"
#include "tui/failure_question.h"
#include "tui/keys.h"
#include "tui/navigation.h"
#include "tui/prompt.h"
#include "tui/screen.h"
#include "tui/views.h"
#include "tui/window.h"
#include "tui/writing.h"

/* A key that moves about waits this long for a change, so that after a quick one it moves in the
 * new result. */
enum { GLANCE_MS = 250 };

/* What a key waits for. */
typedef enum {
    AWAITS_NOTHING,
    AWAITS_GLANCE,
    AWAITS_WRITE,  /* a glance, and the file being written */
    AWAITS_CHANGE, /* and the change under way */
    AWAITS_ROWS,   /* and something in the view to act on */
    AWAITS_FIGURE, /* and all of the view's work */
} Awaits;

Typeahead typeahead_new(void)
{
    return (Typeahead){ .waiting = g_array_new(FALSE, FALSE, sizeof(KeyEvent)),
                        .held = g_array_new(FALSE, FALSE, sizeof(KeyEvent)),
                        .unseen = strings_new() };
}

void typeahead_clear(Typeahead *typeahead)
{
    g_array_unref(typeahead->waiting);
    g_array_unref(typeahead->held);
    g_ptr_array_unref(typeahead->unseen);
    if (typeahead->held_prompt)
        typeahead->held_prompt->free(typeahead->held_prompt);
}

static Awaits line_awaits(const char *line)
{
    const char *value = NULL;
    g_autofree char *name = command_split(line, &value);
    if (text_among(name, "q q! quit"))
        return AWAITS_WRITE;
    return text_among(name, "w write write!") ? AWAITS_FIGURE : AWAITS_CHANGE;
}

/* Its outcome follows from the settings alone, so it needs no result of the step before. Only a
 * result says when --top-variance has passed the last feature, but its steps are few. */
static bool repeats_step(const Ui *ui, const Key *row, gunichar key)
{
    static const char *const steps[] = { "step +", "step -", "fresh", "undo", "redo", NULL };
    return key == ui->typeahead.last && session_is_changing(ui->session) &&
           row->act == act_command && g_strv_contains(steps, row->argument) &&
           !(ui->session->slider == SET_TOP_VARIANCE && g_str_has_prefix(row->argument, "step"));
}

static bool is_views_own(const Ui *ui, const Key *row)
{
    for (const Key *own = view_kind(ui)->keys; own && own->keys[0]; own++)
        if (own == row)
            return true;
    return false;
}

static Awaits row_awaits(const Ui *ui, const Key *row, gunichar key)
{
    const Session *session = ui->session;
    Action *const act = row->act;
    const bool lists_answer = session->shown && session_is_about_edge(session);
    if (repeats_step(ui, row, key))
        return AWAITS_NOTHING;
    if (act == act_quit || act == act_back)
        return AWAITS_WRITE;
    if (act == act_write || act == act_window)
        return AWAITS_FIGURE;
    if (act == act_move && lists_answer && session->list_is_new && !session_is_changing(session))
        return AWAITS_ROWS;
    if (ui_sideways(key) || act == act_move || act == act_click || act == act_view ||
        act == act_page || act == act_help || act == act_type_command ||
        (act == act_command && text_equal(row->argument, "view pair")))
        return AWAITS_GLANCE;
    return is_views_own(ui, row) && (lists_answer || key == KEY_RETURN) ? AWAITS_ROWS
                                                                        : AWAITS_CHANGE;
}

/* What is on screen is about to go, so there is nothing to move about in. */
static bool is_opening(const Session *session)
{
    return session_is_changing(session) &&
           (!session_dataset(session) || session->request_kind == REQUEST_WHOLE_SCREEN ||
            (session->shown && session->shown->analysis->scan->is_glimpse) ||
            (session->shown && !settings_same_source(&session->wanted.analysis,
                                                     &session_analysis(session)->settings)));
}

static Awaits key_awaits(const Ui *ui, gunichar key)
{
    if (key == KEY_ESCAPE)
        return AWAITS_NOTHING;
    if (prompt_text(ui->dialog))
        return key == KEY_RETURN ? line_awaits(prompt_text(ui->dialog)) : AWAITS_GLANCE;
    if (ui->dialog)
        return AWAITS_GLANCE;
    const Key *row = keys_row(ui, key);
    const Awaits awaits = row ? row_awaits(ui, row, key) : AWAITS_CHANGE;
    return awaits == AWAITS_GLANCE && is_opening(ui->session) ? AWAITS_CHANGE : awaits;
}

static bool is_busy(const Session *session)
{
    return session_is_changing(session) || worker_progress(session->writer);
}

static bool must_wait(const Ui *ui, Awaits awaits, bool is_hurried)
{
    const Session *session = ui->session;
    const bool is_inquiring = inquirer_progress(session->inquirer) != NULL;
    const bool is_fresh = g_get_monotonic_time() / 1000 < ui->typeahead.busy_since + GLANCE_MS;
    return (awaits >= AWAITS_GLANCE && is_busy(session) && is_fresh && !is_hurried) ||
           (awaits >= AWAITS_WRITE && worker_progress(session->writer)) ||
           (awaits >= AWAITS_CHANGE && session_is_changing(session)) ||
           (awaits >= AWAITS_ROWS && worker_progress(session->worker)) ||
           (awaits >= AWAITS_ROWS && is_inquiring && !inquirer_answer(session->inquirer)) ||
           (awaits >= AWAITS_FIGURE && is_inquiring);
}

static void keep_failure(Ui *ui)
{
    const Session *session = ui->session;
    GPtrArray *unseen = ui->typeahead.unseen;
    const bool is_of_picker = ui->dialog && !prompt_text(ui->dialog);
    if (session->tone == MESSAGE_ERROR && !is_of_picker &&
        !g_ptr_array_find_with_equal_func(unseen, session->message, g_str_equal, NULL))
        g_ptr_array_add(unseen, g_strdup(session->message));
}

void typeahead_note_results(Ui *ui)
{
    Session *session = ui->session;
    const bool is_in_prompt = prompt_text(ui->dialog) != NULL;
    if (!session->has_new_failure)
        return;
    session->has_new_failure = false;
    ui->typeahead.owes_question =
        session->failure.ask && !session_is_changing(session) && (!ui->dialog || is_in_prompt);
    if (is_in_prompt && !ui->typeahead.owes_question)
        keep_failure(ui);
}

/* A line that is being typed is not interrupted: the question comes when it is entered. */
static void ask_if_due(Ui *ui)
{
    Typeahead *typeahead = &ui->typeahead;
    GArray *waiting = typeahead->waiting;
    const bool is_entered =
        waiting->len > 0 && g_array_index(waiting, KeyEvent, 0).key == KEY_RETURN;
    if (!typeahead->owes_question || (ui->dialog && !is_entered))
        return;
    typeahead->owes_question = false;
    g_array_append_vals(typeahead->held, waiting->data, waiting->len);
    g_array_set_size(waiting, 0);
    typeahead->held_prompt = g_steal_pointer(&ui->dialog);
    failure_question_open(ui);
}

static void resume_if_answered(Ui *ui)
{
    Typeahead *typeahead = &ui->typeahead;
    if (ui->dialog)
        return;
    g_array_prepend_vals(typeahead->waiting, typeahead->held->data, typeahead->held->len);
    g_array_set_size(typeahead->held, 0);
    ui->dialog = g_steal_pointer(&typeahead->held_prompt);
}

static void clear_messages(Ui *ui, gunichar key)
{
    Typeahead *typeahead = &ui->typeahead;
    Session *session = ui->session;
    const bool is_answering = ui->dialog && session->failed && session->failure.ask;
    if (!typeahead->has_seen_outcome && !ui->dialog)
        keep_failure(ui);
    else if (!ui->dialog)
        g_ptr_array_set_size(typeahead->unseen, 0);
    /* A question keeps its reason on screen while the answer is typed. */
    if (!is_answering || key == KEY_RETURN || key == KEY_ESCAPE)
        session_clear_message(session);
    typeahead->has_seen_outcome = false;
}

static void act_on(Ui *ui, KeyEvent input)
{
    clear_messages(ui, input.key);
    terminal_act_on(input);
    ui->typeahead.last = ui->dialog ? KEY_NONE : input.key;
    if (input.key == KEY_PASTE && !input.text)
        session_say(ui->session, "A paste may be at most 1 MB; name a longer list as @FILE.");
    else if (ui->dialog)
        ui->dialog->key(ui->dialog, ui, input.key);
    else if (input.key == KEY_PASTE)
        session_say(ui->session, "Nothing was pasted. Open a prompt first, such as with : or /.");
    else
        keys_press(ui, input.key);
    if (ui->passed_key != KEY_NONE)
        keys_press(ui, ui->passed_key);
    ui->passed_key = KEY_NONE;
    resume_if_answered(ui);
    ask_if_due(ui);
    session_inquire(ui->session);
}

/* The number of keys that wait before the first Esc, or NOT_FOUND. */
static size_t find_escape(const GArray *waiting)
{
    for (guint i = 0; i < waiting->len; i++)
        if (g_array_index(waiting, KeyEvent, i).key == KEY_ESCAPE)
            return i;
    return NOT_FOUND;
}

static void cancel(Ui *ui, size_t dropped)
{
    g_array_remove_range(ui->typeahead.waiting, 0, (guint)dropped + 1);
    ui_set_dialog(ui, NULL);
    session_cancel(ui->session);
    session_say(ui->session, "Cancelled, along with the keys that were waiting.");
}

static void note_time(Ui *ui)
{
    if (!is_busy(ui->session))
        ui->typeahead.busy_since = 0;
    else if (!ui->typeahead.busy_since)
        ui->typeahead.busy_since = g_get_monotonic_time() / 1000;
}

static bool is_step_unready(const Ui *ui)
{
    return ui->tutor && tutor_phase(ui->tutor) == PHASE_WORKING;
}

/* Whether the key's turn has come. A command finds the view laid out as it would be on screen. */
static bool is_due(Ui *ui, gunichar key, bool is_hurried)
{
    const Awaits awaits = key_awaits(ui, key);
    session_inquire(ui->session);
    /* They act on a lesson's question. If dropped, its answer would run as commands. */
    if ((key == ' ' || key == '!') && !ui->dialog && is_step_unready(ui))
        return false;
    if (must_wait(ui, awaits, is_hurried))
        return false;
    if (awaits < AWAITS_CHANGE || !ui->session->shown)
        return true;
    screen_lay_out(ui);
    session_inquire(ui->session);
    return !must_wait(ui, awaits, is_hurried);
}

void typeahead_run(Ui *ui)
{
    GArray *waiting = ui->typeahead.waiting;
    for (KeyEvent input = terminal_read(); input.key != KEY_NONE; input = terminal_read())
        g_array_append_val(waiting, input);
    ask_if_due(ui);
    for (note_time(ui); waiting->len > 0 && !ui->finished; note_time(ui)) {
        const KeyEvent input = g_array_index(waiting, KeyEvent, 0);
        const bool is_working = session_progress(ui->session) || is_step_unready(ui);
        const size_t escape = is_working ? find_escape(waiting) : NOT_FOUND;
        if (is_due(ui, input.key, escape != NOT_FOUND)) {
            g_array_remove_index(waiting, 0);
            act_on(ui, input);
        } else if (escape != NOT_FOUND) {
            cancel(ui, escape);
        } else {
            return;
        }
    }
}

void typeahead_note_frame(Ui *ui)
{
    const Session *session = ui->session;
    const bool hides_failure = session->tone == MESSAGE_ERROR && session_progress(session);
    ui->typeahead.has_seen_outcome =
        ui->typeahead.waiting->len == 0 && !is_busy(session) && !hides_failure;
}
