/* What is done about missing values: counting them, and dropping samples or features. */
#ifndef CORRLENS_PREPARE_MISSING_H
#define CORRLENS_PREPARE_MISSING_H

#include "prepare/losses.h"

/* The shares that may go for the sake of one common set. Losing 5% of the samples widens intervals
 * by under 3%, but a feature takes all its edges with it. */
#define CHEAP_SAMPLES 0.05
#define CHEAP_FEATURES 0.01

typedef enum {
    MISSING_AUTO,
    MISSING_COMMON,
    MISSING_DROP_SAMPLES,
    MISSING_DROP_FEATURES,
    MISSING_PAIRWISE,
    MISSING_HALF_MINIMUM
} MissingRule;

/* Counts the missing values of each of the samples and features, and returns their total. */
size_t missing_tally(const Dataset *dataset, const GArray *samples, const GArray *features,
                     size_t *in_sample, size_t *in_feature);
size_t missing_count(const Dataset *dataset, const Scope *scope);

/* That count, less the cells that are known to be below a limit of detection. */
size_t missing_count_unknown(const Dataset *dataset, const Scope *scope);

/* Puts the mean of the others, or 0, in place of each NaN. Returns whether there were any. */
bool missing_fill_with_mean(double *values, size_t n);

/* Drops the samples that lack the variable, unless that is NOT_FOUND. */
void missing_drop_lacking(const Losses *losses, size_t variable);

/* Drops the features and the samples that have no value at all, and then the features that have one
 * in less than `share` of the samples. Returns whether there were any of those. A sample stays
 * if it has a cell below a limit of detection, to be filled in. */
bool missing_drop_scarce(const Losses *losses, double share);

typedef struct {
    size_t samples, features; /* that remain */
    size_t lost;              /* observed values that go with the others */
} MissingCost;

/* What each rule costs. MISSING_COMMON is whichever of the first two loses less. */
typedef struct {
    MissingCost drop_samples, drop_features;
    MissingCost pairwise; /* which drops nothing */
} MissingCosts;

MissingCosts missing_compare_rules(const Dataset *dataset, const Scope *scope);

/* The rule that drops so little that one common set of samples is worth it, or MISSING_PAIRWISE. */
MissingRule missing_cheap_rule(const Dataset *dataset, const Scope *scope);

/* Drops the incomplete samples or the incomplete features, if the rule is one that does. */
void missing_drop(const Losses *losses, MissingRule rule);

#endif
