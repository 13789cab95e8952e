/* From a lesson's fields to steps that can be played: their tasks and their settings. */
#ifndef CORRLENS_LESSON_RESOLVE_H
#define CORRLENS_LESSON_RESOLVE_H

#include "lesson/lesson.h"

/* Finds every mistake that needs no computation, and fails at the first. */
bool lesson_resolve(Lesson *lesson, Error *err);

#endif
