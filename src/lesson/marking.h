/* Marks a class's transcripts. Only the student, the seed and the answers are taken from a file:
 * what is right comes from the lecturer's lesson, computed anew for that seed. */
#ifndef CORRLENS_LESSON_MARKING_H
#define CORRLENS_LESSON_MARKING_H

#include "base/progress.h"
#include "lesson/hand_in.h"

typedef enum {
    GRADE_NONE, /* no question, or one that is not computed: it is not in the score */
    GRADE_BLANK,
    GRADE_WRONG,
    GRADE_RIGHT
} GradeKind;

typedef struct {
    GradeKind kind;
    size_t option; /* the choice or slip that was given, by its place in the file; or NOT_FOUND */
} Grade;

typedef struct {
    char *file; /* its path, cleaned */
    HandIn hand_in;
    bool is_marked;
    bool is_superseded; /* the same student has a later one */
    Grade grades[MOST_STEPS];
    double score, out_of;
    GPtrArray *remarks; /* clauses for the lecturer; the reason, if it is not marked */
} Submission;

/* A Submission for each path, in their order. What is wrong with a file becomes a remark on it, so
 * this fails only if it is cancelled or the lesson cannot be read again. */
GPtrArray *marking_run(const Lesson *lesson, char *const *paths, Progress *progress, Error *err);

#endif
