/* corrlens lesson */
#include "base/path.h"
#include "cli/console.h"
#include "cli/verbs.h"
#include "lesson/catalogue.h"
#include "lesson/parse.h"
#include "lesson/student.h"
#include "lesson/student_copy.h"
#include "lesson/transcript.h"
#include "lesson/worksheet.h"
#include "settings/command_line.h"
#include "tui/explorer.h"

#include <unistd.h>

enum { MOST_SEEDS = 10000, LONGEST_NAME = 80 };

typedef struct {
    gboolean checks, transcribes, restarts, copies, worksheet, key, names;
    char *student, *seed, *output, *graphics;
    int seeds;
    GStrv lessons;
} LessonOptions;

static bool check_student(const char *student, Error *err)
{
    g_autofree char *key = student_key(student);
    g_autofree char *name = text_clean(student);
    return (*key && text_width(name) <= LONGEST_NAME) ||
           fail_usage(err, "a student needs a name or number, of up to %d characters",
                      LONGEST_NAME);
}

static bool check_options(const LessonOptions *given, Error *err)
{
    const guint count = given->lessons ? g_strv_length(given->lessons) : 0;
    const int sheets = given->checks + given->worksheet + given->key;
    const int tasks = sheets + given->transcribes + given->copies + given->restarts;
    const bool names_one = given->seed || given->student;
    if (count > 1 || tasks > 1)
        return fail_usage(err, "lesson does one thing with one lesson at a time");
    if (count == 0 && (tasks || names_one))
        return fail_usage(err, "name a lesson or a file; 'corrlens lesson' lists the lessons");
    if (given->seeds != -1 &&
        (!sheets || names_one || given->seeds < 1 || given->seeds > MOST_SEEDS))
        return fail_usage(err,
                          "--seeds takes a number from 1 to %d, with --check, --worksheet or "
                          "--key, and in place of --seed and --student",
                          MOST_SEEDS);
    if (given->copies && names_one)
        return fail_usage(err, "one student's copy serves the whole class; each student gives "
                               "--student or --seed on opening it");
    if (given->output && tasks == given->restarts)
        return fail_usage(
            err, "-o goes with --transcript, --student-copy, --worksheet, --key or --check");
    return !given->student || check_student(given->student, err);
}

static bool read_options(char *const *arguments, LessonOptions *given, Error *err)
{
    const GOptionEntry options[] = {
        { "check", .arg = G_OPTION_ARG_NONE, .arg_data = &given->checks },
        { "transcript", .arg = G_OPTION_ARG_NONE, .arg_data = &given->transcribes },
        { "restart", .arg = G_OPTION_ARG_NONE, .arg_data = &given->restarts },
        { "student-copy", .arg = G_OPTION_ARG_NONE, .arg_data = &given->copies },
        { "worksheet", .arg = G_OPTION_ARG_NONE, .arg_data = &given->worksheet },
        { "key", .arg = G_OPTION_ARG_NONE, .arg_data = &given->key },
        { "names", .arg = G_OPTION_ARG_NONE, .arg_data = &given->names },
        { "student", .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->student },
        { "seed", .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->seed },
        { "seeds", .arg = G_OPTION_ARG_INT, .arg_data = &given->seeds },
        { "graphics", .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->graphics },
        { "output", 'o', .arg = G_OPTION_ARG_FILENAME, .arg_data = &given->output },
        { G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &given->lessons },
        { 0 },
    };
    return verb_read_options(arguments, options, "'corrlens lesson --help' lists its options",
                             err) &&
           check_options(given, err);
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

static bool write_copy(const LessonOptions *given, Error *err)
{
    g_autoptr(Lesson) lesson = catalogue_read(given->lessons[0], 0, err);
    g_autoptr(GString) copy = lesson ? student_copy_text(lesson) : NULL;
    if (!copy || !paper_save(copy, lesson, given->output, err))
        return false;
    g_autoptr(GPtrArray) advice = student_copy_advice(lesson);
    for (size_t i = 0; i < advice->len; i++)
        console_print(stderr, "%s\n", (const char *)advice->pdata[i]);
    return true;
}

static bool add_sheets(Paper *paper, const Lesson *lesson, const LessonOptions *given,
                       Progress *progress, Error *err)
{
    const SheetKind kind = given->checks ? SHEET_CHECK : given->key ? SHEET_KEY : SHEET_WORK;
    g_autofree char *student = given->student ? text_clean(given->student) : NULL;
    if (given->seeds < 0)
        return worksheet_add(paper, lesson, student, kind, progress, err);
    if (given->checks)
        return worksheet_add_class(paper, lesson, (uint32_t)given->seeds, progress, err);
    for (uint32_t seed = 1; seed <= (uint32_t)given->seeds; seed++) {
        g_autoptr(Lesson) own = lesson_read(lesson->path, seed, err);
        if (!own || !worksheet_add(paper, own, NULL, kind, progress, err))
            return own && lesson_blame_seed(own, err);
    }
    return true;
}

static bool write_sheets(const LessonOptions *given, int64_t seed, Error *err)
{
    if (seed < 0)
        seed = given->student ? student_seed(given->student) : 0;
    if (path_ends(given->output, ".pdf .docx .odt"))
        return fail_usage(err, "write -o FILE.html, and print that from a browser");
    g_autoptr(Lesson) lesson = catalogue_read(given->lessons[0], (uint32_t)seed, err);
    if (!lesson || !(given->worksheet || lesson_check_has_answers(lesson, err)))
        return false;
    g_auto(Paper) paper = paper_begin(lesson->title.text, given->output);
    const bool ok = add_sheets(&paper, lesson, given, console_begin_work(), err) &&
                    (!given->output || paper_save(paper.text, lesson, given->output, err));
    console_end_work();
    if (ok && !given->output)
        console_print(stdout, "%s", paper.text->str);
    return ok;
}

/* A student's copy asks who is taking it, where there is someone to answer. */
static LessonRecord *open_record(const LessonOptions *given, int64_t seed, Error *err)
{
    LessonRecord *record = catalogue_open_as(given->lessons[0], given->student, seed, err);
    if (record || !text_equal(err->ask, "student") || !isatty(STDIN_FILENO) ||
        !isatty(STDERR_FILENO))
        return record;
    console_print(stderr, "This lesson is to be handed in.\nYour name or student number: ");
    char name[1024] = "";
    return fgets(name, sizeof name, stdin) && check_student(name, err)
               ? catalogue_open_as(given->lessons[0], name, seed, err)
               : NULL;
}

static bool take_lesson(const LessonOptions *given, const Settings *settings, int64_t seed,
                        Error *err)
{
    g_autoptr(LessonRecord) record = open_record(given, seed, err);
    if (!record)
        return false;
    if (given->restarts)
        lesson_record_restart(record);
    if (!given->transcribes)
        return explorer_run(settings, g_steal_pointer(&record), err);
    const bool ok = transcript_write(record, given->output, console_begin_work(), err);
    console_end_work();
    return ok;
}

static bool run_lesson(const LessonOptions *given, Error *err)
{
    if (!given->lessons)
        return list_lessons(given->names, err);
    Settings settings = settings_initial();
    if ((given->seed && !settings_set(&settings, SET_SEED, given->seed, err)) ||
        (given->graphics && !settings_set(&settings, SET_GRAPHICS, given->graphics, err)))
        return false;
    const int64_t seed = given->seed ? (int64_t)settings.analysis.seed : -1;
    if (given->copies)
        return write_copy(given, err);
    return given->checks || given->worksheet || given->key
               ? write_sheets(given, seed, err)
               : take_lesson(given, &settings, seed, err);
}

bool verb_lesson(char *const *arguments, Error *err)
{
    LessonOptions given = { .seeds = -1 };
    const bool ok = read_options(arguments, &given, err) && run_lesson(&given, err);
    g_free(given.student);
    g_free(given.seed);
    g_free(given.output);
    g_free(given.graphics);
    g_strfreev(given.lessons);
    return ok;
}
