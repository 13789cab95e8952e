/* One edge, fitted again under other settings or on fewer samples. A refit runs the pipeline
 * itself, so it gives the number that those settings would. Unless the edge is graphical, only its
 * own two features are fitted. */
#ifndef CORRLENS_TOPIC_PAIR_REFIT_H
#define CORRLENS_TOPIC_PAIR_REFIT_H

#include "topic/inquiry.h"

/* The edge that refits start from. It borrows the analysis. */
typedef struct {
    const Analysis *analysis;
    AnalysisSettings settings; /* the analysis's, with no resampling and the default threshold */
    size_t variables[2];       /* the edge's ends, in the dataset */
    bool is_complete; /* no feature lacks a value, so none decides which samples are used */
} BaseEdge;

BaseEdge base_edge_of(const Analysis *analysis, const Edge *edge);

/* Whether a refit takes the same time however many features there are. */
bool refit_is_cheap(const BaseEdge *base);

/* Runs, under other settings, the stages that all pairs share: up to the cohort, or for graphical
 * edges up to the network. Keep the result to ask about one edge after another. */
Analysis *refit_prepare(const BaseEdge *base, const AnalysisSettings *settings, Progress *progress,
                        Error *err);

/* The edge in such an analysis, as from pair_report and with a demo's truth. Fails, saying why, if
 * it is undefined. Unless the edge is graphical, `settings` may have another measure than was
 * prepared. */
bool refit_report(const Analysis *prepared, const BaseEdge *base, const AnalysisSettings *settings,
                  EdgeReport *out, Error *err);

/* Both steps, for settings that are asked about once. It leaves the truth out. */
bool refit_edge(const BaseEdge *base, const AnalysisSettings *settings, EdgeReport *out,
                Progress *progress, Error *err);

/* A cohort of the edge's two features, on some of the analysis's samples (size_t, ascending). The
 * values and components stay those of the whole, and the caller may go on to alter it. */
Cohort *refit_cohort(const BaseEdge *base, const GArray *samples, Error *err);

/* The edge in such a cohort; with nothing removed unless `adjusted`. Pearson's correlation stands
 * in for a partial one. Takes over `cohort`, which may be NULL after a failure. */
bool refit_in_cohort(const BaseEdge *base, Cohort *cohort, bool adjusted, EdgeReport *out,
                     Error *err);

/* A refit for each row of an answer. */
typedef struct RefitLoop RefitLoop;
struct RefitLoop {
    const char *phase; /* for the progress bar */
    size_t count;
    bool parallel;
    void (*each)(const RefitLoop *loop, size_t index, Progress *progress);
    const BaseEdge *base;
    const Answer *answer;  /* whose rows `each` fills */
    const Answer *earlier; /* the last answer about the same analysis, or NULL */
};

/* Calls `each` for 0 to count − 1, with a progress of its own. Fails only if cancelled. */
bool refit_each(const RefitLoop *loop, Progress *progress, Error *err);

#endif
