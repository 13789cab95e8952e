/* Features that are counted too seldom to analyse. Once counts are divided by the library size, a
 * run of zeros is the library size and nothing else, so such features would all correlate. */
#ifndef CORRLENS_PREPARE_RARE_H
#define CORRLENS_PREPARE_RARE_H

#include "prepare/cohort.h"

/* Keeps in the cohort's scope the features whose counts, in each group, vary and reach 10 in a
 * quarter of the samples and in two at least. As in edgeR's filterByExpr, a count is first scaled
 * to the median of `totals`, the library sizes. Notes the others; fails if fewer than two are left.
 */
bool rare_drop(Cohort *cohort, const double *totals, Error *err);

#endif
