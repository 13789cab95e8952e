#include "draw/gnuplot.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCRIPT, OUTPUT, ERRORS, PIPES };
enum { CHECK_EVERY_MS = 10, READ_BYTES = 1 << 16, MOST_BYTES = 1 << 29 };

double gnuplot_timeout_seconds = 30;

typedef struct {
    pid_t pid;
    bool has_ended;
    int status;
    struct pollfd pipes[PIPES];
    const char *script;
    size_t unsent;
    GString *received[PIPES];
} Child;

static Child prestarted; /* its pid is 0 if there is none */
static GMutex prestarted_lock;

/* gnuplot gets its own process group, so that the terminal's signals miss it and a wrapper script
 * can be killed with all that it started. Returns an errno. */
static int spawn(pid_t *pid, const char *program, const int *streams, bool persists)
{
    /* Reading a file, gnuplot stops at the first error. From plain standard input it would go on,
     * and run leftover data as commands. */
    g_auto(GStrv) arguments =
        g_strsplit(persists ? "gnuplot -d -p /dev/stdin" : "gnuplot -d /dev/stdin", " ", -1);
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "GNUTERM");
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    for (int i = 0; i < PIPES; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    const int cause = posix_spawn(pid, program, &actions, &attributes, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

static bool start(Child *child, bool persists, Error *err)
{
    *child = (Child){ .pipes = { { .fd = -1 }, { .fd = -1 }, { .fd = -1 } } };
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program)
        return fail(err, "to see plots, install gnuplot (on Debian and Ubuntu, gnuplot-nox)");
    int streams[PIPES];
    size_t count = 0;
    for (int ends[2]; count < PIPES && g_unix_open_pipe(ends, FD_CLOEXEC, NULL); count++) {
        const bool writes = count == SCRIPT;
        child->pipes[count] = (struct pollfd){ ends[writes], writes ? POLLOUT : POLLIN, 0 };
        streams[count] = ends[!writes];
        g_unix_set_fd_nonblocking(ends[writes], TRUE, NULL);
    }
    const int cause = count == PIPES ? spawn(&child->pid, program, streams, persists) : errno;
    for (size_t i = 0; i < count; i++)
        close(streams[i]);
    child->pid = cause == 0 ? child->pid : 0;
    return cause == 0 || fail(err, "cannot start %s: %s", program, g_strerror(cause));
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

/* Waits briefly, and serves each pipe that is ready. Returns whether any was. */
static bool exchange(Child *child)
{
    /* With its output closed, it is about to end. */
    const int wait = child->pipes[OUTPUT].fd < 0 ? 1 : CHECK_EVERY_MS;
    if (poll(child->pipes, PIPES, child->has_ended ? 0 : wait) <= 0)
        return false;
    for (size_t i = 0; i < PIPES; i++)
        if (child->pipes[i].revents && !transfer(child, i))
            close_pipe(child, i);
    return true;
}

/* Writes and reads in turn, or each side could wait for ever on a full pipe. It ends when the
 * process does, not when the pipes close, since a window keeps them open. */
static bool communicate(Child *child, Progress *progress, Error *err)
{
    const double deadline = (double)g_get_monotonic_time() + gnuplot_timeout_seconds * 1e6;
    while (exchange(child) || !child->has_ended) {
        if (!progress_check(progress, err))
            return false;
        if ((double)g_get_monotonic_time() > deadline)
            return fail(err, "gnuplot gave no answer in %g seconds", gnuplot_timeout_seconds);
        if (child->received[OUTPUT]->len + child->received[ERRORS]->len > MOST_BYTES)
            return fail(err, "gnuplot's picture is too large");
        child->has_ended = child->has_ended || waitpid(child->pid, &child->status, WNOHANG) != 0;
    }
    return true;
}

static void stop(Child *child)
{
    if (child->pid && !child->has_ended) {
        kill(-child->pid, SIGKILL);
        while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    for (size_t i = 0; i < PIPES; i++)
        close_pipe(child, i);
    child->pid = 0;
}

void gnuplot_prestart(bool loads_fonts)
{
    static const char warm_up[] =
        "if (strstrt(GPVAL_TERMINALS, 'pngcairo')) { set terminal pngcairo size 40,40 font "
        "'monospace'; set output '/dev/null'; set margins 0,0,0,0; plot x; unset output; reset }\n";
    g_mutex_lock(&prestarted_lock);
    if (!prestarted.pid &&
        (!start(&prestarted, false, NULL) ||
         (loads_fonts && write(prestarted.pipes[SCRIPT].fd, warm_up, strlen(warm_up)) < 0)))
        stop(&prestarted);
    g_mutex_unlock(&prestarted_lock);
}

static Child take_prestarted(void)
{
    g_mutex_lock(&prestarted_lock);
    const Child child = prestarted;
    prestarted.pid = 0;
    g_mutex_unlock(&prestarted_lock);
    return child;
}

void gnuplot_end_prestarted(void)
{
    Child child = take_prestarted();
    if (child.pid)
        stop(&child);
}

static bool explain_failure(const Child *child, Error *err)
{
    char *errors = g_strchomp(child->received[ERRORS]->str);
    const char *last_line = strrchr(errors, '\n');
    const char *reason = last_line ? last_line + 1 : errors;
    if (WIFSIGNALED(child->status))
        return fail(err, "gnuplot was ended by a signal: %s", g_strsignal(WTERMSIG(child->status)));
    return fail(err, "gnuplot failed: %s", *reason ? reason : "it stopped without a word");
}

static GString *run(const char *script, bool persists, Progress *progress, Error *err)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) errors = g_string_new(NULL);
    Child child = persists ? (Child){ 0 } : take_prestarted();
    const bool started = child.pid || start(&child, persists, err);
    child.script = script;
    child.unsent = strlen(script);
    child.received[OUTPUT] = output;
    child.received[ERRORS] = errors;
    const bool finished = started && communicate(&child, progress, err);
    stop(&child);
    const bool ok =
        finished && ((child.status == 0 && output->len > 0) || explain_failure(&child, err));
    return ok ? g_steal_pointer(&output) : NULL;
}

GString *gnuplot_run(const char *script, Progress *progress, Error *err)
{
    return run(script, false, progress, err);
}

bool gnuplot_run_window(const char *script, Progress *progress, Error *err)
{
    /* The pointer's coordinates would be those of the last plot, which is the legend. */
    g_autofree char *whole =
        g_strconcat("unset mouse\n", script, "set print '-'\nprint 'drawn'\n", NULL);
    g_autoptr(GString) output = run(whole, true, progress, err);
    return output != NULL;
}
