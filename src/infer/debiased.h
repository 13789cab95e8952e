/* Partial correlations with a test, from a nodewise lasso (Liu 2013; Xia, Cai and Cai 2015).
 *
 * Each feature is refitted by least squares on the neighbours that the lasso chose. Where neither
 * of a pair chose the other, the edge is the correlation of their residuals, as in Liu's statistic.
 * Where one did, that correlation is biased. Liu corrects it to first order, which fails for strong
 * edges in small groups; here both are refitted on all their other neighbours, which is exact.
 * Either way the edge is a cosine, and gets the same jackknife as any correlation. */
#ifndef CORRLENS_INFER_DEBIASED_H
#define CORRLENS_INFER_DEBIASED_H

#include "edge/estimator.h"
#include "penalty/penalty.h"

/* `data` must outlive the result. `lasso` gives the neighbours. A feature keeps at most 50 of them,
 * and at most (fewest − 3)/3, where `fewest` is the least effective sample size of the groups that
 * are compared. A feature that its neighbours fit exactly has NaN edges. */
Estimator *debiased_new(const GroupData *data, const Graph *lasso, double effective, double fewest,
                        Inference inference, const Progress *progress, Error *err);

#endif
