#include "lesson/transcript.h"

#include "base/path.h"
#include "lesson/computed_step.h"
#include "table/output.h"

enum { WIDTH = 78, INDENT = 4 };

static void G_GNUC_PRINTF(2, 3) add_paragraph(GString *page, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autoptr(GPtrArray) lines = text_wrap(text, WIDTH - INDENT);
    for (size_t i = 0; i < lines->len; i++) {
        g_autofree char *line = text_clean(lines->pdata[i]);
        g_string_append_printf(page, "%*s%s\n", INDENT, "", line);
    }
}

static GString *begin_page(const Lesson *lesson)
{
    GString *page = g_string_new(NULL);
    g_string_printf(page, "%s\nLesson %s, seed %u, %s\n", lesson->title.text, lesson->name,
                    lesson->seed, PACKAGE_STRING);
    return page;
}

static void add_question(GString *page, const Lesson *lesson, size_t index,
                         const ComputedStep *computed)
{
    g_string_append_printf(page, "\n%2zu. %s\n", index + 1, lesson_step(lesson, index)->title.text);
    if (computed->question)
        add_paragraph(page, "%s", computed->question);
    for (size_t i = 0; computed->task == TASK_CHOICE && i < computed->option_count; i++)
        add_paragraph(page, "%c) %s", option_letter(i), computed->options[i].text);
}

static void add_step_progress(GString *page, const StepProgress *step_progress)
{
    for (size_t i = 0; i < step_progress->answers->len; i++)
        add_paragraph(page, "Answer: %s", (const char *)step_progress->answers->pdata[i]);
    add_paragraph(page, "Outcome: %s%s", outcome_words(step_progress->outcome),
                  step_progress->hinted ? ", after the hint" : "");
}

static GString *transcript_of_work(const LessonRecord *record, Progress *progress, Error *err)
{
    const Lesson *lesson = record->lesson;
    g_autoptr(GString) page = begin_page(lesson);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F %R");
    g_autofree char *student = text_clean(g_get_user_name());
    g_autofree char *score = lesson_record_score(record);
    g_string_append_printf(page, "Transcript for %s, %s\n\n", student, date);
    add_paragraph(page, "%s.", score);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        g_autoptr(ComputedStep) computed =
            computed_step_new(lesson, lesson_step(lesson, i), false, progress, err);
        if (!computed)
            return NULL;
        add_question(page, lesson, i, computed);
        add_step_progress(page, &record->steps[i]);
    }
    return g_steal_pointer(&page);
}

bool transcript_write(const LessonRecord *record, const char *path, Progress *progress, Error *err)
{
    const Lesson *lesson = record->lesson;
    for (size_t i = 0; i < lesson->steps->len; i++)
        if (!output_check(path, &lesson_step(lesson, i)->settings.analysis, err))
            return false;
    if (path_same_file(path, lesson->path))
        return fail(err, "%s is the lesson itself; write to another file", path);
    g_autoptr(GString) page = transcript_of_work(record, progress, err);
    return page && output_save(path, &lesson_step(lesson, 0)->settings.analysis, page, err);
}

static bool add_key(GString *page, const ComputedStep *computed, Error *err)
{
    if (computed->task == TASK_NUMBER || computed->task == TASK_CHOICE) {
        g_autofree char *key = computed_step_key(computed);
        Judgement judgement;
        if (!computed_step_judge(computed, key, &judgement, err) || !judgement.is_right)
            return fail(err, "the answer as a screen shows it, %s, would be judged wrong", key);
        add_paragraph(page, "Answer: %s", key);
    }
    if (computed->solution)
        add_paragraph(page, "Solution: %s", computed->solution);
    return true;
}

GString *transcript_of_check(const Lesson *lesson, Progress *progress, Error *err)
{
    g_autoptr(GString) page = begin_page(lesson);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(lesson, i);
        g_autoptr(ComputedStep) computed = computed_step_new(lesson, step, true, progress, err);
        if (!computed)
            return NULL;
        add_question(page, lesson, i, computed);
        if (!add_key(page, computed, err) && !lesson_blame(lesson, &step->answer, err))
            return NULL;
    }
    g_string_append_printf(page, "\nAll %u steps play.\n", lesson->steps->len);
    return g_steal_pointer(&page);
}
