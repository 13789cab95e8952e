/* An analysis is its settings and the results of its stages. This is the runner, which computes the
 * stages that a caller asks for, and takes from an earlier analysis those that still hold. The
 * stages themselves are the rows of the table in stages.c. */
#ifndef CORRLENS_ANALYSIS_ANALYSIS_H
#define CORRLENS_ANALYSIS_ANALYSIS_H

#include "analysis/truth.h"
#include "analysis/verdict.h"
#include "module/modules.h"
#include "read/pair_list.h"
#include "settings/setting_table.h"

/* A set of stages, joined by |. Asking for a stage asks for those that it needs. */
typedef enum {
    STAGE_DATASET = 1 << 0,
    STAGE_COHORT = 1 << 1,
    STAGE_FIT = 1 << 2,
    STAGE_TRUTH = 1 << 3,
    STAGE_NETWORK = 1 << 4,
    STAGE_SCAN = 1 << 5,
    STAGE_VERDICT = 1 << 6,
    STAGE_PATH = 1 << 7,
    STAGE_REFERENCE = 1 << 8,
    STAGE_SCORE = 1 << 9,
    STAGE_BOOTSTRAP = 1 << 10,
    STAGE_SHUFFLE = 1 << 11,
    STAGE_PINNED = 1 << 12,
    STAGE_COMPARISON = 1 << 13,
    STAGE_FINDINGS = 1 << 14,
    STAGE_MODULES = 1 << 15,
    STAGE_UNCOLLAPSED = 1 << 16,
    STAGE_POOLED_NULL = 1 << 17,
    STAGE_STABILITY = 1 << 18,

    STAGES_OF_ONE_EDGE = STAGE_NETWORK | STAGE_TRUTH, /* with no pass over the others */
    STAGES_OF_EDGES = STAGE_VERDICT | STAGE_SCORE | STAGE_BOOTSTRAP, /* all that their table has */
    /* What a screen or a verb's summary says. */
    STAGES_SHOWN = STAGES_OF_EDGES | STAGE_COMPARISON | STAGE_FINDINGS
} Stages;

typedef struct Findings Findings;
typedef struct TuningPath TuningPath;
typedef struct Score Score;
typedef struct Comparison Comparison;
typedef struct Stability Stability;
typedef struct Stage Stage;

/* Each result is immutable, and shared by reference. It is NULL until its stage has run, and stays
 * so where the stage does not apply. Before a run, a caller may fill in a reference to a result of
 * its own making, such as a resampled cohort. */
typedef struct Analysis Analysis;
struct Analysis {
    AnalysisSettings settings;
    const char *list_stamps; /* how its @FILEs and its reference stood before they were read */

    Demand demand;
    const GArray
        *factors_like; /* another fit's covariates, which settle what is a factor; or NULL */

    /* Under --collapse, the analysis of the features themselves, with its modules. The dataset is
     * then made of their eigengenes. */
    Analysis *uncollapsed;
    Dataset *dataset;
    Cohort *cohort;
    Fit *fit;
    Findings *findings; /* of the data checks, except in a demo */
    Truth *truth;       /* of a demo, where it can be derived */
    Modules *modules;
    Network *network;
    Scan *scan;
    PooledNull *pooled_null; /* under a threshold that pools permutations */
    Verdict *verdict;
    TuningPath *tuning_path;
    PairList *reference; /* what --reference lists */
    Score *score;        /* where some edges are known */
    Bootstrap *bootstrap;
    Stability *stability; /* of the centralities, under the bootstrap */
    ShuffleCheck *shuffle_check;
    Analysis *pinned;       /* what --pin stands for */
    Comparison *comparison; /* with that */

    const Stage *stages; /* the table */
    Stages done;
};

/* The analysis that read the files and prepared their features. */
static inline const Analysis *analysis_of_files(const Analysis *analysis)
{
    return analysis->uncollapsed ? analysis->uncollapsed : analysis;
}

/* An analysis of other settings, with no results yet. A first one comes from analysis_new. */
Analysis *analysis_derive(const Analysis *from, const AnalysisSettings *settings, Demand demand);
Analysis *analysis_ref(Analysis *analysis);
void analysis_unref(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_unref)

/* Computes the wanted stages that are missing. After a failure those before it remain. */
bool analysis_run(Analysis *analysis, Stages wanted, Progress *progress, Error *err);

/* Takes from `earlier`, which may be NULL, each missing result that its own run would repeat. An
 * edited list is read again; an edited table of data is not, until the user asks. */
void analysis_reuse(Analysis *analysis, const Analysis *earlier);

/* Both, with each of the `earlier` analyses in turn and whatever they have pinned. A stage that
 * must run may also start from one of them, which can move a lasso's fit within its tolerance. */
bool analysis_run_after(Analysis *analysis, const GPtrArray *earlier, Stages wanted,
                        Progress *progress, Error *err);

/* The stages whose results would be others under `other` settings. */
Stages analysis_stale_under(const Analysis *analysis, const AnalysisSettings *other);

/* What the runner gives a stage. */
typedef struct {
    /* A copy with only the stages that it needs, directly or not, and only the settings that those
     * and it name. The other settings have their defaults. The stage stores its result here. */
    Analysis *analysis;
    const GPtrArray *earlier; /* analyses to start from; may be empty */
    Stages wanted;
    Progress *progress;
} StageInput;

/* A row of the table. Lists of settings end with SETTING_COUNT, and may be NULL. */
struct Stage {
    Stages stage;           /* 0 after the last row */
    Stages needs;           /* from earlier rows */
    const SettingId *reads; /* a change in any of these makes the result stale */
    const SettingId *hints; /* it sees these too, but `serves` judges a change in them */
    size_t result;          /* its offset in Analysis; the result is an atomic GRcBox */
    GDestroyNotify release;
    bool (*compute)(const StageInput *input, Error *err);
    /* Optional: whether the earlier result will do, given that `needs` and `reads` are the same. */
    bool (*serves)(const Analysis *earlier, const Analysis *analysis);
    bool sees_all; /* every setting is among its hints */
};

#endif
