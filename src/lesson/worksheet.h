/* A lesson with no screen: on paper, with its answers, and tried for a whole class. */
#ifndef CORRLENS_LESSON_WORKSHEET_H
#define CORRLENS_LESSON_WORKSHEET_H

#include "base/progress.h"
#include "lesson/paper.h"

typedef enum {
    SHEET_WORK,  /* the text and the questions, each screen's command, and room to answer */
    SHEET_KEY,   /* the same, with the answers and solutions in that room */
    SHEET_CHECK, /* only the questions, answers and solutions */
} SheetKind;

/* Adds the sheet for the lesson's seed. Every step is played for it: its settings and figures, its
 * formulas and its expectations. Fails at the first that does not play. `student` may be NULL. */
bool worksheet_add(Paper *paper, const Lesson *lesson, const char *student, SheetKind kind,
                   Progress *progress, Error *err);

/* Plays the lesson for the seeds from 1 to `seeds`, and says of each number how far the answers lie
 * apart, and whether a student could pass with another's, with a slip, or with one from the text.
 */
bool worksheet_add_class(Paper *paper, const Lesson *lesson, uint32_t seeds, Progress *progress,
                         Error *err);

#endif
