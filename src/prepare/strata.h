/* Some of a cohort's samples, sorted into a few strata by one column. */
#ifndef CORRLENS_PREPARE_STRATA_H
#define CORRLENS_PREPARE_STRATA_H

#include "prepare/cohort.h"

enum { MOST_STRATA = 5 };

typedef struct {
    size_t variable;
    size_t count;
    char *labels[MOST_STRATA];
    GArray *samples[MOST_STRATA]; /* none is empty */
} Strata;

/* Each value is a stratum if they are few. Otherwise numbers are cut into thirds, with ties kept
 * together, and a factor's rarest levels are joined. Samples with no value come last. */
Strata *strata_new(const Cohort *cohort, const char *column, const GArray *samples, Error *err);
void strata_free(Strata *strata);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strata, strata_free)

#endif
