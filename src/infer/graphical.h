/* A penalty's fit, as estimators of partial correlations and their test. */
#ifndef CORRLENS_INFER_GRAPHICAL_H
#define CORRLENS_INFER_GRAPHICAL_H

#include "infer/test.h"
#include "penalty/penalty.h"

typedef struct {
    Estimator estimator;
    const Penalty *penalty;
    Sample sample;    /* of the features that vary */
    size_t *features; /* the cohort's, for each of the sample's rows */
    size_t *rows;     /* for each of the cohort's features and one more, the rows before it */
    Graph *graph;     /* the same in both groups, if the penalty fits them together */
    gsl_matrix *unit;
    const char **names;
    Estimator *tested; /* of the sample's rows; NULL where the penalty has no test */
} Graphical;

typedef struct {
    const Penalty *penalty;
    Tuning tuning;
    Inference inference;
    bool testable;
    /* NULL, or a result for the same fit, penalty and inference. */
    const Test *warm;
} GraphRecipe;

/* Its groups are Graphicals. Groups that are fitted together keep the features that vary in both,
 * and the first has the notes. For a penalty that is_difference the scale is linear, and an edge's
 * parts are NaN. */
Test *graphical_test(const Fit *fit, const GraphRecipe *recipe, Progress *progress, Error *err);

static inline const Graphical *graphical_of(const Test *test, size_t group)
{
    return (const Graphical *)test->groups[group];
}

static inline bool graphical_is_joint(const Test *test)
{
    return design_compares(test->design) && graphical_of(test, 0)->penalty->fit_both;
}

/* Follows a group's fit, or the joint one, along lambda. The penalty must have a path. */
LambdaPath *graphical_path(const Test *test, size_t group, const Tuning *tuning, Progress *progress,
                           Error *err);

#endif
