/* The interactive program. */
#ifndef CORRLENS_TUI_EXPLORER_H
#define CORRLENS_TUI_EXPLORER_H

#include "lesson/lesson_record.h"

/* Runs until the user quits. Fails if there is no terminal, or if the source that `settings` names
 * cannot be opened and no answer from the user would help. It takes over `lesson`, which may be
 * NULL, and starts there. */
bool explorer_run(const Settings *settings, LessonRecord *lesson, Error *err);

#endif
