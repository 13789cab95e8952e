#include "lesson/transcript.h"

#include "lesson/computed_step.h"
#include "lesson/hand_in.h"
#include "lesson/paper.h"
#include "lesson/student.h"
#include "lesson/student_copy.h"

/* A lesson's own words have a margin, so that none of them can be taken for an answer. */
#define QUOTED "  | "

static void add_line(GString *page, const char *label, const char *text)
{
    g_autofree char *clean = text_clean(text);
    g_string_append_printf(page, "%s: %s\n", label, clean);
}

static GString *begin_transcript(const LessonRecord *record)
{
    const Lesson *lesson = record->lesson;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%F %T UTC, by " PACKAGE_STRING);
    g_autofree char *questions = student_copy_questions_sum(lesson);
    g_autofree char *data = student_copy_data_sum(lesson);
    g_autofree char *score = lesson_record_score(record);
    GString *page = g_string_new(NULL);
    g_string_printf(page, TRANSCRIPT_HEADING " %d\n", TRANSCRIPT_VERSION);
    add_line(page, "Lesson", lesson->title.text);
    add_line(page, "Student", record->student ? record->student : g_get_user_name());
    add_line(page, "Seed", text_exact(lesson->seed).text);
    add_line(page, "Written", date);
    add_line(page, "Questions", questions);
    if (data)
        add_line(page, "Data", data);
    g_string_append_printf(page, "\n%s.\n", score);
    return page;
}

/* A step that cannot be computed must not keep a student from handing in the others. */
static bool add_question(GString *page, const Lesson *lesson, size_t index, Progress *progress,
                         Error *err)
{
    Error cause;
    g_autoptr(ComputedStep) computed =
        computed_step_new(lesson, lesson_step(lesson, index), false, progress, &cause);
    g_autofree char *label = g_strdup_printf("\nStep %zu", index + 1);
    add_line(page, label, lesson_step(lesson, index)->title.text);
    if (!computed || computed->question)
        paper_wrap(page, QUOTED, computed ? computed->question : cause.message);
    for (size_t i = 0; computed && computed->task == TASK_CHOICE && i < computed->option_count;
         i++) {
        g_autofree char *choice = computed_step_choice(computed, i);
        paper_wrap(page, QUOTED, choice);
    }
    return computed || progress_check(progress, err);
}

static void add_answers(GString *page, const LessonRecord *record, size_t index)
{
    const StepProgress *step_progress = &record->steps[index];
    if (record->lesson->is_copy) {
        const char *answer = lesson_record_answer(record, index);
        if (lesson_step(record->lesson, index)->task != TASK_READ)
            add_line(page, "Answer", answer ? answer : "");
        return;
    }
    for (size_t i = 0; i < step_progress->answers->len; i++)
        add_line(page, "Answer", step_progress->answers->pdata[i]);
    g_string_append_printf(page, "Outcome: %s%s\n", outcome_words(step_progress->outcome),
                           step_progress->hinted ? ", after the hint" : "");
}

bool transcript_write(const LessonRecord *record, const char *path, Progress *progress, Error *err)
{
    const Lesson *lesson = record->lesson;
    g_autoptr(GString) page = begin_transcript(record);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        if (!add_question(page, lesson, i, progress, err))
            return false;
        add_answers(page, record, i);
    }
    g_string_append(page, "\n" TRANSCRIPT_END "\n");
    return paper_save(page, lesson, path, err);
}

char *transcript_name(const LessonRecord *record)
{
    g_autofree char *key = student_key(record->student ? record->student : "transcript");
    return g_strdup_printf("%s-%s.txt", record->lesson->name, key);
}
