/* A lesson being taken in a session, with no screen. A step's formulas are computed in the
 * background, from the step's own settings, so nothing that the student tries can change them. */
#ifndef CORRLENS_LESSON_TUTOR_H
#define CORRLENS_LESSON_TUTOR_H

#include "lesson/computed_step.h"
#include "lesson/lesson_record.h"
#include "state/session.h"

typedef enum {
    PHASE_WORKING, /* on the step's formulas */
    PHASE_BROKEN,  /* they have failed */
    PHASE_READING,
    PHASE_ASKING,
    PHASE_MARKING, /* the solution is shown, for the student to judge their own answer by */
    PHASE_SOLVED
} Phase;

typedef struct {
    LessonRecord *record;
    Session *session;
    size_t step;
    bool is_at_end; /* the student has gone on from the last step, and is shown their score */
    ComputedStep *computed; /* NULL until it is computed */
    Error failure;
    bool has_failed;
    char *reply; /* to the last answer or call for help; may be NULL */
    bool reply_is_help;
    bool awaits_screen; /* the step's slider is taken once its analysis is shown */
    Worker *worker, *writer;
} Tutor;

/* Takes over the record, and goes to its first open step. */
Tutor *tutor_new(LessonRecord *record, Session *session, int wake_fd);
void tutor_free(Tutor *tutor);

/* Goes to a step, which may be the present one, and shows its screen. */
void tutor_go(Tutor *tutor, size_t step);

/* Takes in finished work. Call it after session_poll. */
void tutor_poll(Tutor *tutor);

Phase tutor_phase(const Tutor *tutor);

/* What stands in the view's place until the question is answered; else NULL. */
const char *tutor_veil(const Tutor *tutor);

/* Whether the name of the example, demo or file would give the step away. */
bool tutor_hides_source(const Tutor *tutor);

/* Leaves the step, as read if it asks nothing. After the last it sets `is_at_end`. */
void tutor_go_on(Tutor *tutor);

/* Whether the step has an answer that the student may still replace, as in a student's copy. */
bool tutor_can_change(const Tutor *tutor);

/* Whether the screen has other samples than those that the step's question is marked on. */
bool tutor_has_strayed(const Tutor *tutor);

/* For PHASE_ASKING, or to change an answer. Text that is no answer fails, and is not held against
 * the student. */
bool tutor_answer(Tutor *tutor, const char *typed, Error *err);

/* For PHASE_ASKING: gives the hint; or straight after it, the solution. */
void tutor_help(Tutor *tutor);

/* For PHASE_MARKING. */
void tutor_mark(Tutor *tutor, bool was_right);

/* How the step ended, as a sentence. The caller frees it. */
char *tutor_verdict(const Tutor *tutor);

/* Starts writing the transcript; the session says when it is written. */
void tutor_write(Tutor *tutor, const char *path);

static inline const LessonStep *tutor_step(const Tutor *tutor)
{
    return lesson_step(tutor->record->lesson, tutor->step);
}

static inline StepProgress *tutor_step_progress(const Tutor *tutor)
{
    return &tutor->record->steps[tutor->step];
}

#endif
