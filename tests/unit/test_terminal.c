/* The real program on a pseudo-terminal, whose part these tests play. */
#include "support.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { CELL_ACROSS = 8, CELL_DOWN = 16, PATIENCE_MS = 20000 };

#define FEATURES "\033[c"
#define SIXEL "\033[?62;4;22c"
#define DARK "\033]10;rgb:ffff/ffff/ffff\033\\\033]11;rgb:1a1a/3333/4d4d\a"
#define PICTURE "\033P"
#define PICTURE_END "\033\\\0338"
#define BRAILLE "\xE2\xA0"

typedef struct {
    pid_t pid;
    int master, slave;
    GString *output;
    size_t seen; /* what earlier waits have passed */
} Terminal;

static void set_size(const Terminal *terminal, unsigned short columns, unsigned short rows)
{
    const struct winsize size = { rows, columns, (unsigned short)(columns * CELL_ACROSS),
                                  (unsigned short)(rows * CELL_DOWN) };
    require(ioctl(terminal->slave, TIOCSWINSZ, &size) == 0);
}

static void type(const Terminal *terminal, const char *text)
{
    require(write(terminal->master, text, strlen(text)) == (ssize_t)strlen(text));
}

static void become_session(gpointer slave)
{
    setsid();
    ioctl(*(int *)slave, TIOCSCTTY, 0);
}

static Terminal start(const char *arguments, const char *typed_ahead)
{
    Terminal terminal = { .master = posix_openpt(O_RDWR | O_NOCTTY), .output = g_string_new(NULL) };
    require(grantpt(terminal.master) == 0 && unlockpt(terminal.master) == 0);
    terminal.slave = open(ptsname(terminal.master), O_RDWR | O_NOCTTY);
    set_size(&terminal, 80, 24);
    type(&terminal, typed_ahead);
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

static bool read_more(Terminal *terminal, int milliseconds)
{
    char buffer[4096];
    struct pollfd source = { .fd = terminal->master, .events = POLLIN };
    const ssize_t count =
        poll(&source, 1, milliseconds) > 0 ? read(terminal->master, buffer, sizeof buffer) : 0;
    g_string_append_len(terminal->output, buffer, MAX(count, 0));
    return count > 0;
}

/* Reads until `text` comes, and returns all since the last wait. It lasts until the next. */
static const char *await(Terminal *terminal, const char *text)
{
    const size_t from = terminal->seen;
    const char *found = NULL;
    while (!(found = strstr(terminal->output->str + from, text)))
        if (!read_more(terminal, PATIENCE_MS))
            give_up(text, __FILE__, __LINE__);
    terminal->seen = (size_t)(found - terminal->output->str) + strlen(text);
    return terminal->output->str + from;
}

static int await_exit(Terminal *terminal)
{
    int status = 0;
    for (int waited = 0; waitpid(terminal->pid, &status, WNOHANG) == 0; waited += 5) {
        require(waited < PATIENCE_MS);
        read_more(terminal, 5);
    }
    while (read_more(terminal, 0))
        continue;
    return status;
}

static void release(Terminal *terminal)
{
    close(terminal->master);
    close(terminal->slave);
    g_string_free(terminal->output, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terminal, release)

static void quit(Terminal *terminal)
{
    type(terminal, "Q");
    assert_int_equal(await_exit(terminal), 0);
}

static void answer(Terminal *terminal, const char *details)
{
    await(terminal, FEATURES);
    type(terminal, SIXEL);
    await(terminal, FEATURES);
    type(terminal, details);
    type(terminal, SIXEL);
}

static size_t occurrences(const Terminal *terminal, const char *text)
{
    size_t count = 0;
    for (const char *at = terminal->output->str; (at = strstr(at, text)) != NULL; at++)
        count++;
    return count;
}

/* What a shell would now read from the terminal. */
static char *left_over(const Terminal *terminal)
{
    char buffer[200] = "";
    type(terminal, "\n");
    require(read(terminal->slave, buffer, sizeof buffer - 1) > 0);
    return g_strdup(buffer);
}

TEST(a_forest_is_a_picture_on_its_rows_in_the_terminals_colours)
{
    g_auto(Terminal) terminal = start("--example crabs", "");
    answer(&terminal, DARK);
    const char *frame = await(&terminal, PICTURE_END);
    /* Six edges and an axis of two rows, under three lines of heading and the table's own. */
    assert_true(g_regex_match_simple("\033\\[5;\\d+H\033P[0-9;]*q\"1;1;\\d+;128#", frame, 0, 0));
    assert_non_null(strstr(frame, ";2;10;20;30"));
    quit(&terminal);
}

TEST(a_picture_is_sent_again_only_when_it_has_gone)
{
    g_auto(Terminal) terminal = start("--example crabs", "");
    answer(&terminal, DARK);
    await(&terminal, PICTURE_END);
    type(&terminal, "jjy");
    await(&terminal, "--pair");
    type(&terminal, "?");
    assert_non_null(strstr(await(&terminal, "Help"), "H                    "));
    assert_int_equal(occurrences(&terminal, PICTURE), 1);
    type(&terminal, "q");
    await(&terminal, PICTURE_END);
    kill(terminal.pid, SIGWINCH);
    await(&terminal, PICTURE_END);
    quit(&terminal);
    assert_int_equal(occurrences(&terminal, PICTURE), 3);
}

TEST(keys_among_the_answers_are_kept)
{
    g_auto(Terminal) terminal = start("--example crabs", "");
    await(&terminal, FEATURES);
    type(&terminal, "j\033[?62;");
    type(&terminal, "4cj");
    await(&terminal, FEATURES);
    type(&terminal, DARK "y" SIXEL);
    await(&terminal, "--pair frontal_lobe,width");
    quit(&terminal);
}

TEST(a_terminal_that_says_nothing_gets_cells_and_one_question)
{
    g_auto(Terminal) terminal = start("--demo case-study", "2");
    await(&terminal, BRAILLE);
    quit(&terminal);
    assert_int_equal(occurrences(&terminal, FEATURES), 1);
    assert_int_equal(occurrences(&terminal, PICTURE) + occurrences(&terminal, "\033]1"), 0);
}

TEST(cells_are_used_on_request_or_where_a_picture_would_be_cropped)
{
    static const char *const cases[][2] = { { "--graphics cells", DARK },
                                            { "", DARK "\033[?2;0;300;300S" } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat("plot pair --demo case-study ", cases[i][0], NULL);
        g_auto(Terminal) terminal = start(line, "");
        if (!*cases[i][0])
            answer(&terminal, cases[i][1]);
        await(&terminal, BRAILLE);
        assert_int_equal(await_exit(&terminal), 0);
        assert_int_equal(occurrences(&terminal, PICTURE), 0);
    }
}

TEST(an_answer_does_not_reach_the_shell_after_a_quick_exit)
{
    g_auto(Terminal) terminal = start("--example crabs", "");
    await(&terminal, FEATURES);
    kill(terminal.pid, SIGTERM);
    type(&terminal, SIXEL);
    await(&terminal, FEATURES);
    type(&terminal, DARK SIXEL);
    await_exit(&terminal);
    g_autofree char *left = left_over(&terminal);
    assert_string_equal(left, "\n");
}

TEST(the_plot_command_draws_a_picture_and_restores_the_terminal)
{
    g_auto(Terminal) terminal = start("plot pair --example crabs", "");
    answer(&terminal, DARK);
    assert_non_null(strstr(await(&terminal, PICTURE_END), "q\"1;1;640;320#"));
    assert_int_equal(await_exit(&terminal), 0);
    struct termios modes;
    require(tcgetattr(terminal.slave, &modes) == 0);
    assert_int_equal(modes.c_lflag & (ECHO | ICANON | ISIG), ECHO | ICANON | ISIG);
}

TEST(the_plot_command_leaves_typed_keys_for_the_shell)
{
    g_auto(Terminal) terminal = start("plot pair --demo case-study", "ls\n");
    await(&terminal, BRAILLE);
    assert_int_equal(await_exit(&terminal), 0);
    g_autofree char *left = left_over(&terminal);
    assert_string_equal(left, "ls\n");
}

TEST(a_hang_up_ends_a_long_computation)
{
    g_auto(Terminal) terminal =
        start("--example leukaemia --edge kendall --inference bootstrap --resamples 100000", "");
    await(&terminal, "Esc cancels");
    close(terminal.master);
    terminal.master = -1;
    const int status = await_exit(&terminal);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGHUP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forest_is_a_picture_on_its_rows_in_the_terminals_colours),
        cmocka_unit_test(a_picture_is_sent_again_only_when_it_has_gone),
        cmocka_unit_test(keys_among_the_answers_are_kept),
        cmocka_unit_test(a_terminal_that_says_nothing_gets_cells_and_one_question),
        cmocka_unit_test(cells_are_used_on_request_or_where_a_picture_would_be_cropped),
        cmocka_unit_test(an_answer_does_not_reach_the_shell_after_a_quick_exit),
        cmocka_unit_test(the_plot_command_draws_a_picture_and_restores_the_terminal),
        cmocka_unit_test(the_plot_command_leaves_typed_keys_for_the_shell),
        cmocka_unit_test(a_hang_up_ends_a_long_computation),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
