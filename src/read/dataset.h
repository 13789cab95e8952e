/* Variables measured on samples: what a file or a demo yields. Immutable once built, and shared by
 * reference. */
#ifndef CORRLENS_READ_DATASET_H
#define CORRLENS_READ_DATASET_H

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"

typedef enum { TYPE_NUMBER, TYPE_DECLARED_NUMBER, TYPE_FACTOR } VariableType;

/* A feature is a node of the network unless a setting uses it as a covariate. */
typedef struct {
    bool is_feature;
    bool is_derived; /* from the features, so that it says nothing more about a sample */
    /* It is no part of the assay, even if it is made a feature: it comes from the sheet or from the
     * samples' annotation, or looks like a covariate. */
    bool is_trait;
    VariableType type;
    Names *levels;   /* of a factor, sorted; its values are indices into these */
    char *fault;     /* why this covariate cannot be used, or NULL */
    const char *why; /* why numbers of the main table were taken as a covariate unasked, or NULL */
    char *label;     /* its description or question, as the file gives it; or NULL */
    char *id;        /* its row's ID, if it goes by a label instead; or NULL */
    /* The title and the cell of each of its row's annotation columns in turn, separated by tabs; or
     * NULL. Cells that are missing are left out. */
    char *annotations;
} Variable;

typedef enum {
    COLUMN_ID,
    COLUMN_LABELS,
    COLUMN_ROW_NUMBERS,
    COLUMN_ANNOTATION,
    COLUMN_IGNORED
} ColumnUse;

/* A column of a file, or an ignored row, that is neither a variable nor a sample. */
typedef struct {
    char *name;
    ColumnUse role;
    bool in_sheet;
} OtherColumn;

typedef struct {
    Names *samples;
    Names *names;
    Variable *variables;
    gsl_matrix *values;    /* variables × samples; NaN is missing */
    GPtrArray *notes;      /* what reading left out */
    GPtrArray *reading;    /* how the files were understood */
    GArray *other_columns; /* OtherColumn */
    const char *stamps; /* how its files stood before they were read; interned, and may be NULL */
    bool features_are_complete; /* reading found that none lacks a value; false if not known */
    bool samples_in_columns;
    const char *orientation_reason; /* a clause to follow "because"; NULL for a demo */
    bool orientation_is_inferred;   /* from the table alone, with no sheet or format to tell */
    /* It would differ, or be in doubt, if ReadOptions.mentioned named no variables. */
    bool orientation_follows_mentions;
    /* NULL unless IDs repeat: each sample's ID, and where it stands ("FILE: line 5"). The names in
     * `samples` are then told apart as "7", "7#2". */
    Names *ids, *id_places;
    /* The cells of features, such as "<LOD", that are below a limit of detection; their values are
     * NaN. Each is a size_t, variable * dataset_samples + sample, in rising order. NULL if none. */
    GArray *below_limit;
    size_t second_start; /* the features of a second table are the variables from here on; or 0 */
    bool second_in_columns; /* its samples were */
} Dataset;

/* Takes over both lists of names. The values are unset and every variable is a covariate. */
Dataset *dataset_new(Names *samples, Names *names, Error *err);
Dataset *dataset_ref(Dataset *dataset);
void dataset_unref(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_unref)

static inline size_t dataset_samples(const Dataset *dataset)
{
    return dataset->values->size2;
}

static inline size_t dataset_variables(const Dataset *dataset)
{
    return dataset->values->size1;
}

/* Each sample's ID, repeats included. */
static inline const Names *dataset_ids(const Dataset *dataset)
{
    return dataset->ids ? dataset->ids : dataset->samples;
}

static inline bool dataset_in_second(const Dataset *dataset, size_t variable)
{
    return dataset->second_start > 0 && variable >= dataset->second_start;
}

/* Fails with the variable's fault, if it has one. */
bool dataset_check(const Dataset *dataset, size_t variable, Error *err);

/* Numbers the people of some samples from 0, in order of appearance, and counts them. A person is
 * a value of the variable, or an ID if that is NOT_FOUND. A sample with no value gets NOT_FOUND. */
size_t dataset_number_people(const Dataset *dataset, size_t variable, const GArray *samples,
                             size_t *people);

/* Fails, with both places, if two of the `samples` (indices) have one ID. */
bool dataset_check_ids(const Dataset *dataset, const GArray *samples, Error *err);

/* Whether the cell is among those that are below a limit of detection. */
bool dataset_is_below_limit(const Dataset *dataset, size_t variable, size_t sample);

/* Whether a variable lacks a value in any sample. */
bool dataset_has_gaps(const Dataset *dataset, size_t variable);

/* A variable's values in some samples, whose indices must rise. That is its own row if they are all
 * the samples, and otherwise a copy in `room`. */
const double *dataset_values(const Dataset *dataset, size_t variable, const GArray *samples,
                             double *room);

/* An array of OtherColumn that owns their names. */
GArray *other_columns_new(void);
void other_columns_add(GArray *columns, const char *name, ColumnUse role, bool in_sheet);

static inline void dataset_add_other_column(Dataset *dataset, const char *name, ColumnUse role,
                                            bool in_sheet)
{
    other_columns_add(dataset->other_columns, name, role, in_sheet);
}

/* "ID", "ignored", ... */
const char *column_use_name(ColumnUse role);

/* A value as the user knows it: a level's name or a number. The caller frees it. */
char *dataset_label(const Dataset *dataset, size_t variable, double value);

/* The distinct values that a variable takes in some samples, in order, with their labels. */
typedef struct {
    size_t count;
    double *values;
    Names *labels;
} Levels;

/* `samples` holds indices, or is NULL for all. */
Levels *levels_new(const Dataset *dataset, size_t variable, const GArray *samples);
void levels_free(Levels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Levels, levels_free)

#endif
