/* A step with its formulas computed, and the judging of answers against it. */
#ifndef CORRLENS_LESSON_COMPUTED_STEP_H
#define CORRLENS_LESSON_COMPUTED_STEP_H

#include "base/progress.h"
#include "lesson/lesson.h"

typedef struct {
    char *text;    /* of a choice */
    char *because; /* may be NULL */
    bool is_right;
    double value; /* of a slip */
} WorkedOption;

typedef struct {
    Task task;
    char *say, *veil, *question, *hint, *solution; /* each may be NULL */
    double answer;
    double within; /* NaN for the usual tolerance */
    size_t option_count;
    WorkedOption options[MOST_OPTIONS];
} Worked;

/* With `strict`, the step's own screens must open too, and all that it expects must hold. */
Worked *worked_new(const Lesson *lesson, const LessonStep *step, bool strict, Progress *progress,
                   Error *err);
void worked_free(Worked *worked);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worked, worked_free)

/* Checks how the step's formulas are written, and computes nothing. */
bool worked_proofread(const Lesson *lesson, const LessonStep *step, Error *err);

typedef struct {
    bool is_right;
    const char *because; /* belongs to the step; may be NULL */
} Judgement;

/* Judges a typed number, or a choice's letter. Fails if it is neither, which is no wrong answer. */
bool worked_judge(const Worked *worked, const char *typed, Judgement *judgement, Error *err);

/* An answer that would be judged right, as it would be typed. The caller frees it. */
char *worked_key(const Worked *worked);

static inline char option_letter(size_t index)
{
    return (char)('a' + index);
}

#endif
