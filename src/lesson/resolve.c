#include "lesson/resolve.h"

#include "lesson/computed_step.h"
#include "settings/command_line.h"
#include "state/slider.h"

#include <math.h>

/* A whole file keeps its folds, and so the numbers that its lesson was written for. */
static Settings for_student(Settings settings, uint32_t seed)
{
    if (seed == 0 || !(settings.analysis.demo || settings.analysis.subsample))
        return settings;
    AnalysisSettings *analysis = &settings.analysis;
    /* A simulation counts up from the folds' seed, and needs room above it. */
    analysis->seed = (analysis->seed + seed) % (1U << 30);
    if (analysis->demo)
        analysis->knobs[KNOB_SEED] = fmod(analysis->knobs[KNOB_SEED] + seed, INT32_MAX);
    return settings;
}

static bool apply_field(const Lesson *lesson, const LessonField *field, Settings *settings,
                        Error *err)
{
    return !field->text || lesson_apply(lesson, field->text, settings, err) ||
           lesson_blame(lesson, field, err);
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
    if (step->answer.text)
        return TASK_NUMBER;
    return step->options->len > 0 ? TASK_CHOICE : TASK_SELF_MARKED;
}

/* What is amiss with a step as a whole, or NULL. */
static const char *find_fault(const LessonStep *step)
{
    bool has_right = false;
    bool stray_condition = false;
    for (size_t i = 0; i < step->options->len; i++) {
        has_right |= step_option(step, i)->is_right;
        stray_condition |= step_option(step, i)->condition.text && !step_option(step, i)->is_right;
    }
    const bool answers = step->answer.text || step->options->len || step->hint.text ||
                         step->solution.text || step->then.text || step->veil.text;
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
    if (stray_condition)
        return "has an 'if:' that does not follow a 'right:'";
    return step->solution.text ? NULL : "has a question, but no 'solution:'";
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
    return !find_fault(step) || fail(err, "this step %s", find_fault(step));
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
    return computed_step_proofread(lesson, step, err);
}

bool lesson_resolve(Lesson *lesson, Error *err)
{
    if (!lesson->title.text || lesson->steps->len == 0) {
        fail(err, "a lesson needs a 'title:' and at least one 'step:'");
        return lesson_blame(lesson, &lesson->title, err);
    }
    Settings plain = settings_initial();
    for (size_t i = 0; i < lesson->steps->len; i++)
        if (!resolve_step(lesson, i, &plain, err))
            return false;
    return true;
}
