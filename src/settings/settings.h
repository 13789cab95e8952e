/* Everything that a user can choose, as one plain value: copy it by assignment, and never free it.
 * Its strings are interned. Options, pickers, commands and the manual all read setting_table. */
#ifndef CORRLENS_SETTINGS_SETTINGS_H
#define CORRLENS_SETTINGS_SETTINGS_H

#include "demo/demo.h"
#include "edge/measure.h"
#include "infer/threshold.h"
#include "penalty/penalty.h"
#include "read/read_options.h"
#include "settings/example.h"

/* The first stage that a setting changes. */
typedef enum {
    STAGE_READ,
    STAGE_COHORT,
    STAGE_FIT,
    STAGE_NETWORK,
    STAGE_VERDICT,
    STAGE_PATH,
    STAGE_SHUFFLE, /* like the course, it follows the verdict and is made only if asked for */
    STAGE_OUTPUT
} Stage;

typedef enum {
    SET_FILE,
    SET_EXAMPLE,
    SET_DEMO,
    SET_KNOB,
    SET_META,
    SET_ID,
    SET_SAMPLES_IN,
    SET_SAMPLE_COLUMNS,
    SET_LABELS,
    SET_NA,
    SET_ENCODING,
    SET_SEPARATOR,
    SET_DECIMAL,
    SET_AS_FEATURES,
    SET_COVARIATES,
    SET_IGNORE,
    SET_FACTOR,
    SET_NUMERIC,
    SET_CHECKSUM,
    SET_WHERE,
    SET_EXCLUDE,
    SET_FEATURES,
    SET_TOP_VARIANCE,
    SET_TRANSFORM,
    SET_RESCALE,
    SET_MISSING,
    SET_ADJUST,
    SET_BASIS,
    SET_FOLDS,
    SET_SEED,
    SET_MEAN,
    SET_EDGE,
    SET_BINS,
    SET_PENALTY,
    SET_LAMBDA,
    SET_RULE,
    SET_GROUP,
    SET_CLUSTER,
    SET_INFERENCE,
    SET_RESAMPLES,
    SET_LEVEL,
    SET_MARGIN,
    SET_THRESHOLD,
    SET_SIGNED,
    SET_REFERENCE,
    SET_REPLICATES,
    SET_SIZES,
    SET_COMPARE,
    SET_RECORDS,
    SET_SHOW,
    SET_FILTER,
    SET_SORT,
    SET_FORMAT,
    SET_OUTPUT,
    SET_VIEW,
    SET_PAIR,
    SET_FOREST,
    SET_PAIR_PLOT,
    SET_SAMPLE,
    SET_WITHIN_GROUPS,
    SET_COLOUR,
    SET_AGAINST,
    SET_STEP,
    SET_AROUND,
    SET_NODES,
    SET_SORT_NODES,
    SET_MATRIX,
    SET_ZOOM,
    SET_GRAPHICS,
    SET_THREADS,
    SET_PIN,
    SETTING_COUNT
} SettingId;

enum { USUAL_RESAMPLES = 1000, MOST_RESAMPLES = 100000 };

typedef enum { RESAMPLING_NONE, RESAMPLING_BOOTSTRAP, RESAMPLING_PERMUTATION } Resampling;
typedef enum { SHOW_ALL, SHOW_KEPT, SHOW_TOP } Show;
typedef enum { SORT_P, SORT_SIZE, SORT_ESTIMATE, SORT_PAIR, SORT_COUNT } Sort;
typedef enum { FORMAT_AUTO, FORMAT_TSV, FORMAT_CSV, FORMAT_MATRIX, FORMAT_GRAPHML } TableFormat;
typedef enum { GRAPHICS_AUTO, GRAPHICS_CELLS, GRAPHICS_SIXEL } Graphics;
typedef enum {
    VIEW_EDGES,
    VIEW_PAIR,
    VIEW_PATH,
    VIEW_DATA,
    VIEW_SHUFFLE,
    VIEW_MATRIX,
    VIEW_GRAPH,
    VIEW_NODES,
    VIEW_COMPARE,
    VIEW_DEFINITIONS,
    VIEW_DRIVERS,
    VIEW_INFLUENCE,
    VIEW_MEANS,
    VIEW_STEPS,
    VIEW_DEMO,
    VIEW_LAB,
    VIEW_COUNT
} View;
typedef enum {
    STEP_FOLDS,
    STEP_CURVES,
    STEP_RESIDUALS,
    STEP_PRODUCTS,
    STEP_MEANS,
    STEP_DIFFERENCE,
    STEP_COUNT
} Step;
typedef enum { WITHIN_NONE, WITHIN_CENTRE, WITHIN_SCALE } Within;

/* What the caller will read of the tests, beyond the threshold's needs. The rest may be skipped. */
typedef enum {
    READS_ADJUSTED_P,
    READS_DECISIONS, /* which edges are kept; and if p-values decide that, the kept ones' own */
    READS_EVERY_P    /* even those that are adjusted to 1 */
} Reads;

typedef struct {
    const char *text[SETTING_COUNT]; /* each as it would be typed; NULL if it has no value */

    const char *saved; /* the saved analysis that these were opened from, or NULL */
    const Example *example;
    const Demo *demo;
    double knobs[MOST_KNOBS];
    Orientation orientation;
    size_t top_variance;
    const Transform *transform;
    MissingRule missing;
    const char *covariates; /* what --adjust names, less its pc:K */
    size_t components;
    FitOptions fit;
    bool true_means;
    const Measure *measure;
    size_t bins;
    const Penalty *penalty; /* NULL for "auto" */
    Tuning tuning;
    Inference inference;
    Resampling resampling; /* on top of calibrated inference */
    size_t resamples;      /* 0 for "auto" */
    double level;
    double margin; /* NaN for none */
    Threshold threshold;
    Show show;
    size_t show_count;
    Sort sort;
    TableFormat format;
    View view;
    Within within;
    size_t replicates;
    Step step;
    size_t nodes; /* 0 for "auto" */
    size_t zoom;  /* 0 for none */
    Graphics graphics;
    size_t threads;

    Reads reads;
} Settings;

/* One of a setting's fixed values. With an `argument` it is written NAME:VALUE, or as the bare
 * value where the name is "". */
typedef struct {
    const char *name;
    const char *argument;
    const char *means;
    double usual; /* the argument, if none is given; NaN is written "auto" */
} Choice;

/* What the user gave, checked against the setting's choices. */
typedef struct {
    const char *text;
    size_t choice;
    double number; /* the choice's argument */
} Value;

typedef struct {
    const char *name;
    const char *argument; /* for the help, where there are no choices */
    const char *initial;  /* NULL: no value */
    const char *section;  /* of the help, on its first setting */
    const char *means;
    Stage stage;
    bool repeats;                   /* its text has a line for each use */
    bool is_flag;                   /* on a command line it needs no value, and then means "yes" */
    bool names_columns;             /* its value is a list of variables */
    Choice (*choice)(size_t index); /* a NULL name ends them */
    bool (*apply)(Settings *settings, const Value *value, Error *err); /* NULL: text only */
} Setting;

extern const Setting setting_table[SETTING_COUNT];

Settings settings_initial(void);

/* SETTING_COUNT if there is none of that name. */
SettingId setting_find(const char *name);

/* Sets one setting, or leaves all as they were. "" restores the initial value. A new source resets
 * the rest, and brings its own. */
bool settings_set(Settings *settings, SettingId id, const char *text, Error *err);

/* Applies "--name value", "--name=value", "-o FILE" and a data file, in the table's order. */
bool settings_parse(Settings *settings, char *const *arguments, Error *err);

bool settings_have_source(const Settings *settings);

/* Refuses a combination that has no meaning, with the reason; or just such a threshold. */
bool settings_check(const Settings *settings, Error *err);
bool settings_check_threshold(const Settings *settings, Error *err);

/* Whether tests are left out because nothing would use them. */
bool settings_skip_tests(const Settings *settings);

/* Why the edges can have no p-values, as a clause; NULL if the settings allow them. */
const char *settings_untested(const Settings *settings);

/* Whether the penalty estimates a difference directly, so that neither group has edges of its own.
 */
static inline bool settings_direct_difference(const Settings *settings)
{
    return settings->penalty && settings->penalty->is_difference;
}

/* Refuses settings under which shuffled data would not show the null. */
bool settings_check_shuffling(const Settings *settings, Error *err);

Settings settings_without_resampling(const Settings *settings);

static inline size_t settings_resamples(const Settings *settings, size_t usual)
{
    return settings->resamples ? settings->resamples : usual;
}

Recipe settings_recipe(const Settings *settings);

/* The first stage at which the two differ; STAGE_OUTPUT if none before it does. */
Stage settings_first_change(const Settings *a, const Settings *b);

bool settings_equal(const Settings *a, const Settings *b);

typedef struct {
    SettingId id;
    const char *text;
} Assignment;

/* The two halves of settings_parse. The Assignments point into the words. */
GArray *settings_read_words(char *const *arguments, Error *err);
bool settings_assign(Settings *settings, const GArray *assignments, Error *err);

/* The Assignments that turn `from` into `to`, in order. From the initial settings, they are the
 * source and what differs from its own. */
GArray *settings_changes(const Settings *from, const Settings *to);

/* The source and what differs from its own settings, quoted for a shell. The caller frees it. */
char *settings_command_line(const Settings *settings);

/* "spline:4" for a choice with its usual argument, or "spline:DF" as the help shows it. */
char *choice_text(const Choice *choice, bool with_value);

#endif
