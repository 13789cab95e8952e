/* LIONESS pseudo-values (Kuijjer et al. 2019) for an analysis that has its fit. That of sample i
 * is n × the edge − (n − 1) × the edge without i. The groups are pooled. They are made from
 * the values, or under an adjustment from the residuals, after --within-groups. Neither step is
 * redone when a sample is left out. */
#ifndef CORRLENS_TOPIC_LIONESS_PSEUDO_H
#define CORRLENS_TOPIC_LIONESS_PSEUDO_H

#include "edge/lioness.h"
#include "topic/inquiry.h"

/* Where one of the pooled samples comes from. */
typedef struct {
    size_t sample; /* of the cohort */
    size_t group;
    size_t place; /* among the group's members */
} PooledSample;

typedef struct {
    Lioness *lioness;
    PooledSample *members; /* for each of its samples, in the file's order */
    size_t dropped;        /* samples left out because they lack a feature */
} PseudoValues;

/* Refuses, with the reason, settings that have no pseudo-values. */
bool pseudo_check(const AnalysisSettings *settings, const ViewSettings *view, Error *err);

/* For all the cohort's features; or for an edge's two, which become features 0 and 1. */
PseudoValues *pseudo_values_new(const Analysis *analysis, const ViewSettings *view, Error *err);
PseudoValues *pseudo_values_of_edge(const Analysis *analysis, const ViewSettings *view,
                                    const Edge *edge, Error *err);
void pseudo_free(PseudoValues *pseudo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PseudoValues, pseudo_free)

typedef struct {
    double mean;     /* NaN if the group has no pseudo-values */
    double farthest; /* from the edge of all samples */
    size_t sample;   /* that has it, of the cohort */
} PseudoSummary;

PseudoSummary pseudo_of_group(const PseudoValues *pair, size_t group);

/* The design's comparison of the groups' mean pseudo-values; NaN if it compares none. */
double pseudo_gap(const PseudoValues *pair, const Cohort *cohort);

/* The summaries for the query's edge. */
typedef struct {
    Answer inquiry;
    PseudoSummary groups[MOST_GROUPS];
} PseudoNumbers;

extern const InquiryKind pseudo_numbers_inquiry;

/* The position among the members of the sample with this ID. */
bool pseudo_find_sample(const PseudoValues *pseudo, const Cohort *cohort, const char *id,
                        size_t *out, Error *err);

/* What the pseudo-values are of, as a sentence; and why they have no test. The caller frees them.
 */
char *lioness_estimand(const Analysis *analysis, const ViewSettings *view);
char *lioness_caution(const Analysis *analysis, const ViewSettings *view);

/* The estimand, the sizes, and what is held fixed. The caller frees it. */
char *lioness_summary(const Analysis *analysis, const ViewSettings *view);

/* Names the features that one sample dominates, and says what has no pseudo-values. */
void pseudo_add_notes(GPtrArray *notes, const PseudoValues *pseudo, const Cohort *cohort);

#endif
