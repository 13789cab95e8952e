/* The lessons that come with the program. */
#ifndef CORRLENS_LESSON_CATALOGUE_H
#define CORRLENS_LESSON_CATALOGUE_H

#include "lesson/lesson_record.h"

/* The paths of the lessons in a folder, or for NULL of those, in the order in which to take them.
 */
GPtrArray *catalogue_paths(const char *folder);

/* A bundled lesson by name, or else a file; alone, or with the progress in it. A negative seed is
 * the one last used with it. */
Lesson *catalogue_read(const char *name, int64_t seed, Error *err);
LessonRecord *catalogue_open(const char *name, int64_t seed, Error *err);

/* The title of the lesson in a file, and how far the student has come; or what is wrong with it.
 * The caller frees it. */
char *catalogue_describe(const char *path);

#endif
