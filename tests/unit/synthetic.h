/* Whole analyses of made-up studies, run through the pipeline as a user's file would be, for
 * test_calibration and tests/bench/calibration. */
#ifndef CORRLENS_TESTS_SYNTHETIC_H
#define CORRLENS_TESTS_SYNTHETIC_H

#include "trial.h"

/* The features are functions of standard normal variables, which are correlated within blocks. The
 * covariates are the group g, a standard normal z, and `litter`, if the kind has repeats. */
typedef struct {
    const char *kind;                /* the name of a row of the table in synthetic.c */
    size_t samples[MOST_GROUPS];     /* in each group, and then 0 */
    const char *options;             /* may be NULL */
    double correlation[MOST_GROUPS]; /* within a block, in each group */
    size_t features;                 /* 0 for 200 */
    size_t block;                    /* features in a block; 0 for 10 */
    size_t blocks;                   /* that are correlated; 0 for all */
    const char *design; /* the settings that compare the groups; NULL for "--group g" */
    double shift;       /* how much higher z is in each group than in the one before */
    double drift;       /* the correlation within blocks is higher by this times tanh(z/2) */
    double missing;     /* the share of cells, at random */
} Synthetic;

/* Sums over runs. */
typedef struct {
    size_t runs, stopped;   /* an analysis stops with an error or a question */
    size_t with_false;      /* runs that kept a true null */
    Tally nulls;            /* of those that have a test */
    size_t real, real_kept; /* real edges count even if their features were dropped */
} Outcome;

Dataset *synthetic_dataset(const Synthetic *study, uint32_t seed);

/* Analyses `runs` datasets, from the seeds `seed`, `seed` + 1, ..., with `measure` as the edge. */
Outcome synthetic_run(const Synthetic *study, const Measure *measure, size_t runs, uint32_t seed);

/* Runs an analysis to its verdict, and adds it to `outcome`. If `study` is NULL, no edge is real.
 */
void outcome_add(Outcome *outcome, Analysis *analysis, const Synthetic *study);

/* An analysis with no results yet, which will use one thread. */
Analysis *analysis_of_line(const char *line);

#endif
