/* A lesson as plain text: what a student did, or what its answers are. */
#ifndef CORRLENS_LESSON_TRANSCRIPT_H
#define CORRLENS_LESSON_TRANSCRIPT_H

#include "base/progress.h"
#include "lesson/lesson_record.h"

/* Writes every question, with each answer that was given, to a file or for NULL to standard output.
 * It gives no answer away. */
bool transcript_write(const LessonRecord *record, const char *path, Progress *progress, Error *err);

/* Plays every step with no screen: its settings and figures, its formulas and expectations, and
 * the judging of its own answer. Gives the key, or fails at the first step that does not play. */
GString *transcript_of_check(const Lesson *lesson, Progress *progress, Error *err);

#endif
