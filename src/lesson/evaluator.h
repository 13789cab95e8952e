/* Finds the quantities in one step's formulas, by running the step's settings as changed by those
 * in each quantity's brackets. It keeps each analysis that it has run. */
#ifndef CORRLENS_LESSON_EVALUATOR_H
#define CORRLENS_LESSON_EVALUATOR_H

#include "base/progress.h"
#include "lesson/formula.h"
#include "lesson/lesson.h"

typedef struct {
    QuantitySource source;
    const Lesson *lesson;
    const Settings *settings;
    Progress *progress;
    Error *err; /* for the callers' failures too */
    GArray *runs;
    bool skips_text; /* for the callers: only what is right is wanted */
} Evaluator;

/* A dry run checks names and settings, runs nothing, and gives every quantity the value 1. */
Evaluator evaluator_for(const Lesson *lesson, const LessonStep *step, bool is_dry_run,
                        Progress *progress, Error *err);
void evaluator_clear(Evaluator *evaluator);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluator, evaluator_clear)

/* Does all that showing these settings takes, up to their view's figure. */
bool evaluator_try_screen(Evaluator *evaluator, const Settings *settings, Error *err);

#endif
