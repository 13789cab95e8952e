/* What resampling adds to an analysis. Each result is immutable, and shared by reference. The
 * arrays have an entry for each pair, in pair order. */
#ifndef CORRLENS_ANALYSIS_RESAMPLED_H
#define CORRLENS_ANALYSIS_RESAMPLED_H

#include "infer/key_histogram.h"

typedef struct {
    size_t asked, failed;
    char first_failure[sizeof(((Error *)NULL)->message)];
} ReplicateCounts;

static inline size_t replicates_succeeded(const ReplicateCounts *replicates)
{
    return replicates->asked - replicates->failed;
}

typedef struct {
    ReplicateCounts replicates;
    double *se, *lower, *upper;
    double *frequency; /* of being kept; NaN under a threshold that keeps no set */
} Bootstrap;

typedef struct {
    ReplicateCounts replicates;
    size_t pairs;
    double *statistics; /* the absolute statistic of the real data */
    uint32_t *reached;  /* how many permutations gave one at least as large */
    double *maxima;     /* each permutation's largest, ascending */
    /* Two tests of the whole network: by its largest statistic, and by their sum of squares. */
    double largest, largest_p, squares, squares_p;
} Permutations;

/* The single-step max-T adjusted p-value (Westfall and Young 1993): the share of permutations,
 * counting the data's own, whose largest statistic reaches this one. */
double permutations_max_p(const Permutations *permutations, double statistic);

/* The least statistic that the max threshold keeps at a level, and how many edges reach it. */
double permutations_cut(const Permutations *permutations, double level, size_t *kept);

/* A test that pools its permutations over features or edges needs fewer of them. */
enum { USUAL_POOLED_RESAMPLES = 200 };

/* Behind the fdr threshold. Its arrays have an entry for each bin of infer/key_histogram.h. */
typedef struct {
    ReplicateCounts replicates;
    size_t observed[KEY_BINS]; /* the data's edges; 0 for those too weak to be counted */
    double rates[KEY_BINS];    /* the false discovery rate, if this bin and all above were kept */
} PooledNull;

enum { P_BINS = 20 };

typedef enum { RUN_REAL, RUN_SHUFFLED, RUN_RESEEDED } RunKind;

typedef struct {
    RunKind kind;
    size_t number;
    double kept;           /* NaN under a threshold that keeps no set */
    double least_p;        /* NaN where there is no test */
    double shares[P_BINS]; /* of the p-values, in equal bins */
} RunSummary;

typedef struct {
    ReplicateCounts replicates; /* of the shuffles */
    GArray *runs;               /* RunSummary, the real one first */
} ShuffleCheck;

void bootstrap_unref(Bootstrap *bootstrap);
void permutations_unref(Permutations *permutations);
void pooled_null_unref(PooledNull *pooled);
void shuffle_check_unref(ShuffleCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bootstrap, bootstrap_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Permutations, permutations_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PooledNull, pooled_null_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ShuffleCheck, shuffle_check_unref)

#endif
