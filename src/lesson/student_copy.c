#include "lesson/student_copy.h"

#include "base/path.h"
#include "settings/inputs.h"
#include "settings/setting_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUM_DIGITS = 12 };

static void add_field(GString *copy, const char *keyword, const char *text)
{
    if (!text)
        return;
    g_autoptr(GString) field = g_string_new(text);
    g_string_replace(field, "\n", "\n\n  ", 0);
    g_string_append_printf(copy, "%s: %s\n", keyword, field->str);
}

/* A copy applies each paragraph of its settings in turn, so a lecturer's are joined into one. */
static char *as_one_stage(const Lesson *lesson, const char *settings)
{
    char *text = g_strdup(settings);
    return text && !lesson->is_copy ? g_strdelimit(text, "\n", ' ') : text;
}

/* A question's `then` may show its answer, so it is put off until the step that builds on it.
 * Returns the `then` that this step starts with, or NULL. */
static const char *carried_into(const Lesson *lesson, size_t index)
{
    if (index == 0 || index == lesson->steps->len)
        return NULL;
    const char *own = lesson_step(lesson, index)->set.text;
    const LessonStep *before = lesson_step(lesson, index - 1);
    return before->predicts || (own && lesson_names_source(own)) ? NULL : before->then.text;
}

static void add_settings(GString *copy, const Lesson *lesson, size_t index)
{
    g_autofree char *first = as_one_stage(lesson, carried_into(lesson, index));
    g_autofree char *second = as_one_stage(lesson, lesson_step(lesson, index)->set.text);
    g_autofree char *both = first ? g_strconcat(first, second ? "\n" : NULL, second, NULL) : NULL;
    add_field(copy, "set", both ? both : second);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* In alphabetical order, since authors tend to write the right one first. */
static void add_choices(GString *copy, const Lesson *lesson, const LessonStep *step)
{
    const char *texts[MOST_OPTIONS];
    for (size_t i = 0; i < step->options->len; i++)
        texts[i] = step_option(step, i)->field.text;
    if (step_is_shuffled(lesson, step))
        qsort(texts, step->options->len, sizeof *texts, compare_texts);
    for (size_t i = 0; i < step->options->len; i++)
        add_field(copy, "choice", texts[i]);
    add_field(copy, "order", step->order.text);
}

static void add_question(GString *copy, const Lesson *lesson, const LessonStep *step)
{
    add_field(copy, step->predicts ? "predict" : "ask", step->question.text);
    add_field(copy, "takes", step->task == TASK_NUMBER ? "number" : NULL);
    if (step->task == TASK_CHOICE)
        add_choices(copy, lesson, step);
    g_autofree char *then = as_one_stage(lesson, step->predicts ? step->then.text : NULL);
    add_field(copy, "then", then);
}

/* Unless `is_whole`, only what a lecturer may not change after handing it out. */
static GString *write_copy(const Lesson *lesson, bool is_whole)
{
    GString *copy = g_string_new(NULL);
    g_string_printf(copy, "corrlens-lesson %d\n", lesson->is_version_1 ? 1 : 2);
    add_field(copy, "title", lesson->title.text);
    add_field(copy, "copy", "student");
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(lesson, i);
        add_field(copy, "\nstep", step->title.text);
        add_settings(copy, lesson, i);
        if (is_whole) {
            add_field(copy, "hold", step->hold.text);
            add_field(copy, "hide", step->hide.text);
            add_field(copy, "veil", step->veil.text);
            add_field(copy, "say", step->say.text);
            add_field(copy, "points", step->points.text);
        }
        add_question(copy, lesson, step);
    }
    return copy;
}

GString *student_copy_text(const Lesson *lesson)
{
    return write_copy(lesson, true);
}

char *student_copy_questions_sum(const Lesson *lesson)
{
    g_autoptr(GString) copy = write_copy(lesson, false);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, copy->str, -1);
    return g_strndup(sum, SUM_DIGITS);
}

/* Takes over `path`, which may be NULL. */
static void add_once(GPtrArray *paths, char *path)
{
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, path);
    else
        g_free(path);
}

static GPtrArray *list_files(const Lesson *lesson)
{
    GPtrArray *paths = strings_new();
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const Settings *settings = &lesson_step(lesson, i)->settings;
        add_once(paths, g_strdup(settings->analysis.saved));
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            const Assignment use = { id, setting_text(settings, id) };
            add_once(paths, use.text ? inputs_path_in(use, &(size_t){ 0 }) : NULL);
        }
    }
    return paths;
}

static void add_contents(GChecksum *sum, const char *path)
{
    FILE *file = fopen(path, "re");
    guchar block[1 << 14];
    while (file && !feof(file) && !ferror(file)) {
        const size_t length = fread(block, 1, sizeof block, file);
        size_t kept = 0;
        for (size_t i = 0; i < length; i++)
            if (block[i] != '\r')
                block[kept++] = block[i];
        g_checksum_update(sum, block, (gssize)kept);
    }
    if (file)
        fclose(file);
}

char *student_copy_data_sum(const Lesson *lesson)
{
    g_autoptr(GPtrArray) paths = list_files(lesson);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < paths->len; i++)
        add_contents(sum, paths->pdata[i]);
    return paths->len ? g_strndup(g_checksum_get_string(sum), SUM_DIGITS) : NULL;
}

static void advise_on_files(GPtrArray *advice, const Lesson *lesson)
{
    g_autoptr(GPtrArray) paths = list_files(lesson);
    g_autofree char *home = path_real_folder(lesson->path);
    for (size_t i = 0; i < paths->len; i++) {
        g_autofree char *path = path_relative_to(home, paths->pdata[i]);
        g_autofree char *clean = text_clean(path);
        strings_add(advice, "Hand out %s with it; paths start at the copy's folder.", clean);
    }
}

static bool has_formula_in_choices(const LessonStep *step)
{
    for (size_t i = 0; step->task == TASK_CHOICE && i < step->options->len; i++)
        if (strchr(step_option(step, i)->field.text, '{'))
            return true;
    return false;
}

GPtrArray *student_copy_advice(const Lesson *lesson)
{
    GPtrArray *advice = strings_new();
    advise_on_files(advice, lesson);
    bool differs = false;
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(lesson, i);
        differs |= step->settings.analysis.demo || step->settings.analysis.subsample;
        if (step->worth > 0 && has_formula_in_choices(step))
            strings_add(advice,
                        WARNING "a student can read the formulas in the choices of step %zu.",
                        i + 1);
        if (step->worth > 0 && step->predicts && step->then.text)
            strings_add(advice,
                        WARNING
                        "step %zu has points, and a student can see its result, restart and "
                        "predict again.",
                        i + 1);
        if (step->worth > 0 && carried_into(lesson, i + 1))
            strings_add(advice,
                        WARNING "step %zu opens with the 'then:' of step %zu, which may show its "
                                "answer, and a student can go back and change that.",
                        i + 2, i + 1);
    }
    if (!differs)
        strings_add(advice, WARNING
                    "every student will have the same numbers; add --subsample N to a 'set:'.");
    return advice;
}
