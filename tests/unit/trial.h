/* Trials of the tests on simulated data, for test_calibration and tests/bench/calibration. */
#ifndef CORRLENS_TESTS_TRIAL_H
#define CORRLENS_TESTS_TRIAL_H

#include "support.h"

/* Each is a function of normal variables. The last two take the values 0 to 4. */
typedef enum { NORMAL, T6, LOG_NORMAL, FIVE_POINT, ZERO_HEAVY, SHAPE_COUNT } Shape;
extern const char *const shape_names[SHAPE_COUNT];

typedef struct {
    Shape shape;
    size_t samples[MOST_GROUPS];     /* the second is 0 for one group */
    double correlation[MOST_GROUPS]; /* Pearson's, of the linked pairs */
    bool doubled[MOST_GROUPS];       /* that group's SDs are 2, and not 1 */
    const char *options;             /* of the fit and the inference; the covariate is z */
} Scenario;

enum { LEVEL_COUNT = 3 };
extern const double trial_levels[LEVEL_COUNT]; /* 0.05, 0.001, 0.000001 */

/* Counts of the pairs that have a test. */
typedef struct {
    size_t tests, below[LEVEL_COUNT];
    size_t covered; /* by the 95% interval of one group's Pearson correlation or covariance */
} Tally;

typedef struct {
    const Measure *measure;
    Tally linked, unlinked; /* unlinked pairs have no edge in either group */
} Trial;

/* Runs each of `count` trials on the same data, until `pairs` linked pairs have been drawn, and
 * more unlinked ones. Features are linked in fours, or in twos if the first measure is graphical.
 */
void trials_run(const Scenario *scenario, size_t pairs, uint32_t seed, Trial *trials, size_t count);

double tally_percent(const Tally *tally, size_t count);

/* The test of `count` of a fit's features from `first`; NULL if it is refused. */
Test *trial_test(const Fit *fit, const Measure *measure, Inference inference, size_t first,
                 size_t count);

/* The key beyond which p is below `level`. */
double trial_critical_key(const Test *test, double level);

#endif
