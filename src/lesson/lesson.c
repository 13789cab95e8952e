#include "lesson/lesson.h"

#include "base/path.h"
#include "settings/command_line.h"
#include "settings/inputs.h"
#include "settings/validity.h"

#include <string.h>

static void clear_lesson(Lesson *lesson)
{
    g_free(lesson->path);
    g_free(lesson->name);
    g_free(lesson->title.text);
    g_free(lesson->copy.text);
    g_array_unref(lesson->steps);
}

Lesson *lesson_ref(Lesson *lesson)
{
    return g_atomic_rc_box_acquire(lesson);
}

void lesson_unref(Lesson *lesson)
{
    g_atomic_rc_box_release_full(lesson, (GDestroyNotify)clear_lesson);
}

/* The Assignments point into `*words`. */
static GArray *read_settings(const char *line, GStrv *words, Error *err)
{
    if (g_shell_parse_argv(line, NULL, words, NULL))
        return settings_read_words(*words + text_equal(**words, "corrlens"), err);
    fail(err, "a quote is never closed");
    return NULL;
}

bool lesson_names_source(const char *line)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GArray) uses = read_settings(line, &words, NULL);
    return uses && uses->len > 0 &&
           setting_table[g_array_index(uses, Assignment, 0).id].kind == SETTING_OF_SOURCE;
}

bool lesson_apply(const Lesson *lesson, const char *line, Settings *settings, Error *err)
{
    if (!line[strspn(line, " ")])
        return true;
    g_auto(GStrv) words = NULL;
    g_autoptr(GArray) uses = read_settings(line, &words, err);
    g_autofree char *home = path_real_folder(lesson->path);
    for (size_t i = 0; uses && i < uses->len; i++)
        g_array_index(uses, Assignment, i) = inputs_from(g_array_index(uses, Assignment, i), home);
    if (!uses || !settings_assign(settings, uses, err))
        return false;
    /* A saved analysis has a version of its own. */
    if (lesson->is_version_1 && !settings->analysis.saved)
        settings_take_data_as_given(&settings->analysis);
    if (lesson->is_version_1 && settings->analysis.read.path && !settings->analysis.cluster)
        settings->analysis.cluster = g_intern_string("none");
    if (settings->view.output || settings->simulation.records)
        return fail(err, "a lesson writes no files");
    if (text_equal(settings->analysis.read.path, "-"))
        return fail(err, "a lesson cannot read standard input");
    if (!settings_have_source(&settings->analysis))
        return fail(err, "there is no source yet; name a file, --example NAME or --demo NAME");
    return settings_check(&settings->analysis, err);
}

char *lesson_name(const char *path)
{
    g_autofree char *file = g_path_get_basename(path);
    const size_t digits = strspn(file, G_CSET_DIGITS);
    const char *name = digits && file[digits] == '-' ? file + digits + 1 : file;
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? g_strndup(name, (size_t)(dot - name)) : g_strdup(name);
}

bool lesson_check_has_answers(const Lesson *lesson, Error *err)
{
    return !lesson->is_copy ||
           fail(err, "%s is a student's copy, which holds no answers; this needs the lecturer's",
                lesson->path);
}

char *step_worth_words(const LessonStep *step)
{
    return step->worth > 0
               ? g_strdup_printf(" (%g point%s)", step->worth, step->worth == 1 ? "" : "s")
               : g_strdup("");
}

bool lesson_blame_seed(const Lesson *lesson, Error *err)
{
    g_autofree char *seed = g_strdup_printf("with --seed %u", lesson->seed);
    if (err->kind != ERROR_CANCELLED)
        error_prefix(err, seed);
    return false;
}

bool lesson_blame(const Lesson *lesson, const LessonField *field, Error *err)
{
    if (err->kind == ERROR_CANCELLED)
        return false;
    g_autofree char *place = g_strdup_printf("%s:%zu", lesson->path, MAX(field->line, 1));
    error_prefix(err, place);
    err->kind = ERROR_DATA;
    err->ask = NULL;
    return false;
}
