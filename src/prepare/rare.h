/* Drops features that are counted too seldom to analyse. After division by the library size, zero
 * counts vary only with that size, so such features would all correlate. */
#ifndef CORRLENS_PREPARE_RARE_H
#define CORRLENS_PREPARE_RARE_H

#include "prepare/scope.h"

/* Keeps in the scope the features whose counts, in every group, vary and reach 10 in a quarter of
 * the samples and in at least two. `members` lists each group's samples, as positions in the scope.
 * As in edgeR's filterByExpr, a count is first scaled to the median of `totals`, the library sizes.
 * The dropped features are named in `notes`. Fails if fewer than two are left. */
bool rare_drop(const Dataset *dataset, Scope *scope, const GArray *const *members, size_t groups,
               const double *totals, GPtrArray *notes, Error *err);

#endif
