/* What the user asked for, as plain values: copy them by assignment, and never free them.
 *
 * Each setting is held once, in the type that the code reads, and code changes one by assigning to
 * it. Only text from a user goes through setting_text.h. Text members are interned, so that they
 * can be compared as pointers, and are NULL where no value was given. */
#ifndef CORRLENS_SETTINGS_SETTINGS_H
#define CORRLENS_SETTINGS_SETTINGS_H

#include "demo/demo.h"
#include "edge/measure.h"
#include "infer/threshold.h"
#include "penalty/penalty.h"
#include "read/read_options.h"
#include "settings/example.h"
#include "settings/view_settings.h"

enum { USUAL_RESAMPLES = 1000, MOST_RESAMPLES = 100000, MOST_COMPONENTS = 100 };

/* --inference. The two that resample start from the calibrated test. */
typedef enum { METHOD_CALIBRATED, METHOD_CLASSICAL, METHOD_BOOTSTRAP, METHOD_PERMUTATION } Method;

/* All that decides the numbers. Each member is the option of that name. */
typedef struct {
    /* The source: one of `read.path`, an example and a demo. */
    ReadOptions read;
    const char *with; /* a second table */
    const Example *example;
    const Demo *demo;
    double knobs[MOST_KNOBS];
    const char *saved;    /* the saved analysis that these were opened from */
    const char *checksum; /* of the files, as that recorded them */

    size_t subsample;  /* 0 for all */
    const char *where; /* a condition on each line */
    const char *exclude, *features;
    EndOptions ends;            /* --from and --to */
    size_t top_variance;        /* 0 for all */
    const Transform *transform; /* as asked; Cohort.transform is what was done */
    const char *rescale;
    MissingRule missing;
    MinPresent min_present;
    MinCount min_count;
    bool collapses; /* each module is replaced by its eigengene */
    const char *group, *along, *cluster;
    bool population_is_pooled;

    const char *adjust; /* columns, and perhaps pc:K */
    const Basis *basis;
    size_t basis_terms; /* for each numeric covariate */
    Folds folds;
    size_t seed;
    bool true_means;

    const Measure *measure;
    size_t bins;            /* 0 for "auto" */
    const Penalty *penalty; /* NULL for "auto" */
    Tuning tuning;          /* --lambda and --rule; settings_tuning adds the seed and gamma */
    double gamma;
    Method method;
    size_t resamples; /* 0 for "auto" */

    double level;
    double margin; /* NaN for none */
    Threshold threshold;
    const char *reference;
    const char *pin; /* see pin.h */
    size_t threads;
} AnalysisSettings;

/* How `corrlens simulate` and the lab repeat an analysis. */
typedef struct {
    size_t replicates;
    const char *sizes, *compare, *records;
} SimulationSettings;

/* Everything that a command line or a saved analysis says. */
typedef struct {
    AnalysisSettings analysis;
    SimulationSettings simulation;
    ViewSettings view;
} Settings;

/* Each of these makes one choice, and changes the others that it rules out. A measure that is not
 * graphical drops the penalty. A penalty implies partial correlations, and drops another penalty's
 * lambda; NULL is "auto". */
void settings_choose_measure(AnalysisSettings *settings, const Measure *measure);
void settings_choose_penalty(AnalysisSettings *settings, const Penalty *penalty);
void settings_reset_threshold(AnalysisSettings *settings); /* to "auto" */

/* Replaces "auto" for the transform, missing values and the basis by what 0.1.0 did by default:
 * none, common and linear. */
void settings_take_data_as_given(AnalysisSettings *settings);

bool settings_have_source(const AnalysisSettings *settings);
bool settings_same_source(const AnalysisSettings *a, const AnalysisSettings *b);

/* Whether an item of --adjust, or the rest of its list from there, starts with pc:K. */
bool adjust_names_components(const char *item);

/* The K of --adjust pc:K: 0 if there is none, and NaN if it is no number. */
double adjust_components(const char *adjust);

/* The settings in the forms that the engine takes. */
ReadOptions settings_read_options(const AnalysisSettings *settings);
ScopeOptions settings_scope_options(const AnalysisSettings *settings);
CohortOptions settings_cohort_options(const AnalysisSettings *settings);
FitOptions settings_fit_options(const AnalysisSettings *settings);
Tuning settings_tuning(const AnalysisSettings *settings);
EstimatorOptions settings_recipe(const AnalysisSettings *settings);

static inline size_t settings_components(const AnalysisSettings *settings)
{
    return (size_t)adjust_components(settings->adjust);
}

static inline Inference settings_inference(const AnalysisSettings *settings)
{
    return settings->method == METHOD_CLASSICAL ? INFERENCE_CLASSICAL : INFERENCE_CALIBRATED;
}

static inline bool settings_use_resampling(const AnalysisSettings *settings)
{
    return settings->method == METHOD_BOOTSTRAP || settings->method == METHOD_PERMUTATION;
}

static inline size_t settings_resamples(const AnalysisSettings *settings, size_t usual)
{
    return settings->resamples ? settings->resamples : usual;
}

static inline bool settings_are_clustered(const AnalysisSettings *settings)
{
    return settings->cluster && !text_among(settings->cluster, "none");
}

/* Whether edges are compared between groups of samples: levels of a column, or bands of one. */
static inline bool settings_compare_groups(const AnalysisSettings *settings)
{
    return settings->group || settings->along;
}

/* Whether the penalty estimates a difference directly, so that neither group has its own edges. */
static inline bool settings_direct_difference(const AnalysisSettings *settings)
{
    return settings->penalty && settings->penalty->is_difference;
}

#endif
