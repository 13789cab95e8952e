/* Transformations of the features, applied before anything is adjusted or measured. */
#ifndef CORRLENS_PREPARE_TRANSFORM_H
#define CORRLENS_PREPARE_TRANSFORM_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *means;
    /* Transforms one feature's n values in place; NULL leaves them. */
    void (*apply)(double *values, size_t n, const double *totals);
    bool needs_totals;             /* each sample's sum over all features */
    bool (*accepts)(double value); /* NULL accepts all */
    const char *needs;             /* what it accepts, and what to do otherwise */
} Transform;

extern const Transform transforms[]; /* ends with a NULL name */

#endif
