#include "lesson/lesson_record.h"

#include "lesson/progress_file.h"

/* The names are stored, so they must never change. */
static const struct {
    const char *name, *words;
} outcomes[OUTCOME_COUNT] = {
    [OUTCOME_OPEN] = { "open", "not finished" },
    [OUTCOME_READ] = { "read", "read" },
    [OUTCOME_RIGHT] = { "right", "right" },
    [OUTCOME_SHOWN] = { "shown", "solution shown" },
    [OUTCOME_FORESEEN] = { "foreseen", "predicted" },
    [OUTCOME_SURPRISED] = { "surprised", "predicted otherwise" },
    [OUTCOME_MARKED_RIGHT] = { "marked-right", "self-marked as right" },
    [OUTCOME_MARKED_WRONG] = { "marked-wrong", "self-marked as not right" },
    [OUTCOME_ANSWERED] = { "answered", "answered" },
};

const char *outcome_words(Outcome outcome)
{
    return outcomes[outcome].words;
}

static char *group_of(const Lesson *lesson, size_t step)
{
    g_autofree char *title =
        g_uri_escape_string(lesson_step(lesson, step)->title.text, " ,:?'()", TRUE);
    return g_strdup_printf("%u %s", lesson->seed, title);
}

/* The file names a choice by its place in the lesson, and a record by its place on the screen. */
static char *convert_answer(const LessonStep *step, const char *answer, bool for_file)
{
    for (size_t i = 0; step->task == TASK_CHOICE && i < step->options->len; i++)
        if (g_ascii_tolower(*answer) == option_letter(for_file ? i : step->shown[i]) && !answer[1])
            return g_strdup_printf("%c", option_letter(for_file ? step->shown[i] : i));
    return text_clean(answer);
}

static StepProgress read_step_progress(GKeyFile *file, const char *group, const LessonStep *step)
{
    StepProgress step_progress = { .hinted = g_key_file_get_boolean(file, group, "hint", NULL),
                                   .answers = strings_new() };
    g_autofree char *name = g_key_file_get_string(file, group, "outcome", NULL);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (text_equal(name, outcomes[outcome].name))
            step_progress.outcome = outcome;
    g_auto(GStrv) answers = g_key_file_get_string_list(file, group, "answers", NULL, NULL);
    for (size_t i = 0; answers && answers[i]; i++)
        g_ptr_array_add(step_progress.answers, convert_answer(step, answers[i], false));
    step_progress.saved = step_progress.answers->len;
    return step_progress;
}

static LessonRecord *lesson_record_new(Lesson *lesson)
{
    LessonRecord *record = NEW(LessonRecord, 1);
    *record =
        (LessonRecord){ lesson_ref(lesson), NEW(StepProgress, lesson->steps->len), false, NULL };
    return record;
}

LessonRecord *lesson_record_open(Lesson *lesson, Error *err)
{
    g_autoptr(GKeyFile) file = progress_file_read(lesson, err);
    if (!file)
        return NULL;
    LessonRecord *record = lesson_record_new(lesson);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        g_autofree char *group = group_of(lesson, i);
        record->steps[i] = read_step_progress(file, group, lesson_step(lesson, i));
    }
    return record;
}

LessonRecord *lesson_record_copy(const LessonRecord *record)
{
    LessonRecord *copy = lesson_record_new(record->lesson);
    copy->student = g_strdup(record->student);
    for (size_t i = 0; i < record->lesson->steps->len; i++) {
        copy->steps[i] = record->steps[i];
        copy->steps[i].answers = strings_new();
        strings_add_all(copy->steps[i].answers, record->steps[i].answers);
    }
    return copy;
}

void lesson_record_free(LessonRecord *record)
{
    for (size_t i = 0; i < record->lesson->steps->len; i++)
        g_ptr_array_unref(record->steps[i].answers);
    g_free(record->student);
    g_free(record->steps);
    lesson_unref(record->lesson);
    g_free(record);
}

static void write_step_progress(GKeyFile *file, const char *group, const LessonStep *step,
                                const StepProgress *step_progress)
{
    g_key_file_set_string(file, group, "outcome", outcomes[step_progress->outcome].name);
    g_key_file_set_boolean(file, group, "hint", step_progress->hinted);
    g_key_file_remove_key(file, group, "answers", NULL);
    g_autoptr(GPtrArray) answers = strings_new();
    for (size_t i = 0; i < step_progress->answers->len; i++)
        g_ptr_array_add(answers, convert_answer(step, step_progress->answers->pdata[i], true));
    if (answers->len > 0)
        g_key_file_set_string_list(file, group, "answers", (const char *const *)answers->pdata,
                                   answers->len);
}

/* Another copy of the lesson may have saved this step since. Its answers come first, and its
 * outcome stands if it finished the step. */
static void merge_step_progress(StepProgress *own, GKeyFile *file, const char *group,
                                const LessonStep *step)
{
    StepProgress merged = read_step_progress(file, group, step);
    for (size_t i = own->saved; i < own->answers->len; i++)
        g_ptr_array_add(merged.answers, g_strdup(own->answers->pdata[i]));
    merged.hinted |= own->hinted;
    if (merged.outcome == OUTCOME_OPEN || own->outcome == OUTCOME_READ)
        merged.outcome = own->outcome;
    g_ptr_array_unref(own->answers);
    *own = merged;
}

typedef struct {
    LessonRecord *record;
    size_t first, end;
} StepsToSave;

static void put_steps(GKeyFile *file, void *context)
{
    const StepsToSave *steps = context;
    for (size_t i = steps->first; i < steps->end; i++) {
        g_autofree char *group = group_of(steps->record->lesson, i);
        const LessonStep *step = lesson_step(steps->record->lesson, i);
        if (!steps->record->restarted)
            merge_step_progress(&steps->record->steps[i], file, group, step);
        write_step_progress(file, group, step, &steps->record->steps[i]);
    }
}

bool lesson_record_save(LessonRecord *record, size_t step, Error *err)
{
    StepsToSave steps = { record, record->restarted ? 0 : step,
                          record->restarted ? record->lesson->steps->len : step + 1 };
    if (!progress_file_update(record->lesson, record->student, put_steps, &steps, err))
        return false;
    for (size_t i = steps.first; i < steps.end; i++)
        record->steps[i].saved = record->steps[i].answers->len;
    record->restarted = false;
    return true;
}

void lesson_record_restart(LessonRecord *record)
{
    for (size_t i = 0; i < record->lesson->steps->len; i++) {
        g_ptr_array_unref(record->steps[i].answers);
        record->steps[i] = (StepProgress){ .answers = strings_new() };
    }
    record->restarted = true;
}

size_t lesson_record_done(const LessonRecord *record)
{
    size_t done = 0;
    for (size_t i = 0; i < record->lesson->steps->len; i++)
        done += record->steps[i].outcome != OUTCOME_OPEN;
    return done;
}

const char *lesson_record_answer(const LessonRecord *record, size_t step)
{
    const GPtrArray *answers = record->steps[step].answers;
    if (answers->len == 0)
        return NULL;
    return answers->pdata[lesson_step(record->lesson, step)->predicts ? 0 : answers->len - 1];
}

size_t lesson_record_next(const LessonRecord *record)
{
    size_t step = 0;
    while (step + 1 < record->lesson->steps->len && record->steps[step].outcome != OUTCOME_OPEN)
        step++;
    return step;
}

static char *count_answers(const LessonRecord *record)
{
    size_t questions = 0, answered = 0;
    for (size_t i = 0; i < record->lesson->steps->len; i++) {
        questions += lesson_step(record->lesson, i)->task != TASK_READ;
        answered += record->steps[i].answers->len > 0;
    }
    return g_strdup_printf("%zu of %zu question%s answered", answered, questions,
                           text_plural(questions));
}

char *lesson_record_score(const LessonRecord *record)
{
    if (record->lesson->is_copy)
        return count_answers(record);
    size_t checked = 0, first_tries = 0, predictions = 0, self_marked = 0;
    size_t counts[OUTCOME_COUNT] = { 0 };
    for (size_t i = 0; i < record->lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(record->lesson, i);
        const StepProgress *step_progress = &record->steps[i];
        counts[step_progress->outcome]++;
        first_tries += step_progress->outcome == OUTCOME_RIGHT && step_progress->answers->len == 1;
        if (step->task == TASK_SELF_MARKED)
            self_marked += !step_is_guess(record->lesson, step);
        else if (step->task != TASK_READ)
            ++*(step->predicts ? &predictions : &checked);
    }
    g_autoptr(GPtrArray) parts = strings_new();
    strings_add(parts, "%zu of %u steps done", lesson_record_done(record),
                record->lesson->steps->len);
    if (checked)
        strings_add(parts, "%zu of %zu answers right (%zu at the first try)", counts[OUTCOME_RIGHT],
                    checked, first_tries);
    if (predictions)
        strings_add(parts, "%zu of %zu predictions borne out", counts[OUTCOME_FORESEEN],
                    predictions);
    if (self_marked)
        strings_add(parts, "%zu of %zu self-marked as right", counts[OUTCOME_MARKED_RIGHT],
                    self_marked);
    return text_list(parts, parts->len);
}
