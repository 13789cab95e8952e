#include "lesson/lesson_record.h"

#include <errno.h>

enum { FORMAT_VERSION = 1 };
#define HEAD "corrlens-progress"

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
};

const char *outcome_words(Outcome outcome)
{
    return outcomes[outcome].words;
}

static char *path_of(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".progress", NULL);
    return g_build_filename(g_get_user_data_dir(), "corrlens", file, NULL);
}

static GKeyFile *load(const char *name, Error *err)
{
    g_autofree char *path = path_of(name);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &error))
        fail(err, "cannot read your progress in %s: %s; mend that file, or move it away", path,
             error->message);
    else if (g_key_file_get_integer(file, HEAD, "format", NULL) > FORMAT_VERSION)
        fail(err, "your progress in %s was saved by a newer corrlens", path);
    else
        return g_steal_pointer(&file);
    return NULL;
}

static char *group_of(const Lesson *lesson, size_t step)
{
    g_autofree char *title =
        g_uri_escape_string(lesson_step(lesson, step)->title.text, " ,:?'()", TRUE);
    return g_strdup_printf("%u %s", lesson->seed, title);
}

static StepProgress read_step_progress(GKeyFile *file, const char *group)
{
    StepProgress step_progress = { .hinted = g_key_file_get_boolean(file, group, "hint", NULL),
                                   .answers = strings_new() };
    g_autofree char *name = g_key_file_get_string(file, group, "outcome", NULL);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (text_equal(name, outcomes[outcome].name))
            step_progress.outcome = outcome;
    g_auto(GStrv) answers = g_key_file_get_string_list(file, group, "answers", NULL, NULL);
    for (size_t i = 0; answers && answers[i]; i++)
        g_ptr_array_add(step_progress.answers, text_clean(answers[i]));
    return step_progress;
}

static LessonRecord *lesson_record_new(Lesson *lesson)
{
    LessonRecord *record = NEW(LessonRecord, 1);
    *record = (LessonRecord){ lesson_ref(lesson), NEW(StepProgress, lesson->steps->len), false };
    return record;
}

LessonRecord *lesson_record_open(Lesson *lesson, Error *err)
{
    g_autoptr(GKeyFile) file = load(lesson->name, err);
    if (!file)
        return NULL;
    LessonRecord *record = lesson_record_new(lesson);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        g_autofree char *group = group_of(lesson, i);
        record->steps[i] = read_step_progress(file, group);
    }
    return record;
}

LessonRecord *lesson_record_copy(const LessonRecord *record)
{
    LessonRecord *copy = lesson_record_new(record->lesson);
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
    g_free(record->steps);
    lesson_unref(record->lesson);
    g_free(record);
}

static void write_step_progress(GKeyFile *file, const char *group,
                                const StepProgress *step_progress)
{
    g_key_file_set_string(file, group, "outcome", outcomes[step_progress->outcome].name);
    g_key_file_set_boolean(file, group, "hint", step_progress->hinted);
    g_key_file_remove_key(file, group, "answers", NULL);
    if (step_progress->answers->len > 0)
        g_key_file_set_string_list(file, group, "answers",
                                   (const char *const *)step_progress->answers->pdata,
                                   step_progress->answers->len);
}

static bool save_steps(const LessonRecord *record, size_t first, size_t count, Error *err)
{
    const Lesson *lesson = record->lesson;
    g_autoptr(GKeyFile) file = load(lesson->name, err);
    if (!file)
        return false;
    g_key_file_set_integer(file, HEAD, "format", FORMAT_VERSION);
    g_key_file_set_uint64(file, HEAD, "seed", lesson->seed);
    for (size_t i = first; i < first + count; i++) {
        g_autofree char *group = group_of(lesson, i);
        write_step_progress(file, group, &record->steps[i]);
    }
    g_autofree char *path = path_of(lesson->name);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(err, "your progress cannot be kept in %s: %s", folder, g_strerror(errno));
    g_autoptr(GError) error = NULL;
    return g_key_file_save_to_file(file, path, &error) ||
           fail(err, "your progress cannot be kept: %s", error->message);
}

bool lesson_record_save(LessonRecord *record, size_t step, Error *err)
{
    const bool ok = record->restarted ? save_steps(record, 0, record->lesson->steps->len, err)
                                      : save_steps(record, step, 1, err);
    record->restarted &= !ok;
    return ok;
}

void lesson_record_restart(LessonRecord *record)
{
    for (size_t i = 0; i < record->lesson->steps->len; i++) {
        g_ptr_array_unref(record->steps[i].answers);
        record->steps[i] = (StepProgress){ .answers = strings_new() };
    }
    record->restarted = true;
}

uint32_t lesson_record_last_seed(const char *name)
{
    g_autoptr(GKeyFile) file = load(name, NULL);
    return file ? (uint32_t)g_key_file_get_uint64(file, HEAD, "seed", NULL) : 0;
}

size_t lesson_record_done(const LessonRecord *record)
{
    size_t done = 0;
    for (size_t i = 0; i < record->lesson->steps->len; i++)
        done += record->steps[i].outcome != OUTCOME_OPEN;
    return done;
}

size_t lesson_record_next(const LessonRecord *record)
{
    size_t step = 0;
    while (step + 1 < record->lesson->steps->len && record->steps[step].outcome != OUTCOME_OPEN)
        step++;
    return step;
}

char *lesson_record_score(const LessonRecord *record)
{
    size_t checked = 0, first_tries = 0, predictions = 0, self_marked = 0;
    size_t counts[OUTCOME_COUNT] = { 0 };
    for (size_t i = 0; i < record->lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(record->lesson, i);
        const StepProgress *step_progress = &record->steps[i];
        counts[step_progress->outcome]++;
        first_tries += step_progress->outcome == OUTCOME_RIGHT && step_progress->answers->len == 1;
        if (step->task == TASK_SELF_MARKED)
            self_marked++;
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
