#include "settings/command_line.h"

#include "base/numeric.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/limits.h"
#include "cli/typed.h"
#include "report/figures.h"
#include "tui/explorer.h"

#include <locale.h>
#include <signal.h>
#include <string.h>

enum { EXIT_DATA = 1, EXIT_USAGE = 2 };

static const Verb *find_verb(const char *word)
{
    for (const Verb *verb = verbs; verb->name; verb++)
        if (text_equal(verb->name, word))
            return verb;
    return NULL;
}

static bool find_figure(const char *word, const FigureKind **out, Error *err)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; (*out = figure_kinds[i]) != NULL; i++) {
        if (text_equal((*out)->name, word))
            return true;
        strings_add(names, "%s", (*out)->name);
    }
    g_autofree char *list = text_list(names, names->len);
    return fail_usage(err, "plot needs a kind of figure first: %s", list);
}

static bool run_verb(const Verb *verb, char *const *arguments, Error *err)
{
    if (verb->run_alone)
        return verb->run_alone(arguments, err);
    g_autoptr(GString) remarks = g_string_new(NULL);
    Request request = { .settings = settings_initial(), .remarks = remarks };
    if (verb->takes_figure && !find_figure(*arguments++, &request.figure, err))
        return false;
    g_autoptr(GArray) typed = settings_read_words(arguments, err);
    if (!typed || !settings_assign(&request.settings, typed, err))
        return false;
    if (!settings_have_source(&request.settings.analysis))
        return fail_usage(err, "%s needs a source: a file, --example NAME or --demo NAME",
                          verb->name);
    if (!typed_check(verb, &request, typed, err))
        return false;
    typed_settle(verb, typed, &request.settings.view);

    request.progress = console_begin_work();
    const bool ok = verb_run(verb, request, err);
    console_end_work();
    console_print(stderr, "%s", remarks->str);
    return ok;
}

static bool run_explorer(char *const *arguments, Error *err)
{
    const char *first = arguments[0];
    if (first && path_ends(first, ".lesson"))
        return verb_lesson(arguments, err);
    if (first && first[0] != '-' && !strpbrk(first, "./") &&
        !g_file_test(first, G_FILE_TEST_EXISTS))
        return fail_usage(err, "'%s' is neither a command nor a file", first);
    Settings settings = settings_initial();
    g_autoptr(GArray) typed = settings_read_words(arguments, err);
    if (!typed || !settings_assign(&settings, typed, err) || !typed_check_repeats(typed, NULL, err))
        return false;
    if (settings.view.output)
        return fail_usage(err, "-o goes with a command, as in 'corrlens edges'; in the explorer, "
                               "w writes a file");
    return explorer_run(&settings, NULL, err);
}

/* The word after --help is its topic. */
static bool offer_help(char *const *arguments)
{
    char *const *at = arguments;
    while (*at && !text_among(*at, at == arguments ? "--help -h help" : "--help -h"))
        at++;
    if (*at)
        help_print(find_verb(at == arguments ? at[1] : arguments[0]), at[1]);
    return *at != NULL;
}

static bool run(char *const *arguments, Error *err)
{
    if (offer_help(arguments))
        return true;
    if (g_strv_contains((const char *const *)arguments, "--version")) {
        puts(PACKAGE_STRING);
        return true;
    }
    const Verb *verb = find_verb(arguments[0]);
    return verb ? run_verb(verb, arguments + 1, err) : run_explorer(arguments, err);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return EXIT_USAGE;
    /* Only the character set: numbers are read and written with a point everywhere. */
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN);
    limits_settle(argv);
    numeric_init();
    examples_locate(argv[0]);

    Error err;
    if (run(argv + 1, &err) && console_flush(&err))
        return 0;
    /* A reader that has seen enough, as head has, is no failure. */
    if (err.kind == ERROR_CANCELLED)
        return 0;
    console_print(stderr, "corrlens: %s\n%s", err.message,
                  err.kind == ERROR_USAGE ? "See 'corrlens --help'.\n" : "");
    return err.kind == ERROR_USAGE ? EXIT_USAGE : EXIT_DATA;
}
