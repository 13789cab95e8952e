/* Dropping samples and features from a scope, with a record of each loss. */
#ifndef CORRLENS_PREPARE_LOSSES_H
#define CORRLENS_PREPARE_LOSSES_H

#include "prepare/scope.h"

/* It owns none of its members. */
typedef struct {
    const Dataset *dataset;
    Scope *scope;
    GPtrArray *notes;
    const char **why_gone; /* for each variable of the dataset; interned */
} Losses;

/* `goes` has an entry for each of the scope's samples or features, and `why` is a clause such as
 * "dropped with no values". A note names those that go. Both return whether any did. */
bool losses_drop_samples(const Losses *losses, const bool *goes, const char *why);
bool losses_drop_features(const Losses *losses, const bool *goes, const char *why);

#endif
