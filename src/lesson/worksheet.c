#include "lesson/worksheet.h"

#include "base/path.h"
#include "lesson/computed_step.h"
#include "lesson/formula.h"
#include "lesson/parse.h"
#include "settings/command_line.h"
#include "settings/inputs.h"
#include "settings/setting_text.h"

#include <math.h>

enum { LINES_FOR_WORDS = 4 };

typedef struct {
    Paper *paper;
    const Lesson *lesson;
    SheetKind kind;
    const Settings *shown; /* by the last command on the sheet; or NULL */
} Sheet;

/* With its paths from the lesson's folder, which is where a student has the data. */
static char *command_for(const Lesson *lesson, Settings settings)
{
    g_autofree char *home = path_real_folder(lesson->path);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Assignment use = { id, setting_text(&settings, id) };
        if (use.text && !setting_table[id].repeats && inputs_for(use, home).text != use.text)
            setting_read(&settings, id, inputs_for(use, home).text, NULL);
    }
    g_autofree char *line = settings_command_line(&settings);
    return text_clean(line);
}

static void add_command(Sheet *sheet, const char *lead, const Settings *settings)
{
    if (sheet->kind == SHEET_CHECK || (sheet->shown && settings_equal(sheet->shown, settings)))
        return;
    g_autofree char *command = command_for(sheet->lesson, *settings);
    paper_add(sheet->paper, BLOCK_TEXT, "%s", lead);
    paper_add(sheet->paper, BLOCK_COMMAND, "corrlens %s", command);
    sheet->shown = settings;
}

static void add_room(Paper *paper, const ComputedStep *computed)
{
    if (computed->task == TASK_NUMBER || computed->task == TASK_CHOICE)
        paper_add(paper, BLOCK_RULE, "Answer: ");
    for (size_t i = 0; computed->task == TASK_SELF_MARKED && i < LINES_FOR_WORDS; i++)
        paper_add(paper, BLOCK_RULE, "%s", "");
}

static void add_key(const Sheet *sheet, const ComputedStep *computed)
{
    if (computed->task == TASK_NUMBER || computed->task == TASK_CHOICE) {
        g_autofree char *key = computed_step_key_in_full(computed, sheet->kind == SHEET_KEY);
        paper_add(sheet->paper, BLOCK_KEY, "Answer: %s", key);
    }
    if (computed->solution)
        paper_add(sheet->paper, BLOCK_KEY, "Solution: %s", computed->solution);
}

static void add_question(const Sheet *sheet, const ComputedStep *computed)
{
    if (computed->question)
        paper_add(sheet->paper, BLOCK_QUESTION, "%s", computed->question);
    for (size_t i = 0; computed->task == TASK_CHOICE && i < computed->option_count; i++) {
        g_autofree char *choice = computed_step_choice(computed, i);
        paper_add(sheet->paper, BLOCK_CHOICE, "%s", choice);
    }
    if (sheet->kind == SHEET_WORK)
        add_room(sheet->paper, computed);
    else
        add_key(sheet, computed);
}

static void add_step(Sheet *sheet, size_t index, const ComputedStep *computed)
{
    const LessonStep *step = lesson_step(sheet->lesson, index);
    g_autofree char *worth = step_worth_words(step);
    paper_add(sheet->paper, BLOCK_HEADING, "%zu. %s%s", index + 1, step->title.text, worth);
    if (!computed->veil)
        add_command(sheet, "Open this screen:", &step->settings);
    if (computed->veil && sheet->kind != SHEET_CHECK)
        paper_add(sheet->paper, BLOCK_TEXT, "%s", computed->veil);
    if (computed->say && sheet->kind != SHEET_CHECK)
        paper_add(sheet->paper, BLOCK_TEXT, "%s", computed->say);
    add_question(sheet, computed);
    if (step->predicts)
        add_command(sheet, "Then see what happens:", &step->after);
}

static void add_title(const Sheet *sheet, const char *student)
{
    const Lesson *lesson = sheet->lesson;
    paper_add(sheet->paper, BLOCK_TITLE, "%s%s", lesson->title.text,
              sheet->kind == SHEET_KEY ? ": the key" : "");
    paper_add(sheet->paper, BLOCK_NOTE, "%s%sSeed %u.", student ? student : "", student ? ". " : "",
              lesson->seed);
    if (sheet->kind == SHEET_WORK)
        paper_add(sheet->paper, BLOCK_NOTE,
                  "Type each command as it stands, in the data's folder. Do not round.");
    if (sheet->kind == SHEET_WORK && !student)
        paper_add(sheet->paper, BLOCK_RULE, "Name: ");
}

bool worksheet_add(Paper *paper, const Lesson *lesson, const char *student, SheetKind kind,
                   Progress *progress, Error *err)
{
    Sheet sheet = { paper, lesson, kind, NULL };
    add_title(&sheet, student);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        g_autoptr(ComputedStep) computed =
            computed_step_new(lesson, lesson_step(lesson, i), true, progress, err);
        if (!computed)
            return false;
        add_step(&sheet, i, computed);
    }
    if (kind == SHEET_CHECK)
        paper_add(paper, BLOCK_HEADING, "All %u steps play.", lesson->steps->len);
    return true;
}

/* One question's answers over the seeds so far, and how often each way to pass without doing the
 * work would succeed. */
typedef struct {
    double least, most, last;
    size_t copied;                 /* from the student with the seed before */
    size_t slipped;                /* with one of the slips */
    bool lacks_answer[MOST_STEPS]; /* for each step: with some seed, its text has no such number */
} AnswerRange;

static bool passes(const ComputedStep *computed, double value)
{
    g_autofree char *numeral = formula_numeral(value);
    return computed_step_accepts(computed, numeral);
}

static void add_to_range(AnswerRange *range, const GPtrArray *steps, size_t index, bool is_first)
{
    const ComputedStep *computed = steps->pdata[index];
    bool slips = false;
    for (size_t i = 0; i < computed->option_count; i++)
        slips |= passes(computed, computed->options[i].value);
    for (size_t i = 0; i < steps->len; i++)
        range->lacks_answer[i] =
            range->lacks_answer[i] || !computed_step_is_given_away(computed, steps->pdata[i]);
    range->slipped += slips;
    range->copied += !is_first && passes(computed, range->last);
    range->least = is_first ? computed->answer : fmin(range->least, computed->answer);
    range->most = is_first ? computed->answer : fmax(range->most, computed->answer);
    range->last = computed->answer;
}

static bool play(const char *path, uint32_t seed, AnswerRange *ranges, Progress *progress,
                 Error *err)
{
    g_autoptr(Lesson) lesson = lesson_read(path, seed, err);
    if (!lesson)
        return false;
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func((GDestroyNotify)computed_step_free);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        ComputedStep *computed =
            computed_step_new(lesson, lesson_step(lesson, i), true, progress, err);
        if (!computed)
            return lesson_blame_seed(lesson, err);
        g_ptr_array_add(steps, computed);
    }
    for (size_t i = 0; i < steps->len; i++)
        if (lesson_step(lesson, i)->task == TASK_NUMBER)
            add_to_range(&ranges[i], steps, i, seed == 1);
    return true;
}

static void add_range(Paper *paper, const AnswerRange *range, size_t steps, uint32_t seeds)
{
    g_autofree char *least = formula_numeral(range->least);
    g_autofree char *most = formula_numeral(range->most);
    if (text_equal(least, most))
        paper_add(paper, BLOCK_TEXT, "The answer is %s for every seed.", least);
    else
        paper_add(
            paper, BLOCK_TEXT,
            "Answers run from %s to %s. Copying from the student with the previous seed would "
            "pass for %zu of %u.",
            least, most, range->copied, seeds - 1);
    if (range->slipped > 0)
        paper_add(paper, BLOCK_TEXT, "A slip would pass for %zu of %u.", range->slipped, seeds);
    for (size_t i = 0; i < steps; i++)
        if (!range->lacks_answer[i])
            paper_add(paper, BLOCK_TEXT, "A number in the text of step %zu would always pass.",
                      i + 1);
}

bool worksheet_add_class(Paper *paper, const Lesson *lesson, uint32_t seeds, Progress *progress,
                         Error *err)
{
    g_autofree AnswerRange *ranges = NEW(AnswerRange, MOST_STEPS);
    for (uint32_t seed = 1; seed <= seeds; seed++)
        if (!play(lesson->path, seed, ranges, progress, err))
            return false;
    paper_add(paper, BLOCK_TITLE, "%s", lesson->title.text);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        if (lesson_step(lesson, i)->task != TASK_NUMBER)
            continue;
        paper_add(paper, BLOCK_HEADING, "%zu. %s", i + 1, lesson_step(lesson, i)->title.text);
        add_range(paper, &ranges[i], lesson->steps->len, seeds);
    }
    paper_add(paper, BLOCK_HEADING, "For seeds 1 to %u, all %u steps play.", seeds,
              lesson->steps->len);
    return true;
}
