/* Transformations of the features, applied before anything is adjusted or measured. */
#ifndef CORRLENS_PREPARE_TRANSFORM_H
#define CORRLENS_PREPARE_TRANSFORM_H

#include "prepare/sizes.h"

/* Which features a transform drops as too rare, where --min-present and --min-count are auto. */
typedef enum { KEEPS_ALL, KEEPS_COUNTED, KEEPS_PREVALENT } Keeps;

/* One step, or the first of a list. All last for ever, and equal ones are the same pointer. */
typedef struct Transform Transform;
struct Transform {
    const char *name; /* as it is typed; of the whole list */
    const char *noun; /* what the values then are, as in "a correlation of normal scores" */
    const char *means;
    /* Transforms one feature's n values in place; NULL leaves them. */
    void (*apply)(double *values, size_t n, const SampleSizes *sizes);
    SizeFinder *find_sizes; /* NULL unless it normalises the samples, which only a first step may */
    Keeps keeps;
    bool (*accepts)(double value); /* NULL accepts all */
    const char *needs;             /* what it accepts, and what to do otherwise */
    const Transform *then;         /* the rest of the list, or NULL */
};

typedef enum {
    TRANSFORM_AUTO, /* stands for the one that the cohort chooses */
    TRANSFORM_NONE,
    TRANSFORM_LOG2,
    TRANSFORM_LOG1P,
    TRANSFORM_LOGCPM,
    TRANSFORM_TMM,
    TRANSFORM_CLR,
    TRANSFORM_CLR_ADJUSTED,
    TRANSFORM_PQN,
    TRANSFORM_RANK_NORMAL,
    TRANSFORM_COUNT
} TransformId;

extern const Transform transforms[TRANSFORM_COUNT + 1]; /* ends with a NULL name */

/* From a name, or names between commas. */
const Transform *transform_find(const char *text, Error *err);

/* The step that cannot take a value, and where that is. */
typedef struct {
    const Transform *step; /* NULL if all went well */
    size_t sample;
} Refusal;

/* In both of these, `sizes` is NULL for a trait, which skips a step that normalises. */

/* Whether the first step can take one variable's n values. */
Refusal transform_check(const Transform *transform, const double *values, size_t n,
                        const SampleSizes *sizes);

/* Runs each step on them in place, and stops at a refusal. Unless NULL, `sd` gets their standard
 * deviation. It is taken before a last step of normal scores, which give every feature the same. */
Refusal transform_run(const Transform *transform, double *values, size_t n,
                      const SampleSizes *sizes, double *sd);

#endif
