/* Recognises from the values that a column names people, or litters, who each gave several samples.
 */
#ifndef CORRLENS_PREPARE_REPEATS_H
#define CORRLENS_PREPARE_REPEATS_H

#include "prepare/cohort.h"

typedef struct {
    size_t variable; /* the column, or NOT_FOUND if none does */
    size_t people;
    double likeness; /* the features' mean correlation between two samples of one person */
} Repeats;

/* The column within whose values the samples are most alike, once the group and the factors that
 * are adjusted for are allowed for. It looks at a sample of at most 100 features. */
Repeats repeats_find(const Cohort *cohort);

#endif
