/* A penalty's fit, as estimators of partial correlations and their test. */
#ifndef CORRLENS_INFER_GRAPHICAL_H
#define CORRLENS_INFER_GRAPHICAL_H

#include "infer/test.h"
#include "penalty/penalty.h"

/* One group's estimator. It leaves out the features that do not vary, whose edges are NaN. */
typedef struct {
    Estimator estimator;
    const Penalty *penalty;
    GroupData sample; /* a row for each feature that varies */
    size_t *features; /* for each row, the cohort's feature */
    size_t *rows;     /* for each feature, and one past the last: the rows before it */
    Graph *graph;     /* the same in both groups, if the penalty fits them together */
    gsl_matrix *unit;
    const char **names;
    Estimator *tested; /* tests the edges between rows; NULL if the penalty has no test */
} Graphical;

typedef struct {
    const Penalty *penalty;
    Tuning tuning;
    Inference inference;
    bool testable;
    /* NULL, or an earlier result for the same fit, penalty and inference, to start the solver
     * from. */
    const Test *warm;
    const Measure *marginal; /* whose matrix is inverted; NULL for Pearson's */
} GraphicalOptions;

/* The estimators of the result are Graphicals. Groups that are fitted together keep only the
 * features that vary in all of them, and the first group has the notes. For a penalty that
 * is_difference, the scale is linear and Edge.part is NaN. */
Test *graphical_test(const Fit *fit, const GraphicalOptions *options, Progress *progress,
                     Error *err);

static inline const Graphical *graphical_of(const Test *test, size_t group)
{
    return (const Graphical *)test->groups[group];
}

static inline bool graphical_is_joint(const Test *test)
{
    return design_compares(test->design) && graphical_of(test, 0)->penalty->fit_both;
}

/* The path along lambda of one group's fit, or of the joint fit. Requires penalty_has_lambda. */
LambdaPath *graphical_path(const Test *test, size_t group, const Tuning *tuning, Progress *progress,
                           Error *err);

#endif
