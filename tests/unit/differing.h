/* The tests of how two networks differ, run on made-up studies, for test_rewiring and
 * tests/bench/differences. */
#ifndef CORRLENS_TESTS_DIFFERING_H
#define CORRLENS_TESTS_DIFFERING_H

#include "synthetic.h"

/* Sums over runs. A feature is truly rewired if its block's correlation differs between groups. */
typedef struct {
    size_t runs, differing;          /* those whose whole networks differ at p <= 0.05 */
    size_t with_false;               /* runs that kept a feature that is not rewired */
    size_t nulls, below_5, below_01; /* such features, and those with p below 0.05 and 0.001 */
    size_t real, real_kept;
} RewiringOutcome;

/* Adds one analysis. If `study` is NULL, no feature is rewired. */
void rewiring_outcome_add(RewiringOutcome *outcome, Analysis *analysis, const Synthetic *study);

/* Analyses `runs` datasets, from the seeds `seed`, `seed` + 1, ... */
RewiringOutcome rewiring_run(const Synthetic *study, size_t runs, uint32_t seed);

#endif
