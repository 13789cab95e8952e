/* The lessons that come with the program. */
#ifndef CORRLENS_LESSON_CATALOGUE_H
#define CORRLENS_LESSON_CATALOGUE_H

#include "lesson/lesson_record.h"

/* The paths of the lessons in a folder, or for NULL of those, in the order in which to take them.
 */
GPtrArray *catalogue_paths(const char *folder);

/* A bundled lesson by name, one of that release as 0.1.0/NAME, or else a file. */
Lesson *catalogue_read(const char *name, uint32_t seed, Error *err);

/* The same, with the progress in it. A NULL student is the one who last worked on it, if anyone
 * gave a name; for a student's copy someone must have, or this asks for "student". A negative seed
 * is the one last used, or for a new student the one that their name gives. */
LessonRecord *catalogue_open_as(const char *name, const char *student, int64_t seed, Error *err);

static inline LessonRecord *catalogue_open(const char *name, int64_t seed, Error *err)
{
    return catalogue_open_as(name, NULL, seed, err);
}

/* The title of the lesson in a file, and how far the student has come; or what is wrong with it.
 * The caller frees it. */
char *catalogue_describe(const char *path);

#endif
