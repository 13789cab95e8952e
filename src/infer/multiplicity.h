/* Adjusted p-values over the whole family, without sorting it.
 *
 * The census bounds the adjusted p-value in each of its bins. Keys are fetched, and tail
 * probabilities computed, only in the bins where those bounds leave a decision or a listed value
 * open. */
#ifndef CORRLENS_INFER_MULTIPLICITY_H
#define CORRLENS_INFER_MULTIPLICITY_H

#include "base/tail.h"
#include "edge/cut.h"
#include "infer/key_histogram.h"

typedef struct {
    const char *label;
    bool steps_down;     /* Holm; otherwise it steps up, as Benjamini and Hochberg do */
    bool any_dependence; /* multiply by the harmonic number, as Benjamini and Yekutieli do */
} Procedure;

extern const Procedure by_procedure, bh_procedure, holm_procedure, max_procedure;

/* What the procedure multiplies by in a family of this size, beyond the size over the rank. */
double procedure_factor(const Procedure *procedure, double size);

/* Weaker keys than this are adjusted to `most` or more, whatever their rank. */
double procedure_least_key(const Procedure *procedure, NullDistribution null_distribution,
                           size_t size, double most);

typedef struct {
    const EdgeSource *source;
    const KeyHistogram *histogram;
    NullDistribution null_distribution;
    const Procedure *procedure;
    double level;
    double exact_from; /* the weakest key whose adjusted p-value must be exact; may be INFINITY */
} CorrectionInput;

/* Immutable, and shared by reference. */
typedef struct {
    Cut cut; /* exact */
    size_t kept;
    double exact_from;
    bool is_empty; /* the edges have no p-values */
    GArray *steps;
} Correction;

Correction *correction_new(const CorrectionInput *family, Progress *progress, Error *err);
Correction *correction_ref(Correction *correction);
void correction_unref(Correction *correction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Correction, correction_unref)

/* R's p.adjust for a key of the family; an upper bound below `exact_from`. Where more than ten
 * million values had to be exact, they are rounded up by at most 0.01% to bound the memory. */
double correction_adjusted(const Correction *correction, double key);

/* The edges that another level would keep: exact among those with exact values, and else at most
 * a few of the census's bins short. */
size_t correction_kept_at(const Correction *correction, double level);

#endif
