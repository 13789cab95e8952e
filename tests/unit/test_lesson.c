/* Lessons with no screen: formulas, judging, progress, and a student's way through each. */
#include "support.h"

#include "lesson/catalogue.h"
#include "lesson/formula.h"
#include "lesson/notation.h"
#include "lesson/parse.h"
#include "lesson/student.h"
#include "lesson/student_copy.h"
#include "lesson/tutor.h"
#include "settings/changes.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define HEAD "corrlens-lesson 1\ntitle: T\nstep: One\nset: --demo shared-driver\n"
#define HEAD_2 "corrlens-lesson 2\ntitle: T\nstep: One\nset: --example crabs\n"

static int wake[2];

static double value_of(const char *formula)
{
    double value = 0;
    Error err;
    if (!formula_value(formula, NULL, &value, &err))
        give_up(err.message, __FILE__, __LINE__);
    return value;
}

TEST(formulas_follow_the_usual_rules)
{
    assert_close(value_of("1 + 2 * 3 - 4 / 8"), 6.5, 0);
    assert_close(value_of("10 - 4 - 3"), 3, 0);
    assert_close(value_of("2^3^2"), 512, 0);
    assert_close(value_of("-2^2"), -4, 0);
    assert_close(value_of("2^-1 * 6"), 3, 0);
    assert_close(value_of("sqrt(abs(−16)) * (.5 + 1e0)"), 6, 0);
    assert_close(value_of("1 < 2 and 2 <= 2 and 3 >= 3 and 1 + 1 = 2"), 1, 0);
    assert_close(value_of("2 < 2"), 0, 0);
    assert_close(value_of("1 = 1 and 1 > 2"), 0, 0);
    assert_close(value_of("0/0 < 1"), NAN, 0);
    g_autofree char *deep = g_strnfill(10000, '(');
    const char *const broken[] = { "", "1 +", "(1", "1 2", "estimate", deep };
    for (size_t i = 0; i < G_N_ELEMENTS(broken); i++)
        assert_false(formula_value(broken[i], NULL, &(double){ 0 }, &(Error){ 0 }));
}

/* The values are R's. */
TEST(formulas_have_functions_and_alternatives)
{
    assert_close(value_of("atanh(0.5)"), 0.549306144334, 1e-10);
    assert_close(value_of("2 * pnorm(-2.32)"), 0.020340877337, 1e-10);
    assert_close(value_of("qnorm(0.975)"), 1.959963984540, 1e-10);
    assert_close(value_of("log(10) + exp(1.5)"), 2.302585092994 + 4.481689070338, 1e-10);
    assert_close(value_of("log2(8) * log10(100) + round(tanh(9))"), 7, 1e-12);
    assert_close(value_of("1 > 0 or 1 > 2 and 1 > 3"), 1, 0);
    assert_close(value_of("1 > 2 or 0"), 0, 0);
    assert_true(!isfinite(value_of("qnorm(2)")));
}

TEST(mathematics_is_set_in_symbols_and_kept_on_one_line)
{
    g_autofree char *set = notation_set("$$5 a-b $\\rho_12^2 - \\Sigma^-1 e_jk x_AB$", NULL);
    assert_string_equal(set, "$5 a-b ρ₁₂²\u00a0−\u00a0Σ⁻¹\u00a0eⱼₖ\u00a0x_AB");
    g_autofree char *glued = notation_glue("so Cov(X, Y) ≤ a + b, or");
    assert_string_equal(glued, "so Cov(X,\u00a0Y)\u00a0≤\u00a0a\u00a0+\u00a0b, or");
    assert_null(notation_set("$5", NULL));
    assert_null(notation_set("$\\roh$", NULL));
}

TEST(a_random_sum_of_products_has_the_value_that_c_gives_it)
{
    Random random;
    random_seed(&random, 7);
    for (int round = 0; round < 200; round++) {
        double x[5];
        for (size_t i = 0; i < G_N_ELEMENTS(x); i++)
            x[i] = random_normal(&random);
        g_autofree char *text = g_strdup_printf("%.17g - %.17g * %.17g / (%.17g + %.17g)", x[0],
                                                x[1], x[2], x[3], x[4]);
        assert_close(value_of(text), x[0] - x[1] * x[2] / (x[3] + x[4]), 1e-12);
    }
}

static Lesson *parse(const char *text, uint32_t seed)
{
    Error err;
    Lesson *lesson = lesson_parse("own.lesson", text, seed, &err);
    if (!lesson)
        give_up(err.message, __FILE__, __LINE__);
    return lesson;
}

static ComputedStep *question(const char *lines, uint32_t seed)
{
    g_autofree char *text = g_strconcat(HEAD "ask: Q\nsolution: S\n", lines, NULL);
    g_autoptr(Lesson) lesson = parse(text, seed);
    Error err;
    ComputedStep *computed = computed_step_new(lesson, lesson_step(lesson, 0), false, NULL, &err);
    require(computed);
    return computed;
}

static bool accepts(const char *lines, uint32_t seed, const char *typed)
{
    g_autoptr(ComputedStep) computed = question(lines, seed);
    Judgement judgement = { 0 };
    require(computed_step_judge(computed, typed, &judgement, NULL));
    return judgement.is_right;
}

/* In R, with a and b drawn as the demo says: cor(a, b) is 0.661491 at seed 2. */
TEST(a_number_is_judged_against_the_analysis_of_the_students_own_data)
{
    const char *raw = "answer: estimate(--adjust none)\n";
    const char *const right[] = { "0.661", "+0.66", ".6615", "0,66", "66%", "0.661491" };
    const char *const wrong[] = { "0.67", "0.7", "-0.661", "0.64", "66", "0" };
    for (size_t i = 0; i < G_N_ELEMENTS(right); i++) {
        assert_true(accepts(raw, 0, right[i]));
        assert_false(accepts(raw, 0, wrong[i]));
    }
    assert_false(accepts(raw, 1, "0.661"));
    assert_true(accepts("answer: estimate(--adjust none --knob seed={seed - 5})\n", 5, "0.661"));
    assert_true(accepts("answer: 1000 * 999 / 2\n", 0, "499,500"));
    assert_false(accepts("answer: 1000 * 999 / 2\n", 0, "499501"));
    assert_false(accepts("answer: 35\n", 0, "3,5"));
    assert_true(accepts("answer: 100\nwithin: 5\n", 0, "105"));
    assert_false(accepts("right: A\nif: estimate > 0.5\nright: B\n", 0, "a"));
    assert_true(accepts("right: A\nif: estimate < 0.5\nwrong: B\n", 0, "A"));
}

TEST(an_answer_rounded_as_a_screen_prints_it_is_right)
{
    assert_true(accepts("answer: 0.046\n", 0, "0.05"));
    assert_true(accepts("answer: -0.046\n", 0, "-0,05"));
    assert_false(accepts("answer: 0.044\n", 0, "0.05"));
    assert_false(accepts("answer: 0.046\n", 0, "0.04"));
    assert_true(accepts("answer: 0.003\n", 0, "0.00"));
    assert_false(accepts("answer: 0.003\n", 0, "0"));
    assert_true(accepts("answer: 0.04637\nwithin: 1e-6\n", 0, "0.046"));
    assert_false(accepts("answer: 0.04637\nwithin: 1e-6\n", 0, "0.05"));
}

/* (0.7 − 0.48)/√(0.36 × 0.64) = 0.22/0.48 */
TEST(a_formula_may_be_typed_as_the_card_prints_it)
{
    assert_true(accepts("answer: 11/24\n", 0, "(0.7 − 0.8 × 0.6)/√((1 − 0.8²)(1 − 0.6²))"));
}

TEST(a_student_is_told_what_is_wrong_with_the_form_of_an_answer)
{
    static const char *const cases[][2] = {
        { "-0.786", "sign" },         { "0.8", "rounded too far" }, { "79", "% sign" },
        { "0.7", "no remark" },       { "50", "no remark" },        { "r=0.79", "type a number" },
        { "(1-0.2", "expected ')'" }, { "sqrt(-1)", "no value" },
    };
    g_autoptr(ComputedStep) computed = question("answer: 0.786\n", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Judgement judgement = { 0 };
        Error err;
        const bool is_answer = computed_step_judge(computed, cases[i][0], &judgement, &err);
        const char *said = is_answer ? judgement.because : err.message;
        assert_false(judgement.is_right);
        assert_non_null(strstr(said ? said : "no remark", cases[i][1]));
    }
}

#define CHOICES "ask: Q\nsolution: S\nright: yes\nwrong: no\nwrong: maybe\n"

/* Each place has 100 of the 300, with a standard deviation of 8.2. */
TEST(each_seed_has_its_own_order_of_choices)
{
    size_t right_at[3] = { 0 };
    for (uint32_t seed = 0; seed < 300; seed++) {
        g_autoptr(Lesson) lesson = parse(HEAD_2 CHOICES, seed);
        g_autoptr(Lesson) fixed = parse(HEAD_2 CHOICES "order: fixed\n", seed);
        g_autoptr(Lesson) old = parse(HEAD CHOICES, seed);
        for (size_t i = 0; i < 3; i++) {
            right_at[i] += lesson_step(lesson, 0)->shown[i] == 0;
            assert_int_equal(lesson_step(fixed, 0)->shown[i], i);
            assert_int_equal(lesson_step(old, 0)->shown[i], i);
        }
    }
    for (size_t i = 0; i < 3; i++)
        assert_in_range(right_at[i], 70, 130);
}

TEST(a_mistake_gets_its_line)
{
    static const char *const cases[][2] = {
        { "title: T\n", ":1: a lesson begins" },
        { "corrlens-lesson 3\n", ":1: this lesson has format 3" },
        { HEAD "tell: x\n", ":5: there is no keyword 'tell'" },
        { HEAD "say: a\n\n# note\nsay: b\n", ":8: 'say' would replace what line 5" },
        { HEAD "say:\nstep: Two\n", ":5: nothing follows" },
        { HEAD "say: {estimat}\n", ":5: there is no quantity 'estimat'" },
        { HEAD "say: {se(--edge best)}\n", ":5: --edge best: choose from" },
        { HEAD "say: {se\n", ":5: a { is never closed" },
        { HEAD "say: a\nstep: One\nsay: b\n", ":6: line 3 has this title too" },
        { HEAD "say: a\nstep: Two\nset: --knob m=1\nsay: b\n", ":7: --knob m=1" },
        { HEAD "say: a\nstep: Two\nset: -o x.tsv\nsay: b\n", ":7: a lesson writes no files" },
        { HEAD "say: a\nhold: wheel\n", ":6: 'wheel' is no knob" },
        { HEAD "ask: Q\nanswer: 1\n", ":3: this step has a question, but no 'solution:'" },
        { HEAD "ask: Q\nwrong: a\nwrong: b\nsolution: S\n", ":3: this step needs at least two" },
        { HEAD_2 CHOICES "points: many\n", ":10: the points are a number" },
        { HEAD_2 "say: It costs $5.\n", ":5: a $ is never closed" },
        { HEAD "ask: Q\nbecause: so\n", ":6: 'because' follows a choice" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Error err;
        assert_null(lesson_parse("own.lesson", cases[i][0], 0, &err));
        if (!g_str_has_prefix(err.message, "own.lesson:") || !strstr(err.message, cases[i][1]))
            give_up(err.message, __FILE__, __LINE__);
    }
}

static void assert_same_questions(const Lesson *lesson, const Lesson *copy)
{
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(lesson, i), *same = lesson_step(copy, i);
        assert_true(settings_equal(&step->settings, &same->settings));
        assert_true(settings_equal(step->predicts ? &step->after : &step->settings, &same->after));
        assert_int_equal(step->task, same->task);
        for (size_t k = 0; step->task == TASK_CHOICE && k < step->options->len; k++)
            assert_string_equal(step_option(step, step->shown[k])->field.text,
                                step_option(same, same->shown[k])->field.text);
    }
}

TEST(every_lessons_copy_has_its_screens_and_its_order_of_choices)
{
    g_autoptr(GPtrArray) paths = catalogue_paths(NULL);
    for (uint32_t i = 0; i < paths->len; i++) {
        Error err;
        g_autoptr(Lesson) lesson = lesson_read(paths->pdata[i], i, &err);
        require(lesson);
        g_autoptr(GString) text = student_copy_text(lesson);
        g_autoptr(Lesson) copy = lesson_parse(lesson->path, text->str, i, &err);
        require(copy);
        assert_same_questions(lesson, copy);
        g_autofree char *own = student_copy_questions_sum(lesson);
        g_autofree char *other = student_copy_questions_sum(copy);
        assert_string_equal(own, other);
    }
}

/* In Python: int(hashlib.sha256(b"ananunez").hexdigest()[:12], 16) % 999999999 + 1. */
TEST(a_name_gives_one_seed_however_it_is_typed)
{
    assert_int_equal(student_seed("Ana Núñez"), 673891688);
    assert_int_equal(student_seed(" ANA  Nu\u0301n\u0303ez."), 673891688);
    assert_false(student_is_same("Ana Núñez", "Anna Núñez"));
    assert_false(student_is_same("राम", "रमा"));
}

static void await(Tutor *tutor)
{
    for (char byte = 0;;) {
        session_poll(tutor->session);
        tutor_poll(tutor);
        if (!session_progress(tutor->session) && tutor_phase(tutor) != PHASE_WORKING)
            return;
        require(read(wake[0], &byte, 1) == 1);
    }
}

/* Gives a wrong answer, takes the hint, and then gives the right one. */
static void struggle(Tutor *tutor)
{
    const ComputedStep *computed = tutor->computed;
    g_autofree char *key = computed_step_key(computed);
    const char *wrong = computed->task == TASK_NUMBER ? "-77777" : *key == 'a' ? "b" : "a";
    Error err;
    require((computed->hint || tutor_step(tutor)->predicts) && tutor_answer(tutor, wrong, &err));
    if (computed->task == TASK_SELF_MARKED && !tutor_step(tutor)->predicts) {
        assert_int_equal(tutor_phase(tutor), PHASE_MARKING);
        tutor_mark(tutor, false);
    } else if (!tutor_step(tutor)->predicts) {
        assert_int_equal(tutor_phase(tutor), PHASE_ASKING);
        tutor_help(tutor);
        require(tutor_answer(tutor, key, &err));
    }
    assert_int_equal(tutor_phase(tutor), PHASE_SOLVED);
}

static void take(const char *path, Session *session)
{
    Error err;
    LessonRecord *record = catalogue_open(path, 11, &err);
    require(record);
    Tutor *tutor = tutor_new(record, session, wake[1]);
    do {
        await(tutor);
        assert_int_equal(session->tone == MESSAGE_ERROR, false);
        assert_int_equal(session->view, tutor_step(tutor)->settings.view.view);
        if (tutor_phase(tutor) != PHASE_READING)
            struggle(tutor);
        tutor_go_on(tutor);
    } while (!tutor->is_at_end);
    await(tutor);
    tutor_free(tutor);
}

TEST(every_lesson_can_be_finished_and_its_progress_is_kept_for_that_seed_alone)
{
    require(pipe(wake) == 0);
    const Settings none = settings_initial();
    g_autoptr(Session) session = session_new(&none, wake[1]);
    g_autoptr(GPtrArray) paths = catalogue_paths(NULL);
    assert_true(paths->len >= 9);
    for (size_t i = 0; i < paths->len; i++) {
        take(paths->pdata[i], session);
        Error err;
        g_autoptr(LessonRecord) same = catalogue_open(paths->pdata[i], -1, &err);
        g_autoptr(LessonRecord) other = catalogue_open(paths->pdata[i], 12, &err);
        require(same && other);
        assert_int_equal(same->lesson->seed, 11);
        assert_int_equal(lesson_record_done(same), same->lesson->steps->len);
        assert_int_equal(lesson_record_done(other), 0);
        g_autofree char *file = g_strdup_printf("%s/corrlens/%s.bundled.progress",
                                                g_get_user_data_dir(), same->lesson->name);
        assert_int_equal(g_remove(file), 0);
    }
}

static char *in_home(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), name, NULL);
}

static LessonRecord *open_quiz(const char *name)
{
    g_autofree char *path = in_home(name);
    Error err;
    LessonRecord *record = catalogue_open(path, -1, &err);
    require(record);
    return record;
}

static LessonRecord *write_quiz(const char *name, const char *title, const char *more)
{
    g_autofree char *path = in_home(name);
    g_autofree char *text =
        g_strdup_printf("corrlens-lesson 1\ntitle: %s\nstep: One\n"
                        "set: --example crabs\nask: n?\nanswer: n\nsolution: So.\n%s",
                        title, more);
    require(g_file_set_contents(path, text, -1, NULL));
    return open_quiz(name);
}

static void give(LessonRecord *record, const char *answer, Outcome outcome)
{
    strings_add(record->steps[0].answers, "%s", answer);
    record->steps[0].outcome = outcome;
    require(lesson_record_save(record, 0, NULL));
}

/* Takes over the record. */
static void assert_answers(LessonRecord *record, const char *expected, Outcome outcome)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < record->steps[0].answers->len; i++)
        g_string_append(all, record->steps[0].answers->pdata[i]);
    assert_string_equal(all->str, expected);
    assert_int_equal(record->steps[0].outcome, outcome);
    lesson_record_free(record);
}

TEST(lessons_of_one_name_keep_their_own_progress_through_edits_and_moves)
{
    g_autoptr(LessonRecord) first = write_quiz("1-quiz.lesson", "Quiz", "");
    give(first, "a", OUTCOME_RIGHT);
    assert_answers(write_quiz("2-quiz.lesson", "Quiz", ""), "", OUTCOME_OPEN);
    assert_answers(write_quiz("1-quiz.lesson", "Week two", ""), "", OUTCOME_OPEN);
    assert_answers(write_quiz("1-quiz.lesson", "Quiz", "hint: Count.\n"), "a", OUTCOME_RIGHT);
    g_autofree char *path = in_home("1-quiz.lesson");
    assert_int_equal(g_remove(path), 0);
    assert_answers(write_quiz("3-quiz.lesson", "Quiz", ""), "a", OUTCOME_RIGHT);
    assert_answers(write_quiz("4-quiz.lesson", "Quiz", "hint: Other.\n"), "", OUTCOME_OPEN);
}

TEST(two_open_copies_keep_each_others_answers)
{
    g_autoptr(LessonRecord) one = write_quiz("twice.lesson", "Twice", "");
    g_autoptr(LessonRecord) two = open_quiz("twice.lesson");
    give(one, "a", OUTCOME_OPEN);
    give(two, "b", OUTCOME_OPEN);
    give(one, "c", OUTCOME_RIGHT);
    give(two, "d", OUTCOME_OPEN);
    assert_answers(open_quiz("twice.lesson"), "abcd", OUTCOME_RIGHT);
    lesson_record_restart(two);
    give(two, "e", OUTCOME_OPEN);
    assert_answers(open_quiz("twice.lesson"), "e", OUTCOME_OPEN);
}

TEST(progress_that_is_stored_by_name_alone_is_carried_on)
{
    g_autofree char *path = in_home("corrlens/old.progress");
    require(g_file_set_contents(
        path, "[corrlens-progress]\nformat=1\nseed=5\n[5 One]\noutcome=open\nanswers=a;\n", -1,
        NULL));
    g_autoptr(LessonRecord) record = write_quiz("1-old.lesson", "Old", "");
    give(record, "b", OUTCOME_RIGHT);
    assert_answers(open_quiz("1-old.lesson"), "ab", OUTCOME_RIGHT);
    assert_answers(write_quiz("2-old.lesson", "Old", ""), "a", OUTCOME_OPEN);
}

TEST(a_stored_letter_names_the_same_choice_in_any_order)
{
    g_autofree char *path = in_home("corrlens/own.progress");
    for (uint32_t seed = 0; seed < 8; seed++) {
        g_autofree char *text = g_strdup_printf("[%u One]\nanswers=b;\n", seed);
        require(g_file_set_contents(path, text, -1, NULL));
        g_autoptr(Lesson) lesson = parse(HEAD_2 CHOICES, seed);
        g_autoptr(LessonRecord) record = lesson_record_open(lesson, NULL);
        const char *letter = record->steps[0].answers->pdata[0];
        assert_int_equal(lesson_step(lesson, 0)->shown[*letter - 'a'], 1);
    }
    g_autoptr(Lesson) lesson = parse(HEAD_2 CHOICES, 8);
    g_autoptr(LessonRecord) record = lesson_record_open(lesson, NULL);
    give(record, "a", OUTCOME_OPEN);
    give(record, "c", OUTCOME_OPEN);
    assert_answers(lesson_record_open(lesson, NULL), "ac", OUTCOME_OPEN);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; files && (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

int main(void)
{
    g_autofree char *home = g_dir_make_tmp(NULL, NULL);
    g_setenv("XDG_DATA_HOME", home, TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_usual_rules),
        cmocka_unit_test(a_random_sum_of_products_has_the_value_that_c_gives_it),
        cmocka_unit_test(a_number_is_judged_against_the_analysis_of_the_students_own_data),
        cmocka_unit_test(formulas_have_functions_and_alternatives),
        cmocka_unit_test(mathematics_is_set_in_symbols_and_kept_on_one_line),
        cmocka_unit_test(an_answer_rounded_as_a_screen_prints_it_is_right),
        cmocka_unit_test(a_formula_may_be_typed_as_the_card_prints_it),
        cmocka_unit_test(a_student_is_told_what_is_wrong_with_the_form_of_an_answer),
        cmocka_unit_test(each_seed_has_its_own_order_of_choices),
        cmocka_unit_test(every_lessons_copy_has_its_screens_and_its_order_of_choices),
        cmocka_unit_test(a_name_gives_one_seed_however_it_is_typed),
        cmocka_unit_test(a_mistake_gets_its_line),
        cmocka_unit_test(every_lesson_can_be_finished_and_its_progress_is_kept_for_that_seed_alone),
        cmocka_unit_test(lessons_of_one_name_keep_their_own_progress_through_edits_and_moves),
        cmocka_unit_test(two_open_copies_keep_each_others_answers),
        cmocka_unit_test(progress_that_is_stored_by_name_alone_is_carried_on),
        cmocka_unit_test(a_stored_letter_names_the_same_choice_in_any_order),
    };
    const int failures = cmocka_run_group_tests(tests, support_setup, NULL);
    g_autofree char *folder = g_build_filename(home, "corrlens", NULL);
    remove_folder(folder);
    remove_folder(home);
    return failures;
}
