#include "lesson/marking.h"

#include "lesson/computed_step.h"
#include "lesson/parse.h"
#include "lesson/student.h"
#include "lesson/student_copy.h"

enum { OTHERS_NAMED = 3, LONGEST_QUOTE = 40 };

typedef struct {
    const Lesson *lesson;
    const char *questions_sum, *data_sum;
    Progress *progress;
} Marker;

static void free_submission(gpointer item)
{
    Submission *submission = item;
    g_free(submission->file);
    hand_in_clear(&submission->hand_in);
    g_ptr_array_unref(submission->remarks);
    g_free(submission);
}

static bool check_lesson(const Marker *marker, const HandIn *hand_in, Error *err)
{
    const Lesson *lesson = marker->lesson;
    g_autofree char *title = text_clean(lesson->title.text);
    g_autofree char *theirs = text_shorten(hand_in->title ? hand_in->title : "", LONGEST_QUOTE);
    if (text_equal(hand_in->questions_sum, marker->questions_sum))
        return hand_in->steps == lesson->steps->len ||
               fail(err, "it has %zu steps, and the lesson has %u", hand_in->steps,
                    lesson->steps->len);
    return text_equal(hand_in->title, title)
               ? fail(err, "it answers another version of this lesson, with other settings, "
                           "questions or choices")
               : fail(err, "it answers another lesson, '%s'", theirs);
}

static Grade judge(Submission *submission, const LessonStep *step, size_t index,
                   const ComputedStep *computed)
{
    const char *answer = submission->hand_in.answers[index];
    Judgement judgement;
    if (!answer)
        return (Grade){ GRADE_BLANK, NOT_FOUND };
    if (computed_step_judge(computed, answer, &judgement, NULL))
        return (Grade){ judgement.is_right ? GRADE_RIGHT : GRADE_WRONG,
                        judgement.option == NOT_FOUND ? NOT_FOUND : step->shown[judgement.option] };
    g_autofree char *quote = text_shorten(answer, LONGEST_QUOTE);
    strings_add(submission->remarks, "the answer to step %zu, '%s', is no %s and got 0", index + 1,
                quote, step->task == TASK_NUMBER ? "number" : "choice");
    return (Grade){ GRADE_WRONG, NOT_FOUND };
}

/* A question that fails on this student's data is not held against them. */
static void mark_step(Submission *submission, const Lesson *own, size_t index, Progress *progress)
{
    const LessonStep *step = lesson_step(own, index);
    if (step->task != TASK_NUMBER && step->task != TASK_CHOICE)
        return;
    Error err;
    g_autoptr(ComputedStep) computed = computed_step_for_marking(own, step, progress, &err);
    if (!computed) {
        strings_add(submission->remarks, "step %zu is left out of the score: %s", index + 1,
                    err.message);
        return;
    }
    submission->grades[index] = judge(submission, step, index, computed);
    submission->score += submission->grades[index].kind == GRADE_RIGHT ? step->worth : 0;
    submission->out_of += step->worth;
}

static bool mark_file(const Marker *marker, const char *path, Submission *submission, Error *err)
{
    HandIn *hand_in = &submission->hand_in;
    Error cause;
    submission->is_marked =
        hand_in_read(path, hand_in, &cause) && check_lesson(marker, hand_in, &cause);
    if (!submission->is_marked) {
        strings_add(submission->remarks, "not marked: %s", cause.message);
        return true;
    }
    if (!text_equal(hand_in->data_sum, marker->data_sum))
        strings_add(submission->remarks, "the student's data files differ from yours");
    if (hand_in->written && !g_str_has_suffix(hand_in->written, PACKAGE_STRING))
        strings_add(submission->remarks, "the student has another version of corrlens");
    if (hand_in->has_retries)
        strings_add(submission->remarks, "of several answers to a question, the first was marked");
    g_autoptr(Lesson) own = lesson_read(marker->lesson->path, (uint32_t)hand_in->seed, err);
    for (size_t i = 0; own && i < MIN(own->steps->len, hand_in->steps); i++)
        mark_step(submission, own, i, marker->progress);
    return own && progress_check(marker->progress, err);
}

static void remark_on(Submission *submission, const char *clause, const GPtrArray *others)
{
    g_autofree char *list = text_list(others, OTHERS_NAMED);
    if (others->len > 0)
        strings_add(submission->remarks, "%s %s", clause, list);
}

/* By the dates in the files, and where those are the same by their order. */
static bool is_later(const GPtrArray *class, size_t a, size_t b)
{
    const int order = g_strcmp0(((const Submission *)class->pdata[a])->hand_in.written,
                                ((const Submission *)class->pdata[b])->hand_in.written);
    return order > 0 || (order == 0 && a > b);
}

static void compare_with_class(const GPtrArray *class, size_t index)
{
    Submission *own = class->pdata[index];
    g_autoptr(GPtrArray) later = strings_new();
    g_autoptr(GPtrArray) earlier = strings_new();
    g_autoptr(GPtrArray) sharers = strings_new();
    for (size_t i = 0; own->is_marked && i < class->len; i++) {
        const Submission *other = class->pdata[i];
        if (i == index || !other->is_marked)
            continue;
        if (student_is_same(own->hand_in.student, other->hand_in.student))
            strings_add(is_later(class, i, index) ? later : earlier, "%s", other->file);
        else if ((own->hand_in.seed - other->hand_in.seed) % DISTINCT_SEEDS == 0 &&
                 !g_ptr_array_find_with_equal_func(sharers, other->hand_in.student, g_str_equal,
                                                   NULL))
            strings_add(sharers, "%s", other->hand_in.student);
    }
    own->is_superseded = later->len > 0;
    remark_on(own, "the same student has a later file:", later);
    remark_on(own, "the same student has an earlier file:", earlier);
    remark_on(own, "the seed is shared with", sharers);
}

static bool has_seed_of_name(const Submission *submission)
{
    return submission->hand_in.seed == student_seed(submission->hand_in.student);
}

/* Where most seeds come from the students' names, the lecturer handed out none, and any other was
 * picked. That shows even if the student whose seed it is hands in nothing. */
static void find_picked_seeds(const GPtrArray *class)
{
    size_t marked = 0, named = 0;
    for (size_t i = 0; i < class->len; i++) {
        const Submission *submission = class->pdata[i];
        marked += submission->is_marked;
        named += submission->is_marked && has_seed_of_name(submission);
    }
    for (size_t i = 0; 2 * named >= marked && i < class->len; i++) {
        Submission *submission = class->pdata[i];
        if (submission->is_marked && !has_seed_of_name(submission))
            strings_add(submission->remarks, "the seed is not the one that this name gives");
    }
}

GPtrArray *marking_run(const Lesson *lesson, char *const *paths, Progress *progress, Error *err)
{
    g_autofree char *questions_sum = student_copy_questions_sum(lesson);
    g_autofree char *data_sum = student_copy_data_sum(lesson);
    const Marker marker = { lesson, questions_sum, data_sum, progress };
    g_autoptr(GPtrArray) class = g_ptr_array_new_with_free_func(free_submission);
    for (; *paths; paths++) {
        Submission *submission = NEW(Submission, 1);
        submission->file = text_clean(*paths);
        submission->remarks = strings_new();
        g_ptr_array_add(class, submission);
        if (!mark_file(&marker, *paths, submission, err))
            return NULL;
    }
    for (size_t i = 0; i < class->len; i++)
        compare_with_class(class, i);
    find_picked_seeds(class);
    return g_steal_pointer(&class);
}
