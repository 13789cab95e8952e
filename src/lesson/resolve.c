#include "lesson/resolve.h"

#include "lesson/computed_step.h"
#include "lesson/student.h"
#include "settings/command_line.h"
#include "state/slider.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS = 1000 };

/* A whole file keeps its folds, and so the numbers that its lesson was written for. */
static Settings for_student(Settings settings, uint32_t seed)
{
    if (seed == 0 || !(settings.analysis.demo || settings.analysis.subsample))
        return settings;
    AnalysisSettings *analysis = &settings.analysis;
    /* A simulation counts up from the folds' seed, and needs room above it. */
    analysis->seed = (analysis->seed + seed) % DISTINCT_SEEDS;
    if (analysis->demo)
        analysis->knobs[KNOB_SEED] = fmod(analysis->knobs[KNOB_SEED] + seed, INT32_MAX);
    return settings;
}

/* In a student's copy, each paragraph is applied to what the one before it left. */
static bool apply_field(const Lesson *lesson, const LessonField *field, Settings *settings,
                        Error *err)
{
    g_auto(GStrv) stages =
        g_strsplit(field->text ? field->text : "", "\n", lesson->is_copy ? -1 : 1);
    for (char **stage = stages; *stage; stage++)
        if (!lesson_apply(lesson, *stage, settings, err))
            return lesson_blame(lesson, field, err);
    return true;
}

static bool find_slider(LessonStep *step, Error *err)
{
    const char *name = step->hold.text;
    const Demo *demo = step->settings.analysis.demo;
    const size_t knob = name && demo ? demo_find_knob(demo, name) : NOT_FOUND;
    if (knob != NOT_FOUND) {
        step->slider = SET_KNOB;
        step->knob = knob;
        return true;
    }
    step->slider = name ? setting_find(name) : SETTING_COUNT;
    return !name || (step->slider != SET_KNOB && slider_can_move(step->slider)) ||
           fail(err, "'%s' is no knob of this source, and no setting that - and + can step", name);
}

static Task task_of(const LessonStep *step)
{
    if (!step->question.text)
        return TASK_READ;
    if (step->answer.text || step->takes.text)
        return TASK_NUMBER;
    return step->options->len > 0 ? TASK_CHOICE : TASK_SELF_MARKED;
}

static bool find_worth(LessonStep *step, Error *err)
{
    step->worth = step->task == TASK_READ || step->predicts ? 0 : 1;
    return !step->points.text ||
           (text_to_number(step->points.text, &step->worth) && step->worth >= 0 &&
            step->worth <= MOST_POINTS) ||
           fail(err, "the points are a number from 0 to %d", MOST_POINTS);
}

/* Choices are sorted by a hash of the seed and their text. So the order in the file has no say, and
 * a student's copy, which must not keep that order, shows them as the lecturer's does. Transcripts
 * name choices by their letters, so this must never change. */
static void shuffle_choices(const Lesson *lesson, LessonStep *step)
{
    const bool is_fixed = !step_is_shuffled(lesson, step);
    g_autoptr(GPtrArray) keys = strings_new();
    for (size_t i = 0; i < step->options->len; i++) {
        g_autofree char *text = g_strdup_printf("%u\n%s\n%s", lesson->seed, step->title.text,
                                                step_option(step, i)->field.text);
        g_ptr_array_add(keys, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1));
        size_t at = i;
        for (; !is_fixed && at > 0 && strcmp(keys->pdata[step->shown[at - 1]], keys->pdata[i]) > 0;
             at--)
            step->shown[at] = step->shown[at - 1];
        step->shown[at] = i;
    }
}

/* What is amiss with a step as a whole, or NULL. */
static const char *find_fault(const Lesson *lesson, const LessonStep *step)
{
    bool has_right = lesson->is_copy;
    bool stray_condition = false;
    for (size_t i = 0; i < step->options->len; i++) {
        has_right |= step_option(step, i)->is_right;
        stray_condition |= step_option(step, i)->condition.text && !step_option(step, i)->is_right;
    }
    const bool answers = step->answer.text || step->options->len || step->hint.text ||
                         step->solution.text || step->then.text || step->veil.text ||
                         step->points.text;
    if (lesson->is_copy && step->has_key)
        return "has part of an answer, which a student's copy may not";
    if (step->takes.text && !text_among(step->takes.text, "number"))
        return "may have 'takes:' only as 'takes: number'";
    if (step->task == TASK_READ && answers)
        return "has no question; add 'ask:' or 'predict:'";
    if (step->task == TASK_READ)
        return step->say.text ? NULL : "is empty; add 'say:' or 'ask:'";
    if (step->task == TASK_NUMBER && step->options->len && !step->has_slips)
        return "has both an 'answer:' and choices";
    if (step->task != TASK_NUMBER && (step->has_slips || step->within.text))
        return "has 'slip:' or 'within:', but no 'answer:'";
    if (step->task == TASK_CHOICE && (!has_right || step->options->len < 2))
        return "needs at least two choices, one of them 'right:'";
    if (step->order.text && (step->task != TASK_CHOICE || !text_among(step->order.text, "fixed")))
        return "may have 'order:' only with choices, and as 'order: fixed'";
    if (step->hide.text && !text_among(step->hide.text, "source"))
        return "may have 'hide:' only as 'hide: source'";
    if (stray_condition)
        return "has an 'if:' that does not follow a 'right:'";
    return step->solution.text || lesson->is_copy ? NULL : "has a question, but no 'solution:'";
}

static bool check_step(const Lesson *lesson, size_t index, Error *err)
{
    const LessonStep *step = lesson_step(lesson, index);
    for (size_t i = 0; i < index; i++)
        if (text_equal(lesson_step(lesson, i)->title.text, step->title.text))
            return fail(err, "line %zu has this title too; progress is kept by title",
                        lesson_step(lesson, i)->title.line);
    if (index == 0 && !step->set.text)
        return fail(err, "the first step needs a 'set:' with a source");
    const char *fault = find_fault(lesson, step);
    return !fault || fail(err, "this step %s", fault);
}

/* `plain` is what the step before left on screen, for a student whose seed is 0. */
static bool resolve_step(Lesson *lesson, size_t index, Settings *plain, Error *err)
{
    LessonStep *step = &g_array_index(lesson->steps, LessonStep, index);
    step->task = task_of(step);
    if (!check_step(lesson, index, err))
        return lesson_blame(lesson, &step->title, err);
    if (!apply_field(lesson, &step->set, plain, err))
        return false;
    step->settings = for_student(*plain, lesson->seed);
    if (!apply_field(lesson, &step->then, plain, err))
        return false;
    step->after = for_student(*plain, lesson->seed);
    if (!find_slider(step, err))
        return lesson_blame(lesson, &step->hold, err);
    if (!find_worth(step, err))
        return lesson_blame(lesson, &step->points, err);
    shuffle_choices(lesson, step);
    return computed_step_proofread(lesson, step, err);
}

bool lesson_resolve(Lesson *lesson, Error *err)
{
    if (!lesson->title.text || lesson->steps->len == 0) {
        fail(err, "a lesson needs a 'title:' and at least one 'step:'");
        return lesson_blame(lesson, &lesson->title, err);
    }
    lesson->is_copy = lesson->copy.text != NULL;
    if (lesson->is_copy && !text_among(lesson->copy.text, "student"))
        return fail(err, "this can only be 'copy: student'") ||
               lesson_blame(lesson, &lesson->copy, err);
    Settings plain = settings_initial();
    for (size_t i = 0; i < lesson->steps->len; i++)
        if (!resolve_step(lesson, i, &plain, err))
            return false;
    return true;
}
