/* A marked class, as a table and in words. `class` is what marking_run gave. */
#ifndef CORRLENS_LESSON_GRADEBOOK_H
#define CORRLENS_LESSON_GRADEBOOK_H

#include "lesson/marking.h"

/* A row for each file: student, seed, score and out_of, a column for each question, and then file
 * and remarks. A NULL path is standard output. */
bool gradebook_write(const Lesson *lesson, const GPtrArray *class, const char *path,
                     TableFormat format, Error *err);

/* The questions from the hardest down, what is left for the lecturer, and every remark. */
GString *gradebook_summary(const Lesson *lesson, const GPtrArray *class);

size_t gradebook_count_marked(const GPtrArray *class);

#endif
