/* What a student did in a lesson, as plain text to hand in. hand_in.h reads it. */
#ifndef CORRLENS_LESSON_TRANSCRIPT_H
#define CORRLENS_LESSON_TRANSCRIPT_H

#include "base/progress.h"
#include "lesson/lesson_record.h"

/* Writes every question with its answers, to a file or for NULL to standard output. From a
 * student's copy that is the one answer that stands. It gives no answer away. */
bool transcript_write(const LessonRecord *record, const char *path, Progress *progress, Error *err);

/* A file's name that no other student's transcript has. The caller frees it. */
char *transcript_name(const LessonRecord *record);

#endif
