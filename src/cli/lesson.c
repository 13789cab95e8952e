/* corrlens lesson */
#include "cli/console.h"
#include "cli/verbs.h"
#include "lesson/catalogue.h"
#include "lesson/transcript.h"
#include "settings/command_line.h"
#include "tui/explorer.h"

typedef struct {
    gboolean checks, transcribes, restarts, names;
    char *seed, *output, *graphics;
    GStrv lessons;
} LessonOptions;

static bool read_wish(char *const *arguments, LessonOptions *given, Error *err)
{
    const GOptionEntry options[] = {
        { "check", .arg = G_OPTION_ARG_NONE, .arg_data = &given->checks },
        { "transcript", .arg = G_OPTION_ARG_NONE, .arg_data = &given->transcribes },
        { "restart", .arg = G_OPTION_ARG_NONE, .arg_data = &given->restarts },
        { "names", .arg = G_OPTION_ARG_NONE, .arg_data = &given->names },
        { "seed", .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->seed },
        { "graphics", .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->graphics },
        { "output", 'o', .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->output },
        { G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &given->lessons },
        { 0 },
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "lesson");
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &words, &error))
        return fail_usage(err, "%s; lesson takes --seed N, --restart, --transcript and --check",
                          error->message);
    const guint count = given->lessons ? g_strv_length(given->lessons) : 0;
    if (count > 1 || given->checks + given->transcribes + given->restarts > 1)
        return fail_usage(err, "lesson does one thing with one lesson at a time");
    if (count == 0 && (given->checks || given->transcribes || given->restarts || given->seed))
        return fail_usage(err, "name a lesson or a file; 'corrlens lesson' lists the lessons");
    return !given->output || given->transcribes || fail_usage(err, "-o goes with --transcript");
}

static bool list_lessons(bool names_only, Error *err)
{
    g_autoptr(GPtrArray) paths = catalogue_paths(NULL);
    for (size_t i = 0; i < paths->len; i++) {
        g_autofree char *name = lesson_name(paths->pdata[i]);
        g_autofree char *words = names_only ? NULL : catalogue_describe(paths->pdata[i]);
        console_print(stdout, "%-*s%s\n", words ? 18 : 0, name, words ? words : "");
    }
    if (!names_only)
        console_print(stdout, "\nTake one with: corrlens lesson NAME\n");
    return paths->len > 0 || fail(err, "there are no lessons in %s", example_path("lessons"));
}

static bool check_lesson(const char *name, int64_t seed, Error *err)
{
    g_autoptr(Lesson) lesson = catalogue_read(name, MAX(seed, 0), err);
    g_autoptr(GString) key = lesson ? transcript_of_check(lesson, console_begin_work(), err) : NULL;
    if (lesson)
        console_end_work();
    if (key)
        console_print(stdout, "%s", key->str);
    return key != NULL;
}

static bool grant(const LessonOptions *given, Error *err)
{
    if (!given->lessons)
        return list_lessons(given->names, err);
    Settings settings = settings_initial();
    if ((given->seed && !settings_set(&settings, SET_SEED, given->seed, err)) ||
        (given->graphics && !settings_set(&settings, SET_GRAPHICS, given->graphics, err)))
        return false;
    const int64_t seed = given->seed ? (int64_t)settings.analysis.seed : -1;
    if (given->checks)
        return check_lesson(given->lessons[0], seed, err);
    g_autoptr(LessonRecord) record = catalogue_open(given->lessons[0], seed, err);
    if (!record)
        return false;
    if (!given->transcribes) {
        if (given->restarts)
            lesson_record_restart(record);
        return explorer_run(&settings, g_steal_pointer(&record), err);
    }
    const bool ok = transcript_write(record, given->output, console_begin_work(), err);
    console_end_work();
    return ok;
}

bool verb_lesson(char *const *arguments, Error *err)
{
    LessonOptions given = { 0 };
    const bool ok = read_wish(arguments, &given, err) && grant(&given, err);
    g_free(given.seed);
    g_free(given.output);
    g_free(given.graphics);
    g_strfreev(given.lessons);
    return ok;
}
