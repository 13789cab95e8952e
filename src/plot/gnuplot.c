#include "plot/gnuplot.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCRIPT, FIGURE, COMPLAINTS, PIPES };
enum { PATIENCE_SECONDS = 30, CHECK_EVERY_MS = 10, READ_BYTES = 1 << 16 };

typedef struct {
    GPid pid;
    struct pollfd pipes[PIPES];
    const char *script;
    size_t unsent;
    GString *received[PIPES];
} Child;

static bool start(Child *child, Error *err)
{
    /* Reading a file, gnuplot stops at the first error. From plain standard input it would go on,
     * and run leftover data as commands. */
    g_auto(GStrv) arguments = g_strsplit("gnuplot -d /dev/stdin", " ", -1);
    g_autofree char *program = g_find_program_in_path(arguments[0]);
    if (!program)
        return fail(err, "to see plots, install gnuplot (on Debian and Ubuntu, gnuplot-nox)");
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "GNUTERM");
    g_autoptr(GError) cause = NULL;
    struct pollfd *pipes = child->pipes;
    /* With descriptors left to close on exec, GLib can spawn without copying a large process. */
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES;
    if (!g_spawn_async_with_pipes(NULL, arguments, environment, flags, NULL, NULL, &child->pid,
                                  &pipes[SCRIPT].fd, &pipes[FIGURE].fd, &pipes[COMPLAINTS].fd,
                                  &cause))
        return fail(err, "%s", cause->message);
    for (size_t i = 0; i < PIPES; i++) {
        pipes[i].events = i == SCRIPT ? POLLOUT : POLLIN;
        g_unix_set_fd_nonblocking(pipes[i].fd, TRUE, NULL);
    }
    return true;
}

/* Moves what one pipe is ready for; false once it is finished. */
static bool transfer(Child *child, size_t pipe)
{
    char buffer[READ_BYTES];
    const int fd = child->pipes[pipe].fd;
    const ssize_t count =
        pipe == SCRIPT ? write(fd, child->script, child->unsent) : read(fd, buffer, sizeof buffer);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR;
    if (pipe != SCRIPT) {
        g_string_append_len(child->received[pipe], buffer, count);
        return count > 0;
    }
    child->script += count;
    child->unsent -= (size_t)count;
    return child->unsent > 0;
}

static void close_pipe(Child *child, size_t pipe)
{
    if (child->pipes[pipe].fd >= 0)
        close(child->pipes[pipe].fd);
    child->pipes[pipe].fd = -1;
}

/* Writes and reads at once: either side would otherwise wait on a full pipe for ever. */
static bool converse(Child *child, Progress *progress, Error *err)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    while (child->pipes[FIGURE].fd >= 0 || child->pipes[COMPLAINTS].fd >= 0) {
        if (!progress_check(progress, err))
            return false;
        if (g_get_monotonic_time() > deadline)
            return fail(err, "gnuplot gave no answer in %d seconds", PATIENCE_SECONDS);
        if (poll(child->pipes, PIPES, CHECK_EVERY_MS) <= 0)
            continue;
        for (size_t i = 0; i < PIPES; i++)
            if (child->pipes[i].revents && !transfer(child, i))
                close_pipe(child, i);
    }
    return true;
}

GString *gnuplot_run(const char *script, Progress *progress, Error *err)
{
    g_autoptr(GString) figure = g_string_new(NULL);
    g_autoptr(GString) complaints = g_string_new(NULL);
    Child child = { .script = script,
                    .unsent = strlen(script),
                    .received = { [FIGURE] = figure, [COMPLAINTS] = complaints } };
    if (!start(&child, err))
        return NULL;
    const bool finished = converse(&child, progress, err);
    if (!finished)
        kill(child.pid, SIGKILL);
    for (size_t i = 0; i < PIPES; i++)
        close_pipe(&child, i);
    int status = 0;
    while (waitpid(child.pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (finished && status == 0 && figure->len > 0)
        return g_steal_pointer(&figure);
    if (finished) {
        const char *last_line = strrchr(g_strchomp(complaints->str), '\n');
        const char *reason = last_line ? last_line + 1 : complaints->str;
        fail(err, "gnuplot failed: %s", *reason ? reason : "it stopped without a word");
    }
    return NULL;
}
