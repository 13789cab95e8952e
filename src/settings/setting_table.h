/* A row for each setting: its name, its help, its choices and where Settings holds it. Options,
 * pickers, completion, saved analyses and the manual all read this table. */
#ifndef CORRLENS_SETTINGS_SETTING_TABLE_H
#define CORRLENS_SETTINGS_SETTING_TABLE_H

#include "settings/choices.h"
#include "settings/settings.h"

/* In the order in which the settings of a command line are applied. */
typedef enum {
    SET_FILE,
    SET_EXAMPLE,
    SET_DEMO,
    SET_KNOB,
    SET_META,
    SET_WITH,
    SET_SHEET,
    SET_HEADER,
    SET_SKIP,
    SET_LONG,
    SET_CODES,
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
    SET_SUBSAMPLE,
    SET_WHERE,
    SET_EXCLUDE,
    SET_FEATURES,
    SET_FROM,
    SET_TO,
    SET_TOP_VARIANCE,
    SET_TRANSFORM,
    SET_RESCALE,
    SET_MISSING,
    SET_MIN_PRESENT,
    SET_MIN_COUNT,
    SET_COLLAPSE,
    SET_ADJUST,
    SET_BASIS,
    SET_FOLDS,
    SET_SEED,
    SET_MEAN,
    SET_EDGE,
    SET_BINS,
    SET_PENALTY,
    SET_LAMBDA,
    SET_GAMMA,
    SET_RULE,
    SET_GROUP,
    SET_ALONG,
    SET_POPULATION,
    SET_CLUSTER,
    SET_INFERENCE,
    SET_RESAMPLES,
    SET_LEVEL,
    SET_MARGIN,
    SET_THRESHOLD,
    SET_AT_LEAST,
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
    SET_ISOLATED,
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

typedef enum {
    SETTING_OF_SOURCE,     /* which data: a new value resets the other settings */
    SETTING_OF_READING,    /* how its files are read; or for a demo, a knob */
    SETTING_OF_EDGES,      /* what the edges are, and which are kept */
    SETTING_OF_EXTRAS,     /* of the analysis too, but with no effect on those */
    SETTING_OF_SIMULATION, /* in SimulationSettings */
    SETTING_OF_VIEW        /* in ViewSettings */
} SettingKind;

typedef enum {
    MEMBER_NONE,
    MEMBER_TEXT,  /* const char *, interned */
    MEMBER_COUNT, /* size_t */
    MEMBER_REAL,  /* double */
    MEMBER_KNOBS, /* the array of them */
    MEMBER_FLAG,  /* bool: whether it is the second choice */
    MEMBER_INDEX, /* an enum: the place of the choice */
    MEMBER_ITEM   /* a pointer: the choice's `item` */
} MemberType;

/* A member of Settings. Those of its analysis have the same offsets in AnalysisSettings. */
typedef struct {
    size_t offset, size;
    MemberType type;
} SettingMember;

typedef struct {
    const char *name;
    const char *argument; /* for the help, where there are no choices */
    const char *initial;  /* as it would be typed; NULL for no value */
    const char *section;  /* of the help, on its first setting */
    const char *means;
    SettingKind kind;
    ChoiceList *choice; /* NULL if it takes any text or number */

    /* Where it is held: which choice was made, and the text or number that was given. A setting
     * whose choices are a word and a number needs only the number. */
    SettingMember chosen, value;
    double least, most; /* of a value that is a count */

    /* Optional, for a setting that takes a list of its choices: finds the item that the text stands
     * for, and gives an item's text. */
    gconstpointer (*find_item)(const char *text, Error *err);
    const char *(*item_text)(gconstpointer item);

    /* Optional: refuses a value that has just been stored, or makes the changes that it implies. */
    bool (*follow)(Settings *settings, const Settings *before, Error *err);

    bool repeats;       /* its text has a line for each use */
    bool is_flag;       /* on a command line it needs no value, and then means "yes" */
    bool names_columns; /* its value is a list of variables */
} Setting;

extern const Setting setting_table[SETTING_COUNT];

/* SETTING_COUNT if there is none of that name. */
SettingId setting_find(const char *name);

static inline bool setting_changes_edges(SettingId id)
{
    return setting_table[id].kind <= SETTING_OF_EDGES;
}

/* Refuses what is no whole number in the range. */
bool setting_check_count(double number, double least, double most, Error *err);

#endif
