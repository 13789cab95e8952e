/* One edge, before and after whatever is removed from its two features. */
#ifndef CORRLENS_TOPIC_PAIR_PAIR_H
#define CORRLENS_TOPIC_PAIR_PAIR_H

#include "analysis/results.h"

/* Whether the edge differs from its marginal one: covariates or other features are removed. */
bool pair_has_residuals(const Analysis *analysis);

/* A report whose every number is NaN. */
EdgeReport pair_no_report(void);

/* One edge of a test, outside any family: it has no adjusted p-value and is neither kept nor not.
 */
EdgeReport pair_report(const Test *test, size_t from, size_t to, double level, size_t samples);

/* The analysis's own report of an edge; or pair_report's, if no threshold has been applied. */
EdgeReport pair_present(const Analysis *analysis, const Edge *edge);

/* A report as from pair_report, for the same measure (Pearson's for a partial correlation), test
 * and samples, with the features only centred. */
bool pair_marginal(const Analysis *analysis, size_t from, size_t to, EdgeReport *out, Error *err);

/* The two features' residuals in a group, as 2 × samples, with `neighbours` regressed out too. */
gsl_matrix *pair_residuals(const Residuals *group, size_t from, size_t to, const GArray *neighbours,
                           Error *err);

/* The cohort's samples that the edge rests on, ascending. */
GArray *pair_samples(const Fit *fit, size_t from, size_t to);

/* The other features that a scatterplot of a graphical edge holds fixed: all if they are few, else
 * the pair's strongest neighbours, which takes a search. Empty for any other edge. */
GArray *pair_neighbours(const Analysis *analysis, const Edge *edge);

/* The points of the edge's scatterplot, as 2 × the cohort's samples; NaN for one that is not used.
 * They are what pair_residuals leaves, or the raw values if `neighbours` is NULL. */
gsl_matrix *pair_points_given(const Analysis *analysis, const Edge *edge, const GArray *neighbours,
                              Error *err);

/* The same, given pair_neighbours if `residual`. */
gsl_matrix *pair_points(const Analysis *analysis, const Edge *edge, bool residual, Error *err);

/* What follows the feature's name on an axis of residuals that are given so many neighbours:
 * " residual", " given the rest". The caller frees it. */
char *pair_suffix(const Analysis *analysis, size_t neighbours);

/* Whether a variable is sound, varies among the cohort's samples, and names neither its groups nor
 * its people. */
bool pair_may_explain(const Cohort *cohort, size_t variable);

/* Fails, saying so, if the edge has no estimate. */
bool pair_check_defined(const Analysis *analysis, const Edge *edge, Error *err);

#endif
