/* An analysis in words, for every interface. Each result belongs to the caller. */
#ifndef CORRLENS_WORDS_WORDING_H
#define CORRLENS_WORDS_WORDING_H

#include "analysis/results.h"
#include "words/design_wording.h"

char *wording_source(const AnalysisSettings *settings);     /* "crabs", "assay.csv" */
char *wording_edge(const Cohort *cohort, const Edge *edge); /* "F1–F2" */
char *wording_covariates(const Cohort *cohort);             /* "age, sex" */
char *wording_estimand(const Analysis *analysis);           /* a sentence */
char *wording_axis(const Analysis *analysis);               /* the same as a label */
char *wording_samples(const Analysis *analysis);            /* "n = 600 (301 + 299)" */
char *wording_kept(const Analysis *analysis);               /* "2 of 15 kept" */
char *wording_method(const Analysis *analysis);             /* how means and tests were found */

/* What is known of a feature besides its name, such as an item's wording or an eigengene's hubs; or
 * NULL. It belongs to the dataset. */
const char *feature_description(const Cohort *cohort, size_t feature);

/* "crabs: n = 200; 10 of 10 kept (BY 0.05)" */
char *wording_title(const Analysis *analysis);

/* What the edges are in fact sorted by: with no p-values, "p" becomes "size". */
const char *wording_order(const Analysis *analysis, Sort sort);

/* What an edge is: "covariance", "precision entry". */
const char *wording_noun(const AnalysisSettings *settings);

/* Why there are no p-values, given the penalty that "auto" chose, as a clause; or NULL. */
const char *wording_untested(const Analysis *analysis);

/* What the estimate is called in a heading: "estimate", "difference" or "Δz". */
const char *wording_difference(const Analysis *analysis);

/* "A–B" in `width` columns. Both names are shortened, so that neither end is lost. */
char *wording_pair_within(const char *from, const char *to, int width);

/* "0.31"; or each group's in turn if they differ, "0.31 and 0.4". The penalty must have a lambda.
 */
char *wording_lambda(const Analysis *analysis, int digits);

/* "glasso, λ 0.31 by EBIC"; NULL unless the edges are graphical. */
char *wording_penalty(const Analysis *analysis);

/* What an example or a demo is there to show; NULL for a file. */
const char *wording_look_for(const AnalysisSettings *settings);

/* What was dropped or changed, and why, from the stages that exist. */
GPtrArray *wording_notes(const Analysis *analysis);

#endif
