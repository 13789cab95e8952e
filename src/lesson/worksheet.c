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
                  "Type each command as it stands, in the data's folder.");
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

/* One question's answers, over the seeds so far. */
typedef struct {
    double least, most, last;
    size_t passed; /* how often the answer of the seed before was right too */
} AnswerRange;

static void add_to_range(AnswerRange *range, const ComputedStep *computed, bool is_first)
{
    g_autofree char *copied = formula_numeral(range->last);
    Judgement judgement;
    range->passed +=
        !is_first && computed_step_judge(computed, copied, &judgement, NULL) && judgement.is_right;
    range->least = is_first ? computed->answer : fmin(range->least, computed->answer);
    range->most = is_first ? computed->answer : fmax(range->most, computed->answer);
    range->last = computed->answer;
}

static bool play(const char *path, uint32_t seed, AnswerRange *ranges, Progress *progress,
                 Error *err)
{
    g_autoptr(Lesson) lesson = lesson_read(path, seed, err);
    for (size_t i = 0; lesson && i < lesson->steps->len; i++) {
        g_autoptr(ComputedStep) computed =
            computed_step_new(lesson, lesson_step(lesson, i), true, progress, err);
        if (!computed)
            return lesson_blame_seed(lesson, err);
        if (computed->task == TASK_NUMBER)
            add_to_range(&ranges[i], computed, seed == 1);
    }
    return lesson != NULL;
}

static void add_range(Paper *paper, const AnswerRange *range, uint32_t seeds)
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
            least, most, range->passed, seeds - 1);
}

bool worksheet_add_class(Paper *paper, const Lesson *lesson, uint32_t seeds, Progress *progress,
                         Error *err)
{
    AnswerRange ranges[MOST_STEPS] = { 0 };
    for (uint32_t seed = 1; seed <= seeds; seed++)
        if (!play(lesson->path, seed, ranges, progress, err))
            return false;
    paper_add(paper, BLOCK_TITLE, "%s", lesson->title.text);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        if (lesson_step(lesson, i)->task != TASK_NUMBER)
            continue;
        paper_add(paper, BLOCK_HEADING, "%zu. %s", i + 1, lesson_step(lesson, i)->title.text);
        add_range(paper, &ranges[i], seeds);
    }
    paper_add(paper, BLOCK_HEADING, "For seeds 1 to %u, all %u steps play.", seeds,
              lesson->steps->len);
    return true;
}
