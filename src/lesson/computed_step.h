/* A step with its formulas computed, and the judging of answers against it. */
#ifndef CORRLENS_LESSON_COMPUTED_STEP_H
#define CORRLENS_LESSON_COMPUTED_STEP_H

#include "base/names.h"
#include "base/progress.h"
#include "lesson/lesson.h"

typedef struct {
    char *text;    /* of a choice */
    char *because; /* may be NULL */
    bool is_right;
    double value; /* of a slip */
} ComputedOption;

typedef struct {
    Task task;
    char *say, *veil, *question, *hint, *solution; /* each may be NULL */
    double answer;
    double within; /* NaN for the usual tolerance */
    size_t option_count;
    ComputedOption options[MOST_OPTIONS]; /* as they are shown */
} ComputedStep;

/* With `strict`, the step's own screens must open too, and all that it expects must hold. */
ComputedStep *computed_step_new(const Lesson *lesson, const LessonStep *step, bool strict,
                                Progress *progress, Error *err);

/* Only what judging needs, so that a number in a solution cannot fail it. It has no texts. */
ComputedStep *computed_step_for_marking(const Lesson *lesson, const LessonStep *step,
                                        Progress *progress, Error *err);

void computed_step_free(ComputedStep *computed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ComputedStep, computed_step_free)

/* Checks how the step's formulas are written, and computes nothing. */
bool computed_step_proofread(const Lesson *lesson, const LessonStep *step, Error *err);

typedef struct {
    bool is_right;
    const char *because; /* belongs to the step; may be NULL */
    size_t option;       /* the choice or slip that was given, or NOT_FOUND */
} Judgement;

/* Judges a typed number, or a choice's letter. Fails if it is neither, which is no wrong answer. */
bool computed_step_judge(const ComputedStep *computed, const char *typed, Judgement *judgement,
                         Error *err);

bool computed_step_accepts(const ComputedStep *computed, const char *typed);

/* For a question with a number: whether one that would be right is in the text that the step `by`
 * shows before it is answered. */
bool computed_step_is_given_away(const ComputedStep *computed, const ComputedStep *by);

/* An answer that would be judged right, as it would be typed. The caller frees it. */
char *computed_step_key(const ComputedStep *computed);

/* The same for a lecturer: every right letter, or a number and perhaps how close one must come. */
char *computed_step_key_in_full(const ComputedStep *computed, bool with_tolerance);

/* "b) TEXT". The caller frees it. */
char *computed_step_choice(const ComputedStep *computed, size_t place);

#endif
