#include "lesson/computed_step.h"

#include "lesson/evaluator.h"
#include "lesson/notation.h"

#include <math.h>
#include <string.h>

static bool fill(Evaluator *evaluator, const LessonField *field, char **out)
{
    if (!field->text || evaluator->skips_text)
        return true;
    g_autofree char *filled = formula_fill(field->text, &evaluator->source, false, evaluator->err);
    g_autofree char *set = filled && !evaluator->lesson->is_version_1
                               ? notation_set(filled, evaluator->err)
                               : g_strdup(filled);
    *out = set ? notation_glue(set) : NULL;
    return *out || lesson_blame(evaluator->lesson, field, evaluator->err);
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
                           ComputedOption *out)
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

static bool compute_options(Evaluator *evaluator, const LessonStep *step, ComputedStep *computed)
{
    bool can_be_right =
        evaluator->source.is_dry_run || evaluator->lesson->is_copy || step->task != TASK_CHOICE;
    for (size_t i = 0; i < step->options->len; i++) {
        if (!compute_option(evaluator, step, step->shown[i],
                            &computed->options[computed->option_count++]))
            return false;
        can_be_right |= computed->options[i].is_right;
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

static ComputedStep *compute_step(Evaluator *evaluator, const LessonStep *step, bool strict)
{
    g_autoptr(ComputedStep) computed = NEW(ComputedStep, 1);
    computed->task = step->task;
    computed->answer = computed->within = NAN;
    const bool ok = (!strict || evaluator->source.is_dry_run || check_screens(evaluator, step)) &&
                    fill(evaluator, &step->say, &computed->say) &&
                    fill(evaluator, &step->veil, &computed->veil) &&
                    fill(evaluator, &step->question, &computed->question) &&
                    compute(evaluator, &step->answer, &computed->answer) &&
                    compute(evaluator, &step->within, &computed->within) &&
                    compute_options(evaluator, step, computed) &&
                    fill(evaluator, &step->hint, &computed->hint) &&
                    fill(evaluator, &step->solution, &computed->solution) &&
                    (!strict || check_expectations(evaluator, step));
    return ok ? g_steal_pointer(&computed) : NULL;
}

ComputedStep *computed_step_new(const Lesson *lesson, const LessonStep *step, bool strict,
                                Progress *progress, Error *err)
{
    g_auto(Evaluator) evaluator = evaluator_for(lesson, step, false, progress, err);
    return compute_step(&evaluator, step, strict);
}

ComputedStep *computed_step_for_marking(const Lesson *lesson, const LessonStep *step,
                                        Progress *progress, Error *err)
{
    g_auto(Evaluator) evaluator = evaluator_for(lesson, step, false, progress, err);
    evaluator.skips_text = true;
    return compute_step(&evaluator, step, false);
}

bool computed_step_proofread(const Lesson *lesson, const LessonStep *step, Error *err)
{
    g_auto(Evaluator) evaluator = evaluator_for(lesson, step, true, NULL, err);
    g_autoptr(ComputedStep) computed = compute_step(&evaluator, step, true);
    return computed != NULL;
}

void computed_step_free(ComputedStep *computed)
{
    g_free(computed->say);
    g_free(computed->veil);
    g_free(computed->question);
    g_free(computed->hint);
    g_free(computed->solution);
    for (size_t i = 0; i < computed->option_count; i++) {
        g_free(computed->options[i].text);
        g_free(computed->options[i].because);
    }
    g_free(computed);
}

/* A count must be exact. Else two significant digits will do, or the three decimals of a screen. */
static double tolerance(const ComputedStep *computed, double value)
{
    if (!isnan(computed->within))
        return fabs(computed->within) * (1 + 1e-9);
    if (value == round(value))
        return 1e-9;
    return 0.05 * pow(10, floor(log10(fabs(value)))) + 0.0005;
}

/* A comma may group thousands or stand for the point, so a number can have two readings. */
typedef struct {
    const char *text;
    double readings[2];
} TypedNumber;

/* `err` gets the reason if the second reading fails. */
static bool read_typed(TypedNumber *typed, Error *err)
{
    /* A student may copy a formula as the card prints it. */
    static const char *const spellings[][2] = { { "%", "/100" }, { "−", "-" },    { "×", "*" },
                                                { "²", "^2" },   { "√", "sqrt" }, { ")(", ")*(" } };
    const bool may_group =
        !g_regex_match_simple(",(?!\\d{3}(?!\\d))|(?<!\\d)0,", typed->text, G_REGEX_RAW, 0);
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(GString) text = g_string_new(typed->text);
        g_string_replace(text, ",", i == 0 && may_group ? "" : ".", 0);
        for (size_t k = 0; k < G_N_ELEMENTS(spellings); k++)
            g_string_replace(text, spellings[k][0], spellings[k][1], 0);
        if (!formula_arithmetic(text->str, &typed->readings[i], err))
            typed->readings[i] = NAN;
        else if (!isfinite(typed->readings[i]))
            fail(err, "that formula has no value");
    }
    return isfinite(typed->readings[0]) || isfinite(typed->readings[1]);
}

static double distance(const TypedNumber *typed, double value)
{
    return fmin(fabs(typed->readings[0] - value), fabs(typed->readings[1] - value));
}

/* Whether it is the value as a table prints it, or to the two decimals of a heatmap or a graph. A
 * bare 0 is no rounding, and nor are two decimals where the lesson says how close to come. */
static bool is_rounded(const ComputedStep *computed, const TypedNumber *typed, double value)
{
    g_autofree char *numeral = formula_numeral(value);
    TypedNumber printed = { .text = numeral };
    const double coarse = round(100 * value) / 100;
    return (read_typed(&printed, NULL) && distance(typed, printed.readings[0]) == 0) ||
           (isnan(computed->within) && distance(typed, coarse) < 1e-12 &&
            (coarse != 0 || strstr(typed->text, "00")));
}

static bool is_near(const ComputedStep *computed, const TypedNumber *typed, double value)
{
    return distance(typed, value) <= tolerance(computed, value) ||
           is_rounded(computed, typed, value);
}

/* What to tell a student whose wrong number is the right one in another form; or NULL. */
static const char *explain_near_miss(const ComputedStep *computed, const TypedNumber *typed)
{
    const double answer = computed->answer;
    if (is_near(computed, typed, -answer))
        return "Look at the sign.";
    for (int digits = 1; digits <= 3; digits++) {
        const double unit = pow(10, floor(log10(fabs(answer))) + 1 - digits);
        if (distance(typed, round(answer / unit) * unit) < 1e-6 * unit)
            return "That is close, but rounded too far.";
    }
    return answer > 0.05 && answer < 1 && distance(typed, 100 * answer) < 1
               ? "A percentage needs its % sign."
               : NULL;
}

static bool judge_number(const ComputedStep *computed, const char *text, Judgement *judgement,
                         Error *err)
{
    TypedNumber typed = { .text = text };
    /* Whoever typed a bracket meant a formula, and needs to know what is wrong with it. */
    if (!read_typed(&typed, err))
        return strpbrk(text, "()") ? false
                                   : fail(err, "type a number, such as 0.25, -3, 1/4 or 25%%");
    *judgement = (Judgement){ is_near(computed, &typed, computed->answer), NULL, NOT_FOUND };
    if (!judgement->is_right)
        judgement->because = explain_near_miss(computed, &typed);
    for (size_t i = 0; !judgement->is_right && i < computed->option_count; i++)
        if (is_near(computed, &typed, computed->options[i].value))
            *judgement = (Judgement){ false, computed->options[i].because, i };
    return true;
}

bool computed_step_judge(const ComputedStep *computed, const char *typed, Judgement *judgement,
                         Error *err)
{
    if (computed->task == TASK_NUMBER)
        return judge_number(computed, typed, judgement, err);
    const size_t index = (size_t)(g_ascii_tolower(*typed) - option_letter(0));
    if (index >= computed->option_count || (typed[1] && !text_equal(typed + 1, ")")))
        return fail(err, "choose from a to %c", option_letter(computed->option_count - 1));
    *judgement =
        (Judgement){ computed->options[index].is_right, computed->options[index].because, index };
    return true;
}

bool computed_step_accepts(const ComputedStep *computed, const char *typed)
{
    Judgement judgement;
    return computed_step_judge(computed, typed, &judgement, NULL) && judgement.is_right;
}

/* A 0 does not count, as it also names a group, and is a prediction worth asking for. */
static bool holds_answer(const ComputedStep *computed, const char *text)
{
    g_autoptr(GRegex) number = g_regex_new("−?[0-9]+(,[0-9]{3})*(\\.[0-9]+)?", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(number, text ? text : "", 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        if (!text_equal(found, "0") && computed_step_accepts(computed, found))
            return true;
    }
    return false;
}

bool computed_step_is_given_away(const ComputedStep *computed, const ComputedStep *by)
{
    return holds_answer(computed, by->say) || holds_answer(computed, by->veil) ||
           holds_answer(computed, by->question);
}

char *computed_step_key(const ComputedStep *computed)
{
    if (computed->task == TASK_NUMBER)
        return formula_numeral(computed->answer);
    size_t index = 0;
    while (index + 1 < computed->option_count && !computed->options[index].is_right)
        index++;
    return g_strdup_printf("%c", option_letter(index));
}

char *computed_step_key_in_full(const ComputedStep *computed, bool with_tolerance)
{
    GString *key = g_string_new(NULL);
    for (size_t i = 0; computed->task == TASK_CHOICE && i < computed->option_count; i++)
        if (computed->options[i].is_right)
            g_string_append_printf(key, "%s%c", key->len ? " or " : "", option_letter(i));
    if (computed->task == TASK_NUMBER) {
        g_autofree char *numeral = formula_numeral(computed->answer);
        const double within = tolerance(computed, computed->answer);
        g_string_append(key, numeral);
        if (with_tolerance && within > 1e-9)
            g_string_append_printf(key, ", give or take %s", text_rounded(within, 2).text);
    }
    return g_string_free(key, FALSE);
}

char *computed_step_choice(const ComputedStep *computed, size_t place)
{
    return g_strdup_printf("%c) %s", option_letter(place), computed->options[place].text);
}
