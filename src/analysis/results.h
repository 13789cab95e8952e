/* Reading the results of an analysis that has been run. */
#ifndef CORRLENS_ANALYSIS_RESULTS_H
#define CORRLENS_ANALYSIS_RESULTS_H

#include "analysis/edges.h"
#include "settings/setting_text.h"
#include "settings/validity.h"

/* What is really taken from each feature, whatever the settings ask for. It needs the fit. */
typedef enum { REMOVES_NOTHING, REMOVES_CONSTANT, REMOVES_FITTED_MEAN, REMOVES_TRUE_MEAN } Removal;
Removal analysis_removal(const Analysis *analysis);

/* The two features that "A,B" names, in the cohort's order. */
bool analysis_find_pair(const Analysis *analysis, const char *text, size_t *from, size_t *to,
                        Error *err);

bool analysis_has_intervals(const Analysis *analysis);

/* Everything that is reported of one edge. */
typedef struct {
    Edge edge;
    Uncertainty uncertainty;
    double p_adjusted;
    double kept;         /* 0, 1 or NaN */
    double weight;       /* under a soft threshold */
    double frequency;    /* of being kept, in the bootstrap */
    double p_equivalent; /* under --margin */
    double samples;
    double truth;
    bool is_known; /* to the score */
} EdgeReport;

/* `correction` is from analysis_correction. With NULL, the adjusted p-value is exact for the edges
 * that the demand lists, and an upper bound for weaker ones. */
EdgeReport analysis_report(const Analysis *analysis, const Correction *correction,
                           const Edge *edge);

/* One of the report's estimates or limits, to a precision that suits its standard error. */
Numeral report_number(const EdgeReport *report, double number, bool plus);

/* Whether the estimate is a difference between correlations on Fisher's scale. */
bool analysis_is_fisher_contrast(const Analysis *analysis);

/* Whether it is the contrast of two edges, each of one group. */
bool analysis_has_group_edges(const Analysis *analysis);

#endif
