/* The pipeline: dataset → cohort → fit → network → verdict → course. Each stage is a pure function
 * of the one before it and the settings. */
#ifndef CORRLENS_ANALYSIS_ANALYSIS_H
#define CORRLENS_ANALYSIS_ANALYSIS_H

#include "analysis/truth.h"
#include "analysis/verdict.h"
#include "read/pair_list.h"

typedef struct TuningPath TuningPath;
typedef struct Score Score;
typedef struct Comparison Comparison;

typedef struct Analysis Analysis;
struct Analysis {
    Settings settings;
    Dataset *dataset;
    Cohort *cohort;
    Fit *fit;
    Network *network;
    Verdict *verdict;
    TuningPath *tuning_path; /* only if it was asked for */
    Bootstrap *bootstrap;
    ShuffleCheck *shuffle_check;
    Truth *truth;           /* NULL where it is not known */
    PairList *reference;    /* what --reference lists */
    Score *score;           /* NULL where no edges are known */
    Analysis *pinned;       /* what --pin stands for */
    Comparison *comparison; /* with that */
    Analysis *earlier; /* of the same fit, to start from; may be NULL, and is let go once run */
};

/* An analysis with no stages yet. A caller may give it references to stages that it has already,
 * or a dataset or cohort of its own making. */
Analysis *analysis_new(const Settings *settings);
Analysis *analysis_ref(Analysis *analysis);
void analysis_unref(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_unref)

/* Computes the missing stages up to and including `last`. The network holds on to its `hold`
 * strongest edges. After a failure the stages before it remain. */
bool analysis_run(Analysis *analysis, Stage last, size_t hold, Progress *progress, Error *err);

/* After the fit: the network's test and the truth, with no pass over the edges. That is enough for
 * questions about one edge. */
bool analysis_prepare(Analysis *analysis, Progress *progress, Error *err);

/* What is really taken from each feature, whatever the settings ask for. It needs the fit. */
typedef enum { REMOVES_NOTHING, REMOVES_CONSTANT, REMOVES_FITTED_MEAN, REMOVES_TRUE_MEAN } Removal;
Removal analysis_removal(const Analysis *analysis);

ScopeOptions analysis_scope_options(const Settings *settings);

/* The two features that "A,B" names, in the cohort's order. */
bool analysis_find_pair(const Analysis *analysis, const char *text, size_t *from, size_t *to,
                        Error *err);

static inline const EdgeSource *analysis_source(const Analysis *analysis)
{
    return &analysis->network->test->source;
}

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

EdgeReport analysis_report(const Analysis *analysis, const Correction *correction,
                           const Edge *edge);

/* One of the report's estimates or limits, to a precision that suits its standard error. */
Numeral report_number(const EdgeReport *report, double number, bool plus);

/* Whether the estimate is a difference between correlations on Fisher's scale. */
bool analysis_is_fisher_contrast(const Analysis *analysis);

/* Whether it is the contrast of two edges, each of one group. */
bool analysis_has_group_edges(const Analysis *analysis);

#endif
