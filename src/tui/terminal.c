#include "tui/terminal.h"

#include "table/output.h"

#include <curses.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* ncurses reads only the old reports, which end at column 223, where terminfo names no others. */
static const char mouse_on[] = "\033[?1000h\033[?1006h";
static const char mouse_off[] = "\033[?1006l\033[?1000l";
static const char paste_on[] = "\033[?2004h";
static const char paste_off[] = "\033[?2004l";

static const int requests[] = { SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH };

static SCREEN *screen;
static FILE *keyboard;
static int wake_pipe[2];
static int ending_signal;
static bool uses_mouse, was_resized;
static TerminalInfo info;

/* All that a signal handler needs to give the terminal back. */
static volatile sig_atomic_t taken;
static int keyboard_fd;
static struct termios shell_modes;
static char farewell[256];
static size_t farewell_length;
static const char *_Atomic leaving = "";

void terminal_restore(void)
{
    if (!taken)
        return;
    taken = 0;
    tcsetattr(keyboard_fd, TCSANOW, &shell_modes);
    if (write(STDOUT_FILENO, leaving, strlen(leaving)) < 0 ||
        write(STDOUT_FILENO, farewell, farewell_length) < 0)
        return;
}

void terminal_on_leaving(const char *sequence)
{
    if (sequence)
        leaving = sequence;
}

static void on_crash(int number)
{
    terminal_restore();
    output_abandon_all();
    raise(number);
}

static void on_signal(int number)
{
    const int saved = errno;
    const unsigned char byte = (unsigned char)number;
    if (write(wake_pipe[1], &byte, 1) < 0)
        errno = saved;
}

static void handle(int number, void (*handler)(int), int flags)
{
    const struct sigaction action = { .sa_handler = handler, .sa_flags = flags };
    sigaction(number, &action, NULL);
}

static void catch_signals(void)
{
    static const int crashes[] = { SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGTRAP,
                                   SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2 };
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        handle(crashes[i], on_crash, (int)SA_RESETHAND);
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
        handle(requests[i], on_signal, SA_RESTART);
    atexit(terminal_restore);
}

static void compose_farewell(void)
{
    static const char *const capabilities[] = { "sgr0", "rmkx", "cnorm", "rmcup" };
    g_strlcpy(farewell, uses_mouse ? mouse_off : "", sizeof farewell);
    farewell_length = g_strlcat(farewell, paste_off, sizeof farewell);
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        const char *sequence = tigetstr(capabilities[i]);
        if (sequence)
            farewell_length =
                MIN(g_strlcat(farewell, sequence, sizeof farewell), sizeof farewell - 1);
    }
}

/* Of clicks, and of where a paste starts and ends. */
static void ask_for_reports(bool on)
{
    if (uses_mouse)
        fputs(on ? mouse_on : mouse_off, stdout);
    fputs(on ? paste_on : paste_off, stdout);
    fflush(stdout);
}

static void leave(void)
{
    fputs(leaving, stdout);
    ask_for_reports(false);
    endwin();
}

/* Standard input may be the data. macOS cannot poll /dev/tty, so the device's own name is tried
 * first. */
static FILE *open_keyboard(void)
{
    if (isatty(STDIN_FILENO))
        return stdin;
    const char *name = ttyname(STDOUT_FILENO);
    const int fd = name ? open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC) : -1;
    return fd >= 0 ? fdopen(fd, "r") : fopen("/dev/tty", "re");
}

bool terminal_open(Error *err)
{
    keyboard = open_keyboard();
    if (!keyboard || !isatty(STDOUT_FILENO))
        return fail_usage(err, "the explorer needs a terminal; for a table, use 'corrlens edges'");
    keyboard_fd = fileno(keyboard);
    if (tcgetattr(keyboard_fd, &shell_modes) != 0 || !g_unix_open_pipe(wake_pipe, FD_CLOEXEC, NULL))
        return fail(err, "cannot set up the terminal: %s", g_strerror(errno));
    g_unix_set_fd_nonblocking(wake_pipe[0], TRUE, NULL);
    g_unix_set_fd_nonblocking(wake_pipe[1], TRUE, NULL);
    catch_signals();
    screen = newterm(NULL, stdout, keyboard);
    if (!screen || !tigetstr("cup")) {
        terminal_close();
        return fail(err,
                    "this terminal (TERM=%s) cannot show the explorer; try TERM=xterm-256color",
                    g_getenv("TERM") ? g_getenv("TERM") : "");
    }
    uses_mouse = tigetstr("kmous") != NULL;
    compose_farewell();
    taken = 1;
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    keyok(KEY_MOUSE, FALSE);
    ask_for_reports(true);
    terminal_info_ask(&info);
    return true;
}

TerminalInfo *terminal_info(void)
{
    return &info;
}

/* An answer that came after the explorer had gone would be typed at the shell. */
static void await_answers(void)
{
    struct pollfd keys = { .fd = keyboard_fd, .events = POLLIN };
    while (terminal_info_milliseconds_owed(&info) > 0 &&
           poll(&keys, 1, terminal_info_milliseconds_owed(&info)) > 0 && keys.revents == POLLIN)
        terminal_read();
}

int terminal_close(void)
{
    if (screen) {
        await_answers();
        leave();
        delscreen(g_steal_pointer(&screen));
    }
    taken = 0;
    /* A closing terminal and its shell each send a hang-up, and there is cleaning up to do yet. */
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
        handle(requests[i], requests[i] == SIGHUP ? SIG_IGN : SIG_DFL, 0);
    return ending_signal;
}

int terminal_wake_fd(void)
{
    return wake_pipe[1];
}

static void suspend(void)
{
    leave();
    taken = 0;
    handle(SIGTSTP, SIG_DFL, 0);
    raise(SIGTSTP);
    handle(SIGTSTP, on_signal, SA_RESTART);
    taken = 1;
    ask_for_reports(true);
}

static void resize(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resizeterm(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
    was_resized = true;
}

/* Reading a key may have made ncurses clear the screen already, and so forget that it had to. */
bool terminal_starts_afresh(void)
{
    const bool afresh = was_resized || is_cleared(curscr);
    was_resized = false;
    return afresh;
}

bool terminal_wait(int milliseconds)
{
    struct pollfd sources[] = { { .fd = keyboard_fd, .events = POLLIN },
                                { .fd = wake_pipe[0], .events = POLLIN } };
    if (poll(sources, G_N_ELEMENTS(sources), milliseconds) > 0 &&
        sources[0].revents & (POLLHUP | POLLERR))
        ending_signal = SIGHUP;
    for (unsigned char number = 0; read(wake_pipe[0], &number, 1) == 1;) {
        if (number == SIGTSTP)
            suspend();
        if (number == SIGCONT)
            ask_for_reports(true);
        if (number == SIGTSTP || number == SIGCONT || number == SIGWINCH)
            resize();
        else if (number != 0)
            ending_signal = number;
    }
    return ending_signal == 0;
}
