/* Making a scope complete, so that one set of samples underlies every edge. */
#ifndef CORRLENS_PREPARE_MISSING_H
#define CORRLENS_PREPARE_MISSING_H

#include "prepare/scope.h"

typedef enum {
    MISSING_COMMON,
    MISSING_DROP_SAMPLES,
    MISSING_DROP_FEATURES,
    MISSING_PAIRWISE
} MissingRule;

/* Counts the missing values of each of the samples and features, and returns their total. */
size_t missing_tally(const Dataset *dataset, const GArray *samples, const GArray *features,
                     size_t *in_sample, size_t *in_feature);
size_t missing_count(const Dataset *dataset, const Scope *scope);

/* Drops the samples that lack the variable. */
void missing_drop_lacking(const Dataset *dataset, size_t variable, Scope *scope, GPtrArray *notes);

/* Drops the incomplete samples or the incomplete features; MISSING_COMMON takes whichever loses
 * fewer observed values. Samples and features with no value at all are dropped first, and are all
 * that MISSING_PAIRWISE drops. */
void missing_drop(const Dataset *dataset, MissingRule rule, Scope *scope, GPtrArray *notes);

#endif
