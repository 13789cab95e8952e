/* What a lecturer hands out, and how to know it again in what is handed in. */
#ifndef CORRLENS_LESSON_STUDENT_COPY_H
#define CORRLENS_LESSON_STUDENT_COPY_H

#include "lesson/lesson.h"

/* The lesson as a file that has only what a student sees before answering. Everything that is not
 * written on purpose is left out, so a new keyword gives nothing away. */
GString *student_copy_text(const Lesson *lesson);

/* What the lecturer should know before handing that out, as sentences. */
GPtrArray *student_copy_advice(const Lesson *lesson);

/* A short hash of the titles, settings, questions and choices. A lesson and its student's copy have
 * the same, and it outlasts changes to answers, points and explanations. The caller frees it. */
char *student_copy_questions_sum(const Lesson *lesson);

/* The same of the data files' contents, whatever their line endings; NULL if there are none. */
char *student_copy_data_sum(const Lesson *lesson);

#endif
