/* What a demo's generator says that an analysis should find. The truth belongs to the estimand:
 * it follows the measure, the covariates and the groups, and not the basis or the folds. */
#ifndef CORRLENS_ANALYSIS_TRUTH_H
#define CORRLENS_ANALYSIS_TRUTH_H

#include "settings/settings.h"

typedef struct Truth Truth;

/* NULL where it cannot be derived. Without `adjusted` it ignores the cohort's covariates. The
 * cohort must outlive the result. */
Truth *truth_new(const AnalysisSettings *settings, const Cohort *cohort, const Measure *measure,
                 bool adjusted);

/* Take and give up a reference; both accept NULL. */
Truth *truth_ref(Truth *truth);
void truth_free(Truth *truth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Truth, truth_free)

/* The true edge of two of the cohort's features, on the scale of the estimate; NaN for NULL. */
double truth_edge(const Truth *truth, size_t from, size_t to);

/* Whether that edge is known and not zero. */
bool truth_is_edge(const Truth *truth, size_t from, size_t to);

/* One group's own true edge; NaN for NULL. */
double truth_group_edge(const Truth *truth, size_t group, size_t from, size_t to);

/* The true means given the covariates, shaped like cohort->values. */
gsl_matrix *truth_means(const AnalysisSettings *settings, const Cohort *cohort, Error *err);

/* What the fit adds to a residual covariance: E[eⱼeₖ], where e is a fitted mean less the true one.
 * It is averaged over each group's samples, and combined as the groups' edges are. NaN unless the
 * edge is a covariance, the means were fitted and the true ones are known. O(samples). */
double truth_remainder(const AnalysisSettings *settings, const Fit *fit, size_t from, size_t to);

#endif
