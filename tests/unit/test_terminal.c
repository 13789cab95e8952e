/* What the program asks of a terminal, and what it does with the answers. */
#include "pty.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define FEATURES "\033[c"
#define SIXEL "\033[?62;4;22c"
#define NO_SIXEL "\033[?62;22c"
#define PASTE "\033[200~"
#define PASTE_END "\033[201~"
#define DARK "\033]10;rgb:ffff/ffff/ffff\033\\\033]11;rgb:1a1a/3333/4d4d\a"
#define PICTURE "\033P"
#define PICTURE_END "\033\\\0338"
#define BRAILLE "\xE2\xA0"

static void quit(Terminal *terminal)
{
    pty_type(terminal, "Q");
    assert_int_equal(pty_await_exit(terminal), 0);
}

static void answer(Terminal *terminal, const char *details)
{
    pty_await(terminal, FEATURES);
    pty_type(terminal, SIXEL);
    pty_await(terminal, FEATURES);
    pty_type(terminal, details);
    pty_type(terminal, SIXEL);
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
    pty_type(terminal, "\n");
    require(read(terminal->slave, buffer, sizeof buffer - 1) > 0);
    return g_strdup(buffer);
}

TEST(a_forest_is_a_picture_on_its_rows_in_the_terminals_colours)
{
    g_auto(Terminal) terminal = pty_start("--example crabs", "");
    answer(&terminal, DARK);
    const char *frame = pty_await(&terminal, PICTURE_END);
    /* Six edges and an axis of two rows, under three lines of heading and the table's own. */
    assert_true(g_regex_match_simple("\033\\[5;\\d+H\033P[0-9;]*q\"1;1;\\d+;128#", frame, 0, 0));
    assert_non_null(strstr(frame, ";2;10;20;30"));
    quit(&terminal);
}

TEST(a_picture_is_sent_again_only_when_it_has_gone)
{
    g_auto(Terminal) terminal = pty_start("--example crabs", "");
    answer(&terminal, DARK);
    pty_await(&terminal, PICTURE_END);
    pty_type(&terminal, "jjy");
    pty_await(&terminal, "--pair");
    pty_type(&terminal, "?");
    assert_non_null(strstr(pty_await(&terminal, "Help"), "H                    "));
    assert_int_equal(occurrences(&terminal, PICTURE), 1);
    pty_type(&terminal, "q");
    pty_await(&terminal, PICTURE_END);
    kill(terminal.pid, SIGWINCH);
    pty_await(&terminal, PICTURE_END);
    quit(&terminal);
    assert_int_equal(occurrences(&terminal, PICTURE), 3);
}

TEST(keys_among_the_answers_are_kept)
{
    g_auto(Terminal) terminal = pty_start("--example crabs", "");
    pty_await(&terminal, FEATURES);
    pty_type(&terminal, "j\033[?62;");
    pty_type(&terminal, "4cj");
    pty_await(&terminal, FEATURES);
    pty_type(&terminal, DARK "y" SIXEL);
    pty_await(&terminal, "--pair frontal_lobe,width");
    quit(&terminal);
}

TEST(a_terminal_that_says_nothing_gets_cells_and_one_question)
{
    g_auto(Terminal) terminal = pty_start("--demo case-study", "2");
    pty_await(&terminal, BRAILLE);
    quit(&terminal);
    assert_int_equal(occurrences(&terminal, FEATURES), 1);
    assert_int_equal(occurrences(&terminal, PICTURE) + occurrences(&terminal, "\033]1"), 0);
}

TEST(cells_are_used_on_request_with_no_questions)
{
    g_auto(Terminal) terminal = pty_start("plot pair --demo case-study --graphics cells", "");
    pty_await(&terminal, BRAILLE);
    assert_int_equal(pty_await_exit(&terminal), 0);
    assert_int_equal(occurrences(&terminal, PICTURE) + occurrences(&terminal, FEATURES), 0);
}

TEST(an_answer_does_not_reach_the_shell_after_a_quick_exit)
{
    g_auto(Terminal) terminal = pty_start("--example crabs", "");
    pty_await(&terminal, FEATURES);
    kill(terminal.pid, SIGTERM);
    pty_type(&terminal, SIXEL);
    pty_await(&terminal, FEATURES);
    pty_type(&terminal, DARK SIXEL);
    pty_await_exit(&terminal);
    g_autofree char *left = left_over(&terminal);
    assert_string_equal(left, "\n");
}

TEST(the_plot_command_draws_a_picture_and_restores_the_terminal)
{
    g_auto(Terminal) terminal = pty_start("plot pair --example crabs", "");
    answer(&terminal, DARK);
    assert_non_null(strstr(pty_await(&terminal, PICTURE_END), "q\"1;1;640;320#"));
    assert_int_equal(pty_await_exit(&terminal), 0);
    struct termios modes;
    require(tcgetattr(terminal.slave, &modes) == 0);
    assert_int_equal(modes.c_lflag & (ECHO | ICANON | ISIG), ECHO | ICANON | ISIG);
}

TEST(a_late_answer_to_the_plot_command_does_not_reach_the_shell)
{
    g_auto(Terminal) terminal = pty_start("plot pair --example crabs", "");
    pty_await(&terminal, FEATURES);
    g_usleep(G_USEC_PER_SEC);
    pty_type(&terminal, NO_SIXEL);
    assert_int_equal(pty_await_exit(&terminal), 0);
    g_autofree char *left = left_over(&terminal);
    assert_string_equal(left, "\n");
    assert_int_equal(occurrences(&terminal, "?62;"), 0);
}

static Terminal start_explorer(const char *arguments)
{
    Terminal terminal = pty_start(arguments, "");
    pty_await(&terminal, FEATURES);
    pty_type(&terminal, NO_SIXEL);
    return terminal;
}

TEST(pasted_text_is_no_keys_even_if_it_comes_in_pieces)
{
    g_auto(Terminal) terminal = start_explorer("--example crabs");
    pty_await(&terminal, "help");
    pty_type(&terminal, PASTE ":edge kendall\rQ");
    g_usleep(G_USEC_PER_SEC / 2);
    pty_type(&terminal, "Q\033[20");
    g_usleep(G_USEC_PER_SEC / 2);
    pty_type(&terminal, "1~");
    pty_await(&terminal, "pasted");
    pty_type(&terminal, ":features " PASTE "width \r\ndepth\r\n\r\nrear_width\r\n" PASTE_END "\ny");
    pty_await(&terminal, "width,depth,rear_width");
    quit(&terminal);
    assert_int_equal(occurrences(&terminal, "endall"), 0);
}

TEST(bracketed_paste_is_turned_off_however_the_explorer_ends)
{
    static const int signals[] = { 0, SIGTERM, SIGINT, SIGQUIT, SIGUSR1, SIGABRT };
    require(setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 }) == 0);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_auto(Terminal) terminal = start_explorer("--example crabs");
        pty_await(&terminal, "help");
        if (signals[i])
            kill(terminal.pid, signals[i]);
        else
            pty_type(&terminal, "Q");
        pty_await_exit(&terminal);
        const char *last = g_strrstr(terminal.output->str, "\033[?2004");
        assert_int_equal(occurrences(&terminal, "\033[?2004h"), 1);
        assert_true(g_str_has_prefix(last, "\033[?2004l"));
    }
}

TEST(bracketed_paste_is_off_while_the_explorer_is_suspended)
{
    g_auto(Terminal) terminal = start_explorer("--example crabs");
    pty_await(&terminal, "help");
    kill(terminal.pid, SIGTSTP);
    pty_await(&terminal, "\033[?2004l");
    kill(terminal.pid, SIGCONT);
    pty_await(&terminal, "\033[?2004h");
    quit(&terminal);
}

TEST(the_plot_command_leaves_typed_keys_for_the_shell)
{
    g_auto(Terminal) terminal = pty_start("plot pair --demo case-study", "ls\n");
    pty_await(&terminal, BRAILLE);
    assert_int_equal(pty_await_exit(&terminal), 0);
    g_autofree char *left = left_over(&terminal);
    assert_string_equal(left, "ls\n");
}

TEST(a_hang_up_ends_a_long_computation)
{
    g_auto(Terminal) terminal = pty_start(
        "--example leukaemia --edge kendall --inference bootstrap --resamples 100000", "");
    pty_await(&terminal, "Esc cancels");
    close(terminal.master);
    terminal.master = -1;
    const int status = pty_await_exit(&terminal);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGHUP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forest_is_a_picture_on_its_rows_in_the_terminals_colours),
        cmocka_unit_test(a_picture_is_sent_again_only_when_it_has_gone),
        cmocka_unit_test(keys_among_the_answers_are_kept),
        cmocka_unit_test(a_terminal_that_says_nothing_gets_cells_and_one_question),
        cmocka_unit_test(cells_are_used_on_request_with_no_questions),
        cmocka_unit_test(an_answer_does_not_reach_the_shell_after_a_quick_exit),
        cmocka_unit_test(the_plot_command_draws_a_picture_and_restores_the_terminal),
        cmocka_unit_test(a_late_answer_to_the_plot_command_does_not_reach_the_shell),
        cmocka_unit_test(pasted_text_is_no_keys_even_if_it_comes_in_pieces),
        cmocka_unit_test(bracketed_paste_is_turned_off_however_the_explorer_ends),
        cmocka_unit_test(bracketed_paste_is_off_while_the_explorer_is_suspended),
        cmocka_unit_test(the_plot_command_leaves_typed_keys_for_the_shell),
        cmocka_unit_test(a_hang_up_ends_a_long_computation),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
