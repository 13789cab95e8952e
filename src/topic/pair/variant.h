/* One edge under other settings. It comes from the pipeline itself, so it is the number that those
 * settings give; but unless the edge is graphical, only its own two features are fitted. */
#ifndef CORRLENS_TOPIC_PAIR_VARIANT_H
#define CORRLENS_TOPIC_PAIR_VARIANT_H

#include "topic/inquiry.h"

/* What the variants of one edge share. It borrows the analysis. */
typedef struct {
    const Analysis *analysis;
    AnalysisSettings
        settings;        /* the analysis's, less any resampling and threshold: change a copy */
    size_t variables[2]; /* the edge's ends, in the dataset */
    bool is_complete;    /* no feature lacks a value, so none decides which samples are used */
} Origin;

Origin origin_of(const Analysis *analysis, const Edge *edge);

/* Whether the cost of a refit is free of the number of features. */
bool variant_is_light(const Origin *origin);

/* The stages that other settings give, as far as every pair shares them: up to the cohort, or for
 * graphical edges up to the test. Keep it, to ask about one edge after another. */
Analysis *variant_new(const Origin *origin, const AnalysisSettings *settings, Progress *progress,
                      Error *err);

/* The origin's edge there, as from pair_report and with a demo's truth. Fails, saying why, if it is
 * undefined. Unless the edge is graphical, `settings` may have another measure than the variant. */
bool variant_report(const Analysis *variant, const Origin *origin, const AnalysisSettings *settings,
                    EdgeReport *out, Error *err);

/* Both steps, for settings that are asked about once. It leaves the truth out. */
bool variant_edge(const Origin *origin, const AnalysisSettings *settings, EdgeReport *out,
                  Progress *progress, Error *err);

/* A cohort of the edge's two features, on some of the analysis's samples (size_t, ascending). The
 * values and components stay those of the whole, and the caller may go on to alter it. */
Cohort *variant_cohort(const Origin *origin, const GArray *samples, Error *err);

/* The edge as it is fitted in such a cohort, or without `adjusted`, with nothing removed. Pearson's
 * correlation stands in for a partial one. Takes over `cohort`, which may be NULL after a failure.
 */
bool variant_within(const Origin *origin, Cohort *cohort, bool adjusted, EdgeReport *out,
                    Error *err);

/* Calls `each` for 0 to count − 1, on all threads if it is `parallel`. It is given a progress
 * of its own. False only if cancelled. */
typedef struct RefitLoop RefitLoop;
struct RefitLoop {
    const char *phase;
    size_t count;
    bool parallel;
    void (*each)(const RefitLoop *batch, size_t index, Progress *progress);
    /* For `each` to use: */
    const Origin *origin;
    const Inquiry *answer;  /* whose rows it fills */
    const Inquiry *earlier; /* about the same analysis, or NULL */
};
bool variants_run(const RefitLoop *batch, Progress *progress, Error *err);

#endif
