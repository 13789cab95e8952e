#include "pty.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CELL_ACROSS = 8, CELL_DOWN = 16 };

void pty_set_size(const Terminal *terminal, unsigned short columns, unsigned short rows)
{
    const struct winsize size = { rows, columns, (unsigned short)(columns * CELL_ACROSS),
                                  (unsigned short)(rows * CELL_DOWN) };
    require(ioctl(terminal->slave, TIOCSWINSZ, &size) == 0);
}

void pty_type(const Terminal *terminal, const char *text)
{
    require(write(terminal->master, text, strlen(text)) == (ssize_t)strlen(text));
}

static void become_session(gpointer slave)
{
    setsid();
    ioctl(*(int *)slave, TIOCSCTTY, 0);
}

Terminal pty_start(const char *arguments, const char *typed_ahead)
{
    Terminal terminal = { .master = posix_openpt(O_RDWR | O_NOCTTY), .output = g_string_new(NULL) };
    require(grantpt(terminal.master) == 0 && unlockpt(terminal.master) == 0);
    terminal.slave = open(ptsname(terminal.master), O_RDWR | O_NOCTTY);
    pty_set_size(&terminal, 80, 24);
    pty_type(&terminal, typed_ahead);
    g_autofree char *line = g_strdup_printf(
        "env -u TMUX -u NO_COLOR -u LINES -u COLUMNS TERM=xterm-256color LC_ALL=C.UTF-8 "
        "'%s/corrlens' %s",
        g_getenv("top_builddir"), arguments);
    g_auto(GStrv) words = NULL;
    require(g_shell_parse_argv(line, NULL, &words, NULL));
    require(g_spawn_async_with_fds(
        NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, become_session,
        &terminal.slave, &terminal.pid, terminal.slave, terminal.slave, terminal.slave, NULL));
    return terminal;
}

bool pty_read_more(Terminal *terminal, int milliseconds)
{
    char buffer[4096];
    struct pollfd source = { .fd = terminal->master, .events = POLLIN };
    const ssize_t count =
        poll(&source, 1, milliseconds) > 0 ? read(terminal->master, buffer, sizeof buffer) : 0;
    g_string_append_len(terminal->output, buffer, MAX(count, 0));
    return count > 0;
}

const char *pty_await(Terminal *terminal, const char *text)
{
    const size_t from = terminal->seen;
    const char *found = NULL;
    while (!(found = strstr(terminal->output->str + from, text)))
        if (!pty_read_more(terminal, PATIENCE_MS))
            give_up(text, __FILE__, __LINE__);
    terminal->seen = (size_t)(found - terminal->output->str) + strlen(text);
    return terminal->output->str + from;
}

int pty_await_exit(Terminal *terminal)
{
    int status = 0;
    for (int waited = 0; waitpid(terminal->pid, &status, WNOHANG) == 0; waited += 5) {
        require(waited < PATIENCE_MS);
        pty_read_more(terminal, 5);
    }
    while (pty_read_more(terminal, 0))
        continue;
    return status;
}

void pty_release(Terminal *terminal)
{
    close(terminal->master);
    close(terminal->slave);
    g_string_free(terminal->output, TRUE);
}
