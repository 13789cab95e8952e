/* Adjusted p-values over a whole family, without sorting it. With m edges, the p-value of rank k is
 * multiplied by m/k (BH: Benjamini and Hochberg 1995), by Σ 1/i times that (BY: Benjamini and
 * Yekutieli 2001), or by m + 1 − k (Holm 1979). The results are then made monotone.
 *
 * The key histogram bounds the adjusted p-values in each of its bins. Exact keys are fetched only
 * for the bins where those bounds leave open a decision, or a value that will be shown. */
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

extern const Procedure by_procedure, bh_procedure, holm_procedure, max_procedure, fdr_procedure;

/* Σ 1/i up to the family's size for BY, and 1 for the others. */
double procedure_factor(const Procedure *procedure, double size);

/* In a family of this size, any key below the result has an adjusted p-value of `most` or more,
 * whatever its rank. */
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
    bool is_empty; /* the edges have no adjusted p-values */
    GArray *steps;
} Correction;

Correction *correction_new(const CorrectionInput *input, Progress *progress, Error *err);

/* One that gives every edge NaN. */
Correction *correction_none(void);

/* From a false discovery rate that is estimated in another way. For each of the KEY_BINS, `counts`
 * has its edges, and `rates` the estimate if those and all stronger ones were kept. An edge's
 * adjusted p-value is the least rate at which it is kept. */
Correction *correction_of_rates(const size_t *counts, const double *rates, double level);

Correction *correction_ref(Correction *correction);
void correction_unref(Correction *correction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Correction, correction_unref)

/* R's p.adjust for a key of the family; an upper bound below `exact_from`. Where more than ten
 * million values had to be exact, they are rounded up by at most 0.01% to bound the memory. */
double correction_adjusted(const Correction *correction, double key);

/* The cut at another level, and how many edges it would keep. It is exact if they all have keys
 * from `exact_from` up, and otherwise may be short by a few bins of the histogram. */
Cut correction_cut_at(const Correction *correction, double level, size_t *kept);

#endif
