/* The oracle of one step: it finds a quantity by running the step's settings, as changed by those
 * in the quantity's brackets. It keeps each analysis that it has run. */
#ifndef CORRLENS_LESSON_GAUGE_H
#define CORRLENS_LESSON_GAUGE_H

#include "base/progress.h"
#include "lesson/formula.h"
#include "lesson/lesson.h"

typedef struct Gauge Gauge;

/* A dry one checks names and settings, runs nothing, and gives every quantity the value 1. */
Gauge *gauge_new(const Lesson *lesson, const Settings *settings, bool is_dry, Progress *progress);
void gauge_free(Gauge *gauge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gauge, gauge_free)

Oracle *gauge_oracle(Gauge *gauge);

/* Does all that showing these settings takes, up to their view's figure. */
bool gauge_try_screen(Gauge *gauge, const Settings *settings, Error *err);

#endif
