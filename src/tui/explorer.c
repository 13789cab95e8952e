#include "tui/explorer.h"

#include "tui/card.h"
#include "tui/chooser.h"
#include "tui/keys.h"
#include "tui/overlay.h"
#include "tui/picker.h"
#include "tui/prompt.h"
#include "tui/screen.h"
#include "tui/window.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* A frame is held back this long for its analysis and plots, so quick changes do not flicker. */
enum { GRACE_MS = 70, PROGRESS_EVERY_MS = 80, MOST_PIPED_BYTES = 2000000000 };

static gint64 now_ms(void)
{
    return g_get_monotonic_time() / 1000;
}

/* Where a failure only needs the user's choice, asks for it. */
static bool ask_about_failure(Ui *ui)
{
    const Session *session = ui->session;
    const Analysis *failed = session->failed;
    if (!failed || !session->failure.ask || ui->dialog)
        return false;
    const SettingId id = setting_find(session->failure.ask);
    if (!picker_open(ui, id, &session->failed_settings, failed->dataset))
        prompt_ask(ui, id, &session->failed_settings);
    return true;
}

static bool take_results(Ui *ui, Error *err)
{
    Session *session = ui->session;
    const bool has_news = session_poll(session);
    if (ui->tutor)
        tutor_poll(ui->tutor);
    if (!has_news || ask_about_failure(ui) || session_dataset(session) || ui->dialog)
        return true;
    *err = session->failure;
    return ui->from_chooser;
}

static bool is_opening(const Ui *ui)
{
    return !session_dataset(ui->session) && !ui->dialog && session_progress(ui->session);
}

/* Keys typed ahead wait for the first analysis, which they are meant for. */
static void take_keys(Ui *ui, GArray *waiting)
{
    for (gunichar key = KEY_NONE; (key = terminal_key()) != KEY_NONE;)
        g_array_append_val(waiting, key);
    while (waiting->len > 0 && !ui->finished) {
        const bool opening = is_opening(ui);
        const gunichar last = g_array_index(waiting, gunichar, waiting->len - 1);
        if (opening && last != KEY_ESCAPE && last != 'q')
            break;
        const gunichar key = opening ? last : g_array_index(waiting, gunichar, 0);
        g_array_remove_range(waiting, 0, opening ? waiting->len : 1);
        /* A question keeps its reason on screen while the answer is typed. */
        if (!(ui->dialog && ui->session->failed && ui->session->failure.ask) || key == KEY_RETURN ||
            key == KEY_ESCAPE)
            session_clear_message(ui->session);
        if (ui->dialog)
            ui->dialog->key(ui->dialog, ui, key);
        else
            keys_press(ui, key);
        if (ui->passed_key != KEY_NONE)
            keys_press(ui, ui->passed_key);
        ui->passed_key = KEY_NONE;
        session_inquire(ui->session);
    }
}

static bool run_loop(Ui *ui, Error *err)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(gunichar));
    gint64 due =
        now_ms() + GRACE_MS; /* when a frame must be shown, ready or not; 0 if none is owed */
    for (int timeout = 0; terminal_wait(timeout);) {
        if (!take_results(ui, err))
            return false;
        window_poll(ui->session);
        ui->session->cells = screen_view_cells();
        take_keys(ui, waiting);
        if (ui->finished)
            break;
        session_inquire(ui->session);
        const bool busy =
            session_progress(ui->session) || (ui->tutor && tutor_phase(ui->tutor) == PHASE_WORKING);
        if (!session_dataset(ui->session) && !ui->dialog && !busy)
            chooser_open(ui);
        due = due ? due : now_ms() + GRACE_MS;
        timeout = (int)(due - now_ms());
        if (busy && timeout > 0)
            continue;
        overlay_begin();
        screen_draw(ui);
        if (!ui->plots_ready && timeout > 0)
            continue;
        overlay_show();
        due = busy ? now_ms() + PROGRESS_EVERY_MS : 0;
        timeout = busy ? PROGRESS_EVERY_MS : -1;
    }
    return true;
}

/* A change of role reads the data again, so a pipe's are put in a file with no name. */
static bool keep_standard_input(Error *err)
{
    FILE *copy = tmpfile();
    char buffer[1 << 16];
    size_t total = 0;
    for (size_t count = 0;
         copy && total <= MOST_PIPED_BYTES && (count = fread(buffer, 1, sizeof buffer, stdin)) > 0;)
        total += fwrite(buffer, 1, count, copy) == count ? count : MOST_PIPED_BYTES + 1;
    const bool ok = copy && total <= MOST_PIPED_BYTES && fflush(copy) == 0 &&
                    dup2(fileno(copy), STDIN_FILENO) >= 0;
    if (copy)
        fclose(copy);
    return ok ||
           fail(
               err,
               "cannot keep standard input, whose limit is 2 GB; save it to a file, and open that");
}

bool explorer_run(const Settings *settings, LessonRecord *lesson, Error *err)
{
    g_autoptr(LessonRecord) record = lesson;
    if (text_equal(settings->analysis.read.path, "-") && !keep_standard_input(err))
        return false;
    if (!terminal_open(err))
        return false;
    draw_init();
    Ui ui = { .session = session_new(settings, terminal_wake_fd()),
              .panes = g_ptr_array_new_with_free_func((GDestroyNotify)plot_pane_free) };
    card_start(&ui, g_steal_pointer(&record));
    const bool ok = run_loop(&ui, err);
    const int signal_number = terminal_close();
    ui_set_dialog(&ui, NULL);
    ui_set_dialog(&ui, NULL);
    card_start(&ui, NULL);
    g_ptr_array_unref(ui.panes);
    window_finish();
    session_free(ui.session);
    if (signal_number) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    return ok;
}
