/* The tests of how two networks differ, run on made-up studies, for test_rewiring and
 * tests/bench/differences. */
#ifndef CORRLENS_TESTS_DIFFERING_H
#define CORRLENS_TESTS_DIFFERING_H

#include "synthetic.h"

/* Sums over runs, for features or for edges. */
typedef struct {
    size_t with_false;  /* runs that kept a true null */
    double false_share; /* of those kept */
    size_t real, real_kept;
} Discoveries;

/* A feature or an edge is real if its block's correlation differs between the groups. */
typedef struct {
    size_t runs, differing;          /* those whose whole networks differ at p <= 0.05 */
    size_t nulls, below_5, below_01; /* null features, and those with p below 0.05 and 0.001 */
    Discoveries features;
    Discoveries edges; /* under --threshold fdr only */
} Differing;

/* Adds one analysis, unless it fails. If `study` is NULL, nothing is real. */
void differing_add(Differing *sums, Analysis *analysis, const Synthetic *study);

/* Analyses `runs` datasets, from the seeds `seed`, `seed` + 1, ... */
Differing differing_run(const Synthetic *study, size_t runs, uint32_t seed);

#endif
