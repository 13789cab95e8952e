/* The bundled lessons as teaching: what can be checked of it without a reader. */
#include "support.h"

#include "lesson/catalogue.h"
#include "lesson/computed_step.h"
#include "lesson/parse.h"

#include <string.h>

enum { COLUMNS = 80, MOST_CARD_LINES = 5 };

typedef struct {
    Lesson *lesson;
    const LessonStep *step;
    ComputedStep *own, *other; /* for the seeds 0 and 1 */
} Played;

static GArray *played; /* every step of every lesson, in order */

static const Played *played_at(size_t i)
{
    return &g_array_index(played, Played, i);
}

static void clear_played(Played *one)
{
    computed_step_free(one->own);
    g_clear_pointer(&one->other, computed_step_free);
    lesson_unref(one->lesson);
}

static ComputedStep *compute(const Lesson *lesson, size_t step)
{
    Error err;
    ComputedStep *computed =
        computed_step_new(lesson, lesson_step(lesson, step), false, NULL, &err);
    if (!computed)
        give_up(err.message, __FILE__, __LINE__);
    return computed;
}

static void play(const char *path)
{
    g_autoptr(Lesson) own = lesson_read(path, 0, NULL);
    g_autoptr(Lesson) other = lesson_read(path, 1, NULL);
    require(own && other);
    for (size_t i = 0; i < own->steps->len; i++) {
        const LessonStep *step = lesson_step(own, i);
        const Played one = { lesson_ref(own), step, compute(own, i),
                             step->task == TASK_NUMBER ? compute(other, i) : NULL };
        g_array_append_val(played, one);
    }
}

static void demand(bool holds, const Played *one, const char *fault)
{
    if (!holds)
        fail_msg("%s:%zu: %s", one->lesson->path, one->step->title.line, fault);
}

TEST(every_lesson_plays)
{
    g_autoptr(GPtrArray) paths = catalogue_paths(NULL);
    for (size_t i = 0; i < paths->len; i++)
        play(paths->pdata[i]);
    assert_true(played->len > 0);
}

/* With one seed, a number in the text may be near the answer by chance. */
TEST(no_answer_can_be_copied_from_its_question)
{
    for (size_t i = 0; i < played->len; i++) {
        const Played *one = played_at(i);
        demand(!one->other || !computed_step_is_given_away(one->own, one->own) ||
                   !computed_step_is_given_away(one->other, one->other),
               one, "the text holds the answer");
    }
}

TEST(every_question_has_a_hint_and_every_wrong_choice_a_reason)
{
    for (size_t i = 0; i < played->len; i++) {
        const Played *one = played_at(i);
        demand(one->step->task == TASK_READ || one->own->hint, one, "there is no hint");
        for (size_t k = 0; k < one->own->option_count; k++)
            demand(one->own->options[k].is_right || one->own->options[k].because, one,
                   "a wrong choice or slip has no 'because:'");
    }
}

/* The chance of being right by taking a longest choice, or with a sign of −1 a shortest. */
static double chance_by_length(const ComputedStep *computed, int sign)
{
    int best = G_MININT, ties = 0, right = 0;
    for (size_t k = 0; k < computed->option_count; k++)
        best = MAX(best, sign * text_width(computed->options[k].text));
    for (size_t k = 0; k < computed->option_count; k++) {
        const bool is_tied = sign * text_width(computed->options[k].text) == best;
        ties += is_tied;
        right += is_tied && computed->options[k].is_right;
    }
    return (double)right / ties;
}

TEST(the_length_of_a_choice_does_no_better_than_a_guess)
{
    double guess = 0, longest = 0, shortest = 0;
    for (size_t i = 0; i < played->len; i++) {
        const ComputedStep *computed = played_at(i)->own;
        if (computed->task != TASK_CHOICE)
            continue;
        guess += 1.0 / (double)computed->option_count;
        longest += chance_by_length(computed, 1);
        shortest += chance_by_length(computed, -1);
    }
    if (longest > guess || shortest > guess)
        fail_msg("a guess scores %.1f, the longest %.1f, the shortest %.1f", guess, longest,
                 shortest);
}

TEST(in_most_lessons_another_students_number_is_wrong)
{
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) varied = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < played->len; i++) {
        const Played *one = played_at(i);
        g_autofree char *key = one->other ? computed_step_key(one->other) : NULL;
        g_hash_table_add(all, one->lesson);
        if (key && !computed_step_accepts(one->own, key))
            g_hash_table_add(varied, one->lesson);
    }
    assert_true(2 * g_hash_table_size(varied) > g_hash_table_size(all));
}

static int lines_of(const char *text)
{
    if (!text)
        return 0;
    g_autoptr(GPtrArray) lines = text_wrap(text, COLUMNS);
    return (int)lines->len;
}

TEST(every_card_leaves_room_for_a_plot)
{
    for (size_t i = 0; i < played->len; i++) {
        const Played *one = played_at(i);
        demand(lines_of(one->own->say) + lines_of(one->own->question) <= MOST_CARD_LINES, one,
               "the question is too long");
        demand(1 + lines_of(one->own->solution) <= MOST_CARD_LINES, one,
               "the solution is too long");
    }
}

int main(void)
{
    played = g_array_new(FALSE, FALSE, sizeof(Played));
    g_array_set_clear_func(played, (GDestroyNotify)clear_played);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_plays),
        cmocka_unit_test(no_answer_can_be_copied_from_its_question),
        cmocka_unit_test(every_question_has_a_hint_and_every_wrong_choice_a_reason),
        cmocka_unit_test(the_length_of_a_choice_does_no_better_than_a_guess),
        cmocka_unit_test(in_most_lessons_another_students_number_is_wrong),
        cmocka_unit_test(every_card_leaves_room_for_a_plot),
    };
    const int failures = cmocka_run_group_tests(tests, support_setup, NULL);
    g_array_unref(played);
    return failures;
}
