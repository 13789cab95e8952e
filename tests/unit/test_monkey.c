/* Random keys, clicks and resizes, sent to the real explorer. CORRLENS_SEED chooses them, and
 * CORRLENS_MOVES is their number for each source. What is typed depends on the seed alone; what it
 * meets depends on timing too. Bursts of commands must also end as they do when given slowly;
 * CORRLENS_CASES is their number for each source. */
#include "awkward.h"
#include "pty.h"

#include "lesson/catalogue.h"
#include "state/command.h"
#include "tui/keys.h"
#include "tui/terminal.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum { USUAL_MOVES = 700, MOVES_TO_A_FRAME = 5, GLANCE_MS = 4, MOVES_RECALLED = 40, TAIL = 6000 };
enum { USUAL_BURSTS = 4, COMMANDS_IN_A_BURST = 24 };

#define CLEAR_SCREEN "\033[H\033[2J"
#define NO_SIXEL "\033[?62;22c"
#define HAS_SIXEL "\033[?62;4;22c"

typedef struct {
    const char *source;
    Random random;
    Terminal terminal;
    unsigned short columns, rows;
    GPtrArray *moves; /* in words */
    bool has_ended;
    int status;
} Monkey;

static G_GNUC_NORETURN void report(const Monkey *monkey, const char *fault)
{
    const GString *output = monkey->terminal.output;
    g_autofree char *tail = g_strescape(output->str + output->len - MIN(output->len, TAIL), "\n");
    fprintf(stderr, "%s\n\nCORRLENS_SEED=%u, on %s, after %u moves. The last were:\n", tail,
            number_from("CORRLENS_SEED", 1), monkey->source, monkey->moves->len);
    for (guint i = monkey->moves->len - MIN(monkey->moves->len, MOVES_RECALLED);
         i < monkey->moves->len; i++)
        fprintf(stderr, "%s ", (const char *)monkey->moves->pdata[i]);
    fputc('\n', stderr);
    if (!monkey->has_ended)
        kill(monkey->terminal.pid, SIGKILL);
    give_up(fault, __FILE__, __LINE__);
}

static bool is_running(Monkey *monkey)
{
    monkey->has_ended =
        monkey->has_ended || waitpid(monkey->terminal.pid, &monkey->status, WNOHANG) != 0;
    return !monkey->has_ended;
}

static void send(Monkey *monkey, const char *bytes)
{
    g_autofree char *legible = g_strescape(bytes, NULL);
    strings_add(monkey->moves, "\"%s\"", legible);
    pty_type(&monkey->terminal, bytes);
}

static void append_key(GString *bytes, gunichar key)
{
    static const char *const sequences[] = { "OA",  "OB", "OD", "OC", "[5~",
                                             "[6~", "OH", "OF", "[Z", "[3~" };
    G_STATIC_ASSERT(G_N_ELEMENTS(sequences) == KEY_CLICK - KEY_ARROW_UP);
    if (key >= KEY_ARROW_UP)
        g_string_append_printf(bytes, "\033%s", sequences[key - KEY_ARROW_UP]);
    else
        g_string_append_unichar(bytes, key);
    /* Ctrl-U takes a slash out of a prompt again, so no path leads out of the scratch folder. */
    if (key == '/')
        g_string_append_c(bytes, (char)CONTROL('u'));
}

static void press(Monkey *monkey, gunichar key)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    append_key(bytes, key);
    send(monkey, bytes->str);
}

static void click(Monkey *monkey)
{
    Random *random = &monkey->random;
    g_autofree char *button = one_of(random, "0 0 0 0 2 64 65");
    const size_t column = random_index(random, monkey->columns + 2U);
    const size_t row = random_index(random, monkey->rows + 2U);
    g_autofree char *bytes = g_strdup_printf("\033[<%s;%zu;%zuM", button, column, row);
    send(monkey, bytes);
}

static void press_listed_key(Monkey *monkey)
{
    g_autoptr(GArray) codes = g_array_new(FALSE, FALSE, sizeof(gunichar));
    for (size_t table = 0; keys_table(table); table++)
        for (const Key *row = keys_table(table); row->keys[0]; row++)
            for (const gunichar *code = row->keys; *code; code++)
                if (*code != KEY_CLICK && *code != 'Q')
                    g_array_append_val(codes, *code);
    press(monkey, g_array_index(codes, gunichar, random_index(&monkey->random, codes->len)));
}

static void press_dialog_key(Monkey *monkey)
{
    static const gunichar codes[] = { KEY_RETURN,     KEY_RETURN,
                                      KEY_RETURN,     KEY_RETURN,
                                      KEY_ESCAPE,     KEY_ESCAPE,
                                      KEY_ARROW_UP,   KEY_ARROW_DOWN,
                                      KEY_ARROW_DOWN, KEY_ARROW_DOWN,
                                      KEY_TAB,        KEY_RUBOUT,
                                      KEY_DELETE,     ' ',
                                      0x540D,         0x0301 };
    press(monkey, codes[random_index(&monkey->random, G_N_ELEMENTS(codes))]);
}

static void type_line(Monkey *monkey, const char *name, const char *value)
{
    g_autofree char *line = g_strdup_printf(":%s %s\n", name, value);
    /* Esc leaves a prompt, in which this would be mere text. */
    if (!one_in(&monkey->random, 3))
        press(monkey, KEY_ESCAPE);
    send(monkey, line);
}

static void type_setting(Monkey *monkey)
{
    const SettingId id = one_in(&monkey->random, 3) ? SET_VIEW : awkward_setting(&monkey->random);
    g_autofree char *value = awkward_value(&monkey->random, id);
    type_line(monkey, setting_table[id].name, value);
}

static void type_command(Monkey *monkey)
{
    size_t count = 1;
    while (commands[count].name)
        count++;
    g_autofree char *value = one_of(&monkey->random, "a.tsv a.svg a.gp a.corrlens f0 s1 z +");
    type_line(monkey, commands[random_index(&monkey->random, count)].name, value);
}

static void paste(Monkey *monkey)
{
    g_autofree char *text = one_of(&monkey->random, "f0\rf1\r Q :q\r \t\t \xff\033[A 名");
    g_autofree char *bytes = g_strconcat("\033[200~", text, "\033[201~", NULL);
    send(monkey, bytes);
}

static void resize(Monkey *monkey)
{
    static const unsigned short largest[][2] = { { 2, 2 },   { 30, 10 },  { 80, 24 }, { 80, 24 },
                                                 { 200, 8 }, { 200, 60 }, { 240, 70 } };
    const unsigned short *most = largest[random_index(&monkey->random, G_N_ELEMENTS(largest))];
    monkey->columns =
        (unsigned short)(most[0] - random_index(&monkey->random, most[0] * 3U / 4 + 1));
    monkey->rows = (unsigned short)(most[1] - random_index(&monkey->random, most[1] * 3U / 4 + 1));
    strings_add(monkey->moves, "%ux%u", monkey->columns, monkey->rows);
    pty_set_size(&monkey->terminal, monkey->columns, monkey->rows);
}

static void move(Monkey *monkey)
{
    static void (*const moves[])(Monkey *) = { press_listed_key,
                                               press_listed_key,
                                               press_listed_key,
                                               press_listed_key,
                                               press_listed_key,
                                               press_listed_key,
                                               press_listed_key,
                                               press_dialog_key,
                                               press_dialog_key,
                                               press_dialog_key,
                                               press_dialog_key,
                                               click,
                                               type_setting,
                                               type_setting,
                                               type_command,
                                               resize,
                                               paste };
    moves[random_index(&monkey->random, G_N_ELEMENTS(moves))](monkey);
}

/* This signal makes the explorer draw all of its screen, so silence means that it hangs. */
static void await_frame(Monkey *monkey)
{
    Terminal *terminal = &monkey->terminal;
    /* Not "inf", which a narrow screen makes of "inference". */
    if (g_regex_match_simple("(\\b|\033\\[[0-9;]*[a-zA-Z])nan\\b|\\(null\\)", terminal->output->str,
                             G_REGEX_RAW, 0))
        report(monkey, "the screen showed nan or (null)");
    g_string_truncate(terminal->output, 0);
    if (is_running(monkey))
        kill(terminal->pid, SIGWINCH);
    for (int waited = 0; is_running(monkey) && !strstr(terminal->output->str, CLEAR_SCREEN);) {
        waited += pty_read_more(terminal, GLANCE_MS) ? 0 : GLANCE_MS;
        if (waited > PATIENCE_MS)
            report(monkey, "the explorer hangs");
    }
}

static void open_explorer(Monkey *monkey)
{
    strings_add(monkey->moves, "(start)");
    monkey->terminal = pty_start(monkey->source, "");
    monkey->columns = 80;
    monkey->rows = 24;
    monkey->has_ended = false;
    pty_await(&monkey->terminal, "\033[c");
    send(monkey, one_in(&monkey->random, 3) ? HAS_SIXEL HAS_SIXEL : NO_SIXEL);
    pty_await(&monkey->terminal, "help");
}

/* A monkey may well quit, but the explorer must not end in any other way. */
static void close_explorer(Monkey *monkey, bool is_last)
{
    if (is_last && is_running(monkey)) {
        kill(monkey->terminal.pid, SIGTERM);
        monkey->status = pty_await_exit(&monkey->terminal);
        monkey->has_ended = true;
        if (WIFSIGNALED(monkey->status) && WTERMSIG(monkey->status) == SIGTERM)
            monkey->status = 0;
    }
    while (pty_read_more(&monkey->terminal, 0))
        continue;
    if (monkey->status != 0)
        report(monkey, WIFSIGNALED(monkey->status) ? g_strsignal(WTERMSIG(monkey->status))
                                                   : "the explorer ended in failure");
    pty_release(&monkey->terminal);
}

static void play(const char *source)
{
    g_autoptr(GPtrArray) moves = strings_new();
    Monkey monkey = { .source = source, .moves = moves };
    random_seed(&monkey.random, number_from("CORRLENS_SEED", 1) + g_str_hash(source));
    open_explorer(&monkey);
    for (uint32_t left = number_from("CORRLENS_MOVES", USUAL_MOVES); left > 0; left--) {
        move(&monkey);
        for (int wait = GLANCE_MS; pty_read_more(&monkey.terminal, wait);)
            wait = 0;
        if (left % MOVES_TO_A_FRAME == 0)
            await_frame(&monkey);
        if (!is_running(&monkey)) {
            close_explorer(&monkey, false);
            open_explorer(&monkey);
        }
    }
    close_explorer(&monkey, true);
}

static Random seeded(void)
{
    Random random;
    random_seed(&random, number_from("CORRLENS_SEED", 1));
    return random;
}

static bool gives_edges(const char *line)
{
    const Settings settings = settings_from(line);
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    return analysis_run(analysis, STAGE_VERDICT, NULL, NULL);
}

TEST(on_a_file)
{
    static const char source[] = "data.csv --id id --covariates z --resamples 50";
    Random random = seeded();
    Awkward data;
    do {
        data = awkward_data(&random);
        awkward_write(&data, AS_DRAWN, "data.csv");
    } while (data.samples < 12 || !gives_edges(source));
    play(source);
}

TEST(on_a_demo)
{
    Random random = seeded();
    size_t count = 1;
    while (demos[count])
        count++;
    g_autofree char *source = g_strconcat("--demo ", demos[random_index(&random, count)]->name,
                                          " --resamples 50 --replicates 5", NULL);
    play(source);
}

TEST(in_a_lesson)
{
    Random random = seeded();
    g_autoptr(GPtrArray) paths = catalogue_paths(NULL);
    require(paths->len > 0);
    g_autofree char *name = lesson_name(paths->pdata[random_index(&random, paths->len)]);
    g_autofree char *source = g_strconcat("lesson --seed 1 ", name, NULL);
    play(source);
}

/* Draws whole frames until one shows no work under way. */
static void await_rest(Terminal *terminal)
{
    for (bool is_working = true; is_working;) {
        while (pty_read_more(terminal, GLANCE_MS))
            continue;
        g_string_truncate(terminal->output, 0);
        terminal->seen = 0;
        kill(terminal->pid, SIGWINCH);
        pty_await(terminal, CLEAR_SCREEN);
        kill(terminal->pid, SIGWINCH);
        is_working = strstr(pty_await(terminal, CLEAR_SCREEN), "Esc cancels") != NULL;
    }
}

/* Changes, changes that fail at once or after some work, steps, the history, and writes, in which
 * # stands for a name. None raises a question. The last writes show what the history holds. */
static GPtrArray *draw_commands(Random *random, const char *own)
{
    g_autofree char *all = g_strconcat(
        ":edge spearman\n|:edge pearson\n|:edge covariance\n|:edge partial\n|:edge kendall\n|"
        ":threshold top:3\n|:threshold bh:0.1\n|:level 0.9\n|:top-variance 3\n|:adjust none\n|"
        ":inference bootstrap\n|:inference calibrated\n|:edge typo\n|:typo\n|:adjust nosuch\n|"
        ":features nosuch\n|:view nodes\n|:view drivers\n|:view path\n|:view edges\n|:view edges\n|"
        "+|+|+++|-|--|u|u|uuu|\022|\022\022|*|>|y|"
        ":write #.tsv\n|:write #.tsv\n|:write #.corrlens\n|:write #.gp\n|w#.csv\n|",
        own, NULL);
    g_auto(GStrv) choices = g_strsplit(all, "|", -1);
    GPtrArray *burst = strings_new();
    for (size_t i = 0; i < COMMANDS_IN_A_BURST; i++) {
        g_auto(GStrv) parts =
            g_strsplit(choices[random_index(random, g_strv_length(choices))], "#", 2);
        g_ptr_array_add(burst, parts[1] ? g_strdup_printf("%s%zu%s", parts[0], i, parts[1])
                                        : g_strdup(parts[0]));
    }
    for (size_t i = 0; i < 3; i++) {
        strings_add(burst, ":write end%zu.corrlens\n", i);
        strings_add(burst, "u");
    }
    strings_add(burst, ":write end.tsv\n");
    return burst;
}

static void type_slowly(Terminal *terminal, const char *command)
{
    const bool is_line = g_str_has_suffix(command, "\n");
    for (const char *at = command; *at;) {
        /* A line is a key that opens its prompt, the text, and Enter. */
        const size_t length = is_line && at > command && at[1] ? strlen(at) - 1 : 1;
        g_autofree char *typed = g_strndup(at, length);
        pty_type(terminal, typed);
        await_rest(terminal);
        at += length;
    }
}

/* The names and contents of the files that the commands write, which are then removed. */
static char *files_after(const char *source, const GPtrArray *burst, bool is_slow)
{
    require(g_mkdir("written", 0700) == 0 && g_chdir("written") == 0);
    g_auto(Terminal) terminal = pty_start(source, "");
    pty_await(&terminal, "\033[c");
    pty_type(&terminal, NO_SIXEL);
    if (is_slow)
        await_rest(&terminal);
    for (guint i = 0; i < burst->len; i++)
        if (is_slow)
            type_slowly(&terminal, burst->pdata[i]);
        else
            pty_type(&terminal, burst->pdata[i]);
    pty_type(&terminal, "Q");
    assert_int_equal(pty_await_exit(&terminal), 0);
    char *files = NULL;
    require(g_spawn_command_line_sync("sh -c 'tail -n +1 *; rm *'", &files, NULL, NULL, NULL));
    require(g_chdir("..") == 0 && g_rmdir("written") == 0);
    return files;
}

static G_GNUC_NORETURN void report_difference(const GPtrArray *burst, const char *slow,
                                              const char *fast)
{
    for (guint i = 0; i < burst->len; i++) {
        g_autofree char *legible = g_strescape(burst->pdata[i], NULL);
        fprintf(stderr, "\"%s\" ", legible);
    }
    size_t same = 0;
    while (slow[same] == fast[same])
        same++;
    const char *file = g_strrstr_len(slow, (gssize)same, "==>");
    fprintf(stderr, "\nAfter %.20s\nslowly: %.200s\nin a burst: %.200s\n", file ? file : "",
            slow + same, fast + same);
    give_up("a burst ends otherwise", __FILE__, __LINE__);
}

static void compare_bursts(const char *source, const char *own_commands)
{
    Random random;
    random_seed(&random, number_from("CORRLENS_SEED", 1) + g_str_hash(source));
    for (uint32_t left = number_from("CORRLENS_CASES", USUAL_BURSTS); left > 0; left--) {
        g_autoptr(GPtrArray) burst = draw_commands(&random, own_commands);
        g_autofree char *slow = files_after(source, burst, true);
        g_autofree char *fast = files_after(source, burst, false);
        require(strstr(slow, "==> end2.corrlens"));
        if (!text_equal(slow, fast))
            report_difference(burst, slow, fast);
    }
}

TEST(a_burst_on_a_file_ends_as_slow_commands_do)
{
    compare_bursts("--example crabs --resamples 50",
                   ":group sex\n|:group none\n|:adjust-also species\n|:where species=blue\n|"
                   ":leave-out BM01\n|:transform log2\n");
}

TEST(a_burst_on_a_demo_ends_as_slow_commands_do)
{
    compare_bursts("--demo case-study --resamples 50", "r|rrr|]|m|:group none\n|:basis cubic\n");
}

/* The program's home is the scratch folder. With no folder in sight there, Tab completes no slash;
 * and with no display, no window opens. */
static int confine(void **state)
{
    const int status = support_setup(state);
    g_autofree char *program = g_build_filename(g_getenv("top_builddir"), "corrlens", NULL);
    examples_locate(program);
    scratch_enter();
    g_autofree char *here = g_get_current_dir();
    g_autofree char *hidden = g_build_filename(here, ".data", NULL);
    g_setenv("HOME", here, TRUE);
    g_setenv("XDG_DATA_HOME", hidden, TRUE);
    g_setenv("XDG_CACHE_HOME", hidden, TRUE);
    g_setenv("G_DEBUG", "fatal-warnings", TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    return status;
}

static int tidy_up(void **state G_GNUC_UNUSED)
{
    scratch_remove();
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_file),
        cmocka_unit_test(on_a_demo),
        cmocka_unit_test(in_a_lesson),
        cmocka_unit_test(a_burst_on_a_file_ends_as_slow_commands_do),
        cmocka_unit_test(a_burst_on_a_demo_ends_as_slow_commands_do),
    };
    return cmocka_run_group_tests(tests, confine, tidy_up);
}
