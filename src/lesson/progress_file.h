/* The file that holds a student's progress in one lesson. A lesson is known by its name, its place
 * and its title together, so two with one file name are kept apart. */
#ifndef CORRLENS_LESSON_PROGRESS_FILE_H
#define CORRLENS_LESSON_PROGRESS_FILE_H

#include "lesson/lesson.h"

/* The lesson's progress, or an empty file. A lesson that has none yet starts from the progress that
 * it had before it was moved or renamed; or else from NAME.progress, where corrlens 0.1.0 kept it.
 * Neither is ever written to. A student's copy and the bundled lessons ignore NAME.progress, as
 * 0.1.0 had other questions under their names. Fails if the file is damaged, or of a newer
 * format. */
GKeyFile *progress_file_read(const Lesson *lesson, Error *err);

/* The seed that was last worked on, or 0; and by whom, or NULL. The caller frees the name. */
uint32_t progress_file_last_seed(const Lesson *lesson, char **student);

/* Reads the file, has it changed and writes it, while any other corrlens waits its turn. */
typedef void ProgressChange(GKeyFile *file, void *context);
bool progress_file_update(const Lesson *lesson, const char *student, ProgressChange *change,
                          void *context, Error *err);

#endif
