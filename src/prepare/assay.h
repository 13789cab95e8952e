/* The assay is the features that were measured together, and so share a sample's library size or
 * dilution. It is the same whichever of them --features chooses. Traits are no part of it. */
#ifndef CORRLENS_PREPARE_ASSAY_H
#define CORRLENS_PREPARE_ASSAY_H

#include "prepare/scope.h"

typedef enum {
    ASSAY_OTHER,
    ASSAY_COUNTS,        /* of many features that are seldom zero, as from RNA-seq */
    ASSAY_SPARSE_COUNTS, /* of few features, or often zero, as from a microbiome */
    ASSAY_COMPOSITION    /* every sample has the same total */
} AssayKind;

typedef struct {
    const Dataset *dataset;
    const GArray *samples; /* the scope's */
    GArray *parts;         /* its variables, in the dataset's order */
    AssayKind kind;
    bool is_whole; /* the values are whole numbers, or estimated counts that mostly are */
    bool has_zeros;
} Assay;

/* It borrows the dataset and the scope's samples. At most a few passes over the values. */
Assay *assay_new(const Dataset *dataset, const Scope *scope);
void assay_free(Assay *assay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assay, assay_free)

static inline double assay_value(const Assay *assay, size_t part, size_t sample)
{
    const double *row = matrix_row(assay->dataset->values, indices_at(assay->parts, part));
    return row[indices_at(assay->samples, sample)];
}

/* Copies a part's value in each sample to `out`, and returns `out`. */
double *assay_row(const Assay *assay, size_t part, double *out);

/* Each sample's sum over the parts, leaving out missing and negative values. The caller frees it.
 */
double *assay_totals(const Assay *assay);

#endif
