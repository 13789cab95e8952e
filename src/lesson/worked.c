#include "lesson/worked.h"

#include "lesson/gauge.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Lesson *lesson;
    Gauge *gauge;
    bool is_dry;
    Error *err;
} Desk;

static bool fill(const Desk *desk, const Entry *entry, char **out)
{
    return !entry->text ||
           (*out = formula_fill(entry->text, gauge_oracle(desk->gauge), false, desk->err)) ||
           lesson_blame(desk->lesson, entry, desk->err);
}

static bool compute(const Desk *desk, const Entry *entry, double *out)
{
    if (!entry->text)
        return true;
    const bool ok =
        formula_value(entry->text, gauge_oracle(desk->gauge), out, desk->err) &&
        (isfinite(*out) || desk->is_dry || fail(desk->err, "%s has no value here", entry->text));
    return ok || lesson_blame(desk->lesson, entry, desk->err);
}

static bool work_option(const Desk *desk, const LessonStep *step, size_t index, WorkedOption *out)
{
    const Option *option = step_option(step, index);
    double holds = 1;
    const bool ok = (step->has_slips ? compute(desk, &option->entry, &out->value)
                                     : fill(desk, &option->entry, &out->text)) &&
                    compute(desk, &option->condition, &holds) &&
                    fill(desk, &option->because, &out->because);
    out->is_right = option->is_right && holds != 0;
    return ok;
}

static bool work_options(const Desk *desk, const LessonStep *step, Worked *worked)
{
    bool can_be_right = desk->is_dry || step->task != TASK_CHOICE;
    for (size_t i = 0; i < step->options->len; i++) {
        if (!work_option(desk, step, i, &worked->options[worked->option_count++]))
            return false;
        can_be_right |= worked->options[i].is_right;
    }
    return can_be_right || fail(desk->err, "no choice is right on these data") ||
           lesson_blame(desk->lesson, &step->question, desk->err);
}

static bool check_expectations(const Desk *desk, const LessonStep *step)
{
    for (size_t i = 0; i < step->expected->len; i++) {
        const Entry *entry = &g_array_index(step->expected, Entry, i);
        double holds = 0;
        if (!compute(desk, entry, &holds))
            return false;
        if (holds == 0 && !desk->is_dry)
            return fail(desk->err, "it is not true that %s", entry->text) ||
                   lesson_blame(desk->lesson, entry, desk->err);
    }
    return true;
}

static bool check_screens(const Desk *desk, const LessonStep *step)
{
    if (!gauge_try_screen(desk->gauge, &step->settings, desk->err))
        return lesson_blame(desk->lesson, step->set.text ? &step->set : &step->title, desk->err);
    return gauge_try_screen(desk->gauge, &step->after, desk->err) ||
           lesson_blame(desk->lesson, &step->then, desk->err);
}

static Worked *work(const Desk *desk, const LessonStep *step, bool strict)
{
    g_autoptr(Worked) worked = NEW(Worked, 1);
    worked->task = step->task;
    worked->answer = worked->within = NAN;
    const bool ok =
        (!strict || desk->is_dry || check_screens(desk, step)) &&
        fill(desk, &step->say, &worked->say) && fill(desk, &step->veil, &worked->veil) &&
        fill(desk, &step->question, &worked->question) &&
        compute(desk, &step->answer, &worked->answer) &&
        compute(desk, &step->within, &worked->within) && work_options(desk, step, worked) &&
        fill(desk, &step->hint, &worked->hint) && fill(desk, &step->solution, &worked->solution) &&
        (!strict || check_expectations(desk, step));
    return ok ? g_steal_pointer(&worked) : NULL;
}

Worked *worked_new(const Lesson *lesson, const LessonStep *step, bool strict, Progress *progress,
                   Error *err)
{
    g_autoptr(Gauge) gauge = gauge_new(lesson, &step->settings, false, progress);
    return work(&(Desk){ lesson, gauge, false, err }, step, strict);
}

bool worked_proofread(const Lesson *lesson, const LessonStep *step, Error *err)
{
    g_autoptr(Gauge) gauge = gauge_new(lesson, &step->settings, true, NULL);
    g_autoptr(Worked) worked = work(&(Desk){ lesson, gauge, true, err }, step, true);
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
