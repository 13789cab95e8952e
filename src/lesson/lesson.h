/* A lesson, as its file gives it; corrlens-lesson(5) has the format. Immutable, and shared by
 * reference. */
#ifndef CORRLENS_LESSON_LESSON_H
#define CORRLENS_LESSON_LESSON_H

#include "settings/setting_table.h"

enum { MOST_OPTIONS = 9, MOST_STEPS = 200 };

/* What follows a keyword, with its line in the file. `text` is NULL if the keyword is absent. */
typedef struct {
    char *text;
    size_t line;
} LessonField;

/* A choice; or in a question with a numeric answer, the formula of a likely slip. */
typedef struct {
    LessonField field;
    bool is_right;
    LessonField condition; /* a formula, without which it is not right after all */
    LessonField because;
} Option;

typedef enum { TASK_READ, TASK_NUMBER, TASK_CHOICE, TASK_SELF_MARKED } Task;

typedef struct {
    LessonField title, say, veil, question, answer, within, hint, solution;
    LessonField set, then, hold, hide, order, points, takes;
    GArray *options;  /* Option */
    GArray *expected; /* LessonField: formulas that the text takes to be true */
    bool predicts;    /* the first answer stands, and is never counted as wrong */
    bool has_slips;
    bool has_key; /* a keyword says what is right, or why */

    Task task;
    double worth;               /* in points, when it is marked */
    size_t shown[MOST_OPTIONS]; /* the options, in the order in which this student sees them */
    Settings settings;          /* what the screen shows as the step begins */
    Settings after;             /* and once it is answered */
    SettingId slider;           /* what - and + move; SETTING_COUNT leaves that to the source */
    size_t knob;
} LessonStep;

typedef struct {
    char *path;
    char *name; /* its file's, less the ending and any number in front */
    LessonField title, copy;
    uint32_t seed;
    bool is_copy;      /* a student's, which has no answers, and records those that it is given */
    bool is_version_1; /* its numbers rest on the defaults of 0.1.0 */
    GArray *steps;     /* LessonStep; at least one */
} Lesson;

Lesson *lesson_ref(Lesson *lesson);
void lesson_unref(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_unref)

static inline const LessonStep *lesson_step(const Lesson *lesson, size_t index)
{
    return &g_array_index(lesson->steps, LessonStep, index);
}

static inline const Option *step_option(const LessonStep *step, size_t index)
{
    return &g_array_index(step->options, Option, index);
}

static inline bool step_is_shuffled(const Lesson *lesson, const LessonStep *step)
{
    return step->task == TASK_CHOICE && !step->order.text && !lesson->is_version_1;
}

/* A prediction in words, which the screen and the solution answer and nobody judges. */
static inline bool step_is_guess(const Lesson *lesson, const LessonStep *step)
{
    return step->predicts && step->task == TASK_SELF_MARKED && !lesson->is_version_1;
}

static inline char option_letter(size_t place)
{
    return (char)('a' + place);
}

/* The name of the lesson in a file. The caller frees it. */
char *lesson_name(const char *path);

/* Applies settings that are written as on a command line, with paths from the lesson's folder. */
bool lesson_apply(const Lesson *lesson, const char *line, Settings *settings, Error *err);

/* Whether such settings name a source, and so start afresh. */
bool lesson_names_source(const char *line);

/* Fails for a student's copy. */
bool lesson_check_has_answers(const Lesson *lesson, Error *err);

/* " (2 points)", or "" for none. The caller frees it. */
char *step_worth_words(const LessonStep *step);

/* Puts the field's file and line before the message, and is false. */
bool lesson_blame(const Lesson *lesson, const LessonField *field, Error *err);

/* Likewise with the seed. */
bool lesson_blame_seed(const Lesson *lesson, Error *err);

#endif
