#include "tui/explorer.h"

#include "tui/card.h"
#include "tui/chooser.h"
#include "tui/overlay.h"
#include "tui/screen.h"
#include "tui/typeahead.h"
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

static bool take_results(Ui *ui, Error *err)
{
    Session *session = ui->session;
    const bool has_news = session_poll(session);
    if (has_news)
        typeahead_note_results(ui);
    if (ui->tutor)
        tutor_poll(ui->tutor);
    if (!has_news || ui->typeahead.owes_question || session_dataset(session) || ui->dialog)
        return true;
    *err = session->failure;
    return ui->from_chooser;
}

static bool run_loop(Ui *ui, Error *err)
{
    /* When a frame must be shown, ready or not; 0 if none is owed. */
    gint64 due = now_ms() + GRACE_MS;
    for (int timeout = 0; terminal_wait(timeout);) {
        if (!take_results(ui, err))
            return false;
        window_poll(ui->session);
        ui->session->cells = screen_view_cells();
        typeahead_run(ui);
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
        typeahead_note_frame(ui);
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
    return ok || fail(err, "cannot keep standard input, whose limit is 2 GB; save it to a file, "
                           "and open that");
}

static void say_what_was_not_done(Ui *ui)
{
    const GPtrArray *unseen = ui->typeahead.unseen;
    for (guint i = 0; i < unseen->len; i++)
        fprintf(stderr, "corrlens: %s\n", (const char *)unseen->pdata[i]);
    g_autoptr(Job) written = worker_collect(ui->session->writer);
    if (written ? written->ok : !worker_progress(ui->session->writer))
        return;
    g_autofree char *path = text_clean(ui->session->written);
    fprintf(stderr, "corrlens: stopped while writing %s\n", path);
}

bool explorer_run(const Settings *settings, LessonRecord *lesson, Error *err)
{
    g_autoptr(LessonRecord) record = lesson;
    if (text_equal(settings->analysis.read.path, "-") && !keep_standard_input(err))
        return false;
    if (!terminal_open(err))
        return false;
    draw_init();
    Ui ui = { .typeahead = typeahead_new(),
              .session = session_new(settings, terminal_wake_fd()),
              .panes = g_ptr_array_new_with_free_func((GDestroyNotify)plot_pane_free) };
    card_start(&ui, g_steal_pointer(&record));
    const bool ok = run_loop(&ui, err);
    const int signal_number = terminal_close();
    say_what_was_not_done(&ui);
    typeahead_clear(&ui.typeahead);
    ui_set_dialog(&ui, NULL);
    ui_set_dialog(&ui, NULL); /* frees the dialog that the first call closed */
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
