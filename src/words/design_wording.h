/* A design and its groups in words. A new kind of design adds one row to design_wording.c.
 * The caller frees each `char *`. */
#ifndef CORRLENS_WORDS_DESIGN_WORDING_H
#define CORRLENS_WORDS_DESIGN_WORDING_H

#include "infer/design.h"

typedef struct {
    const DesignKind *kind;
    const char *estimate;        /* as in "the largest difference" */
    const char *of_measure;      /* before a measure's name on an axis: "difference in " */
    const char *null_value;      /* of an edge with no effect: "zero", "the same in both groups" */
    const char *on_fisher_scale; /* follows a comparison of correlations */
    /* The estimate in terms of a phrase for each part. NULL unless the design compares. */
    char *(*formula)(const Cohort *cohort, const GPtrArray *terms, const char *minus);
} DesignWords;

const DesignWords *design_words(const Cohort *cohort);

/* A phrase for each group, joined: "A, B and C". */
char *wording_list(const GPtrArray *terms);

/* The estimate in terms of the groups, with the given word or sign for subtraction: "B minus A",
 * "B − A". NULL unless the design compares groups. */
char *wording_comparison(const Cohort *cohort, const char *minus);

/* The same with a phrase for each group's edge: "0.5 in B less 0.2 in A". */
char *wording_comparison_of(const Cohort *cohort, const GPtrArray *edges, const char *minus);

/* What the sign of an estimate says: "positive", "lower in B", "rises with age". */
char *wording_direction(const Cohort *cohort, bool negative);

/* "BCR/ABL"; or "a=1", for a label that is a number. */
char *wording_group(const Cohort *cohort, size_t group);

/* The same, but NULL where there is only one group. */
char *wording_legend(const Cohort *cohort, size_t group);

/* The phrase if there are several groups, and "" if there is one. */
static inline const char *if_grouped(const Cohort *cohort, const char *phrase)
{
    return design_of(cohort).parts > 1 ? phrase : "";
}

#endif
