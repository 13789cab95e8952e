/* A student's progress in a lesson, in a file for each lesson under the user's data folder. It is
 * kept for each seed, and by the steps' titles, so it outlasts the editing of a lesson. */
#ifndef CORRLENS_LESSON_LESSON_RECORD_H
#define CORRLENS_LESSON_LESSON_RECORD_H

#include "lesson/lesson.h"

typedef enum {
    OUTCOME_OPEN,
    OUTCOME_READ,
    OUTCOME_RIGHT,
    OUTCOME_SHOWN, /* the student asked for the solution */
    OUTCOME_FORESEEN,
    OUTCOME_SURPRISED,
    OUTCOME_MARKED_RIGHT,
    OUTCOME_MARKED_WRONG,
    OUTCOME_ANSWERED, /* and not judged */
    OUTCOME_COUNT
} Outcome;

typedef struct {
    Outcome outcome;
    bool hinted;
    GPtrArray *answers; /* every one that was given, in order; a choice by its letter on screen */
    size_t saved;       /* how many of them are in the file */
} StepProgress;

typedef struct {
    Lesson *lesson;
    StepProgress *steps; /* for each step */
    bool restarted;      /* so the file's progress is all out of date */
    char *student;       /* their name or number; NULL if none was given */
} LessonRecord;

/* Fails, and leaves the file alone, if it is damaged or of a newer format. */
LessonRecord *lesson_record_open(Lesson *lesson, Error *err);
LessonRecord *lesson_record_copy(const LessonRecord *record);
void lesson_record_free(LessonRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LessonRecord, lesson_record_free)

/* Writes one step's progress into the file as it is now; the rest of that stays. What another
 * open copy of the lesson has saved of the step is kept, and comes into this record too. */
bool lesson_record_save(LessonRecord *record, size_t step, Error *err);

/* Empties every step's progress. The file keeps it until the next save. */
void lesson_record_restart(LessonRecord *record);

size_t lesson_record_done(const LessonRecord *record);

/* The answer that stands in a student's copy: a prediction's first, and else the last. NULL if the
 * step has none. */
const char *lesson_record_answer(const LessonRecord *record, size_t step);

/* The first step that is still open, or else the last. */
size_t lesson_record_next(const LessonRecord *record);

/* "8 of 8 steps done, 5 of 6 answers right (4 at the first try)", and so on; in a student's copy,
 * "3 of 4 questions answered". The caller frees it. */
char *lesson_record_score(const LessonRecord *record);

/* "right", "solution shown". */
const char *outcome_words(Outcome outcome);

#endif
