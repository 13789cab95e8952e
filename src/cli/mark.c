/* corrlens mark */
#include "analysis/stages.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/verbs.h"
#include "lesson/catalogue.h"
#include "lesson/gradebook.h"
#include "lesson/paper.h"
#include "settings/command_line.h"
#include "table/record.h"

/* A mistyped -o must not cost a student their work. */
static bool check_output(const Lesson *lesson, const char *output, char *const *paths, Error *err)
{
    g_auto(HandIn) hand_in = { 0 };
    for (; *paths; paths++)
        if (path_same_file(*paths, output))
            return fail(err, "%s is among the files to mark; write to another file", output);
    if (output && g_file_test(output, G_FILE_TEST_IS_REGULAR) &&
        (hand_in_read(output, &hand_in, NULL) || hand_in.student))
        return fail(err, "%s is a transcript; write to another file", output);
    return paper_check_path(lesson, output, err);
}

/* Data that are missing would fail every question, and are no student's fault. */
static bool check_data(const Lesson *lesson, Progress *progress, Error *err)
{
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(lesson, i);
        g_autoptr(Analysis) analysis = analysis_new(&step->settings.analysis, (Demand){ 0 });
        if (step->set.text && lesson_names_source(step->set.text) &&
            !analysis->settings.collapses && !analysis_run(analysis, STAGE_DATASET, progress, err))
            return lesson_blame(lesson, &step->set, err);
    }
    return true;
}

static bool mark(const Lesson *lesson, char *const *paths, const ViewSettings *view, Error *err)
{
    Progress *progress = console_begin_work();
    g_autoptr(GPtrArray) class =
        check_data(lesson, progress, err) ? marking_run(lesson, paths, progress, err) : NULL;
    const bool has_marks = class && gradebook_count_marked(class) > 0;
    const bool ok = has_marks && gradebook_write(lesson, class, view->output, view->format, err);
    console_end_work();
    g_autoptr(GString) summary = class ? gradebook_summary(lesson, class) : NULL;
    if (summary)
        console_print(stderr, "%s", summary->str);
    return class && (has_marks ? ok : fail(err, "no file could be marked, so no table is written"));
}

static bool mark_named(char *const *words, const char *output, const char *format, Error *err)
{
    Settings settings = settings_initial();
    if (!words || !words[1])
        return fail_usage(
            err, "name your own copy of the lesson, and then the files that were handed in");
    if ((output && !settings_set(&settings, SET_OUTPUT, output, err)) ||
        (format && !settings_set(&settings, SET_FORMAT, format, err)))
        return false;
    const TableFormat chosen = record_format(settings.view.format, output);
    if ((chosen != FORMAT_TSV && chosen != FORMAT_CSV) ||
        path_ends(output, ".xlsx .xls .ods .html .pdf"))
        return fail_usage(err, "marks are written as TSV or CSV; a spreadsheet opens -o marks.csv");
    g_autoptr(Lesson) lesson = catalogue_read(words[0], 0, err);
    return lesson && lesson_check_has_answers(lesson, err) &&
           check_output(lesson, output, words + 1, err) &&
           mark(lesson, words + 1, &settings.view, err);
}

bool verb_mark(char *const *arguments, Error *err)
{
    g_autofree char *output = NULL;
    g_autofree char *format = NULL;
    g_auto(GStrv) words = NULL;
    const GOptionEntry options[] = {
        { "output", 'o', .arg = G_OPTION_ARG_FILENAME, .arg_data = &output },
        { "format", .arg = G_OPTION_ARG_FILENAME, .arg_data = &format },
        { G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &words },
        { 0 },
    };
    return verb_read_options(arguments, options, "mark takes -o FILE and --format csv", err) &&
           mark_named(words, output, format, err);
}
