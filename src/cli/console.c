#include "cli/console.h"

#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FIRST_REPORT_US = 400000, REPORT_EVERY_US = 100000 };

static Progress progress;
static volatile sig_atomic_t caught;
static GThread *reporter;
static GAsyncQueue *stop;

char *console_fit(const char *text)
{
    if (g_get_charset(NULL))
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *ascii = g_string_new(NULL);
    for (const char *c = valid; *c; c = g_utf8_next_char(c))
        g_string_append_c(ascii, text_ascii(g_utf8_get_char(c)));
    return g_string_free(ascii, FALSE);
}

void console_print(FILE *stream, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *fitted = console_fit(text);
    fputs(fitted, stream);
}

bool console_flush(Error *err)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(err, errno == EPIPE ? ERROR_CANCELLED : ERROR_DATA, NULL,
                  "cannot write standard output: %s", g_strerror(errno));
        return false;
    }
    return true;
}

static gpointer report(gpointer unused G_GNUC_UNUSED)
{
    bool shown = false;
    while (!g_async_queue_timeout_pop(stop, shown ? REPORT_EVERY_US : FIRST_REPORT_US)) {
        /* A table on the same terminal is its own sign of progress. */
        if (text_equal(progress.phase, "writing") && isatty(STDOUT_FILENO))
            continue;
        g_autofree char *text = progress_describe(&progress);
        console_print(stderr, "\033[K%s\r", text);
        shown = true;
    }
    if (shown)
        fputs("\033[K", stderr);
    return NULL;
}

static void on_signal(int number)
{
    caught = number;
    progress.cancelled = true;
}

Progress *console_begin_work(void)
{
    /* The first signal lets a half-written file be removed; a second acts at once. But a closing
     * terminal and its shell each send a hang-up. */
    static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        const struct sigaction action = { .sa_handler = on_signal,
                                          .sa_flags =
                                              signals[i] == SIGHUP ? 0 : (int)SA_RESETHAND };
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    if (isatty(STDERR_FILENO)) {
        stop = g_async_queue_new();
        reporter = g_thread_new("progress", report, NULL);
    }
    return &progress;
}

void console_end_work(void)
{
    if (reporter) {
        g_async_queue_push(stop, &progress);
        g_thread_join(g_steal_pointer(&reporter));
        g_async_queue_unref(stop);
    }
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
}

int console_columns(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

int console_rows(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row : 24;
}
