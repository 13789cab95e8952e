/* What a demo's generator says that an analysis should find. The truth belongs to the estimand:
 * it follows the measure, the covariates and the groups, and not the basis or the folds. */
#ifndef CORRLENS_ANALYSIS_TRUTH_H
#define CORRLENS_ANALYSIS_TRUTH_H

#include "analysis/settings.h"

typedef struct Truth Truth;

/* NULL where it cannot be derived. Without `adjusted` it ignores the cohort's covariates. */
Truth *truth_new(const Settings *settings, const Cohort *cohort, const Measure *measure,
                 bool adjusted);
void truth_free(Truth *truth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Truth, truth_free)

/* The true edge of two of the cohort's features, on the scale of the estimate; NaN for NULL. */
double truth_edge(const Truth *truth, size_t from, size_t to);

/* The true means given the covariates, shaped like cohort->values. */
gsl_matrix *truth_means(const Settings *settings, const Cohort *cohort, Error *err);

#endif
