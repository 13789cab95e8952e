/* Reads a lesson file; corrlens-lesson(5) has the format. */
#ifndef CORRLENS_LESSON_PARSE_H
#define CORRLENS_LESSON_PARSE_H

#include "lesson/lesson.h"

/* `seed` is added to every seed that the steps set. A mistake is reported as "PATH:LINE: ...".
 * Nothing is computed, and no file but the lesson's own is opened. */
Lesson *lesson_read(const char *path, uint32_t seed, Error *err);
Lesson *lesson_parse(const char *path, const char *text, uint32_t seed, Error *err);

#endif
