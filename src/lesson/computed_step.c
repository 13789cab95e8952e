#include "lesson/computed_step.h"

#include "lesson/evaluator.h"

#include <math.h>
#include <string.h>

static bool fill(Evaluator *evaluator, const LessonField *field, char **out)
{
    return !field->text ||
           (*out = formula_fill(field->text, &evaluator->source, false, evaluator->err)) ||
           lesson_blame(evaluator->lesson, field, evaluator->err);
}

static bool compute(Evaluator *evaluator, const LessonField *field, double *out)
{
    if (!field->text)
        return true;
    const bool ok = formula_value(field->text, &evaluator->source, out, evaluator->err) &&
                    (isfinite(*out) || evaluator->source.is_dry_run ||
                     fail(evaluator->err, "%s has no value here", field->text));
    return ok || lesson_blame(evaluator->lesson, field, evaluator->err);
}

static bool compute_option(Evaluator *evaluator, const LessonStep *step, size_t index,
                           WorkedOption *out)
{
    const Option *option = step_option(step, index);
    double holds = 1;
    const bool ok = (step->has_slips ? compute(evaluator, &option->field, &out->value)
                                     : fill(evaluator, &option->field, &out->text)) &&
                    compute(evaluator, &option->condition, &holds) &&
                    fill(evaluator, &option->because, &out->because);
    out->is_right = option->is_right && holds != 0;
    return ok;
}

static bool compute_options(Evaluator *evaluator, const LessonStep *step, Worked *worked)
{
    bool can_be_right = evaluator->source.is_dry_run || step->task != TASK_CHOICE;
    for (size_t i = 0; i < step->options->len; i++) {
        if (!compute_option(evaluator, step, i, &worked->options[worked->option_count++]))
            return false;
        can_be_right |= worked->options[i].is_right;
    }
    return can_be_right || fail(evaluator->err, "no choice is right on these data") ||
           lesson_blame(evaluator->lesson, &step->question, evaluator->err);
}

static bool check_expectations(Evaluator *evaluator, const LessonStep *step)
{
    for (size_t i = 0; i < step->expected->len; i++) {
        const LessonField *field = &g_array_index(step->expected, LessonField, i);
        double holds = 0;
        if (!compute(evaluator, field, &holds))
            return false;
        if (holds == 0 && !evaluator->source.is_dry_run)
            return fail(evaluator->err, "it is not true that %s", field->text) ||
                   lesson_blame(evaluator->lesson, field, evaluator->err);
    }
    return true;
}

static bool check_screens(Evaluator *evaluator, const LessonStep *step)
{
    if (!evaluator_try_screen(evaluator, &step->settings, evaluator->err))
        return lesson_blame(evaluator->lesson, step->set.text ? &step->set : &step->title,
                            evaluator->err);
    return evaluator_try_screen(evaluator, &step->after, evaluator->err) ||
           lesson_blame(evaluator->lesson, &step->then, evaluator->err);
}

static Worked *compute_step(Evaluator *evaluator, const LessonStep *step, bool strict)
{
    g_autoptr(Worked) worked = NEW(Worked, 1);
    worked->task = step->task;
    worked->answer = worked->within = NAN;
    const bool ok =
        (!strict || evaluator->source.is_dry_run || check_screens(evaluator, step)) &&
        fill(evaluator, &step->say, &worked->say) && fill(evaluator, &step->veil, &worked->veil) &&
        fill(evaluator, &step->question, &worked->question) &&
        compute(evaluator, &step->answer, &worked->answer) &&
        compute(evaluator, &step->within, &worked->within) &&
        compute_options(evaluator, step, worked) && fill(evaluator, &step->hint, &worked->hint) &&
        fill(evaluator, &step->solution, &worked->solution) &&
        (!strict || check_expectations(evaluator, step));
    return ok ? g_steal_pointer(&worked) : NULL;
}

Worked *worked_new(const Lesson *lesson, const LessonStep *step, bool strict, Progress *progress,
                   Error *err)
{
    g_auto(Evaluator) evaluator = evaluator_for(lesson, step, false, progress, err);
    return compute_step(&evaluator, step, strict);
}

bool worked_proofread(const Lesson *lesson, const LessonStep *step, Error *err)
{
    g_auto(Evaluator) evaluator = evaluator_for(lesson, step, true, NULL, err);
    g_autoptr(Worked) worked = compute_step(&evaluator, step, true);
    return worked != NULL;
}

void worked_free(Worked *worked)
{
    g_free(worked->say);
    g_free(worked->veil);
    g_free(worked->question);
    g_free(worked->hint);
    g_free(worked->solution);
    for (size_t i = 0; i < worked->option_count; i++) {
        g_free(worked->options[i].text);
        g_free(worked->options[i].because);
    }
    g_free(worked);
}

/* A count must be exact. Else two significant digits will do, or the three decimals of a screen. */
static double tolerance(const Worked *worked, double value)
{
    if (!isnan(worked->within))
        return fabs(worked->within) * (1 + 1e-9);
    if (value == round(value))
        return 1e-9;
    return 0.05 * pow(10, floor(log10(fabs(value)))) + 0.0005;
}

/* A comma may group thousands or stand for the point, so a number can have two readings. */
static bool read_typed(const char *typed, double readings[2])
{
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(GString) text = g_string_new(typed);
        g_string_replace(text, ",", i ? "." : "", 0);
        g_string_replace(text, "%", "/100", 0);
        if (!formula_value(text->str, NULL, &readings[i], NULL))
            readings[i] = NAN;
    }
    return isfinite(readings[0]) || isfinite(readings[1]);
}

static bool is_near(const Worked *worked, const double readings[2], double value)
{
    return fmin(fabs(readings[0] - value), fabs(readings[1] - value)) <= tolerance(worked, value);
}

static bool judge_number(const Worked *worked, const char *typed, Judgement *judgement, Error *err)
{
    double readings[2];
    if (!read_typed(typed, readings))
        return fail(err, "type a number, such as 0.25, -3, 1/4 or 25%%");
    *judgement = (Judgement){ is_near(worked, readings, worked->answer), NULL };
    if (!judgement->is_right && is_near(worked, readings, -worked->answer))
        judgement->because = "Look at the sign.";
    for (size_t i = 0; !judgement->is_right && i < worked->option_count; i++)
        if (is_near(worked, readings, worked->options[i].value))
            judgement->because = worked->options[i].because;
    return true;
}

bool worked_judge(const Worked *worked, const char *typed, Judgement *judgement, Error *err)
{
    if (worked->task == TASK_NUMBER)
        return judge_number(worked, typed, judgement, err);
    const size_t index = (size_t)(g_ascii_tolower(*typed) - option_letter(0));
    if (index >= worked->option_count || typed[1])
        return fail(err, "choose from a to %c", option_letter(worked->option_count - 1));
    *judgement = (Judgement){ worked->options[index].is_right, worked->options[index].because };
    return true;
}

char *worked_key(const Worked *worked)
{
    if (worked->task == TASK_NUMBER)
        return formula_numeral(worked->answer);
    size_t index = 0;
    while (index + 1 < worked->option_count && !worked->options[index].is_right)
        index++;
    return g_strdup_printf("%c", option_letter(index));
}
