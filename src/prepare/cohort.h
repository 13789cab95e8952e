/* The transformed block of a dataset that an analysis works on, with its groups.
 * Immutable, and shared by reference. */
#ifndef CORRLENS_PREPARE_COHORT_H
#define CORRLENS_PREPARE_COHORT_H

#include "prepare/missing.h"
#include "prepare/transform.h"

enum { MOST_GROUPS = 2, MOST_FEATURES = 100000 };

typedef struct {
    ScopeOptions scope;
    MissingRule missing;
    const Transform *transform;
    const char *rescale; /* "FEATURE=K", or NULL */
    size_t top_variance; /* 0 keeps all */
    size_t components;   /* principal ones, to adjust for */
} CohortOptions;

typedef struct {
    char *label;     /* NULL when there is only one group */
    double level;    /* of the group variable */
    GArray *members; /* columns of Cohort.values */
} Group;

typedef struct {
    Dataset *dataset;
    Scope *scope;           /* after all dropping */
    gsl_matrix *values;     /* scope->features × scope->samples */
    bool has_gaps;          /* NaN among the values, under pairwise deletion */
    gsl_matrix *components; /* their scores, components × samples; or NULL */
    size_t *people;         /* each sample's, from 0, if specimens repeat; else NULL */
    size_t *units;          /* samples with one number share a fold; NULL if none need to */
    size_t rescaled;        /* the dataset's variable that is multiplied by `factor` */
    double factor;          /* 0 if none is */
    const Transform *transform;
    double *totals; /* each sample's, if the transform needs them; else NULL */
    GPtrArray
        *transformed; /* for each of scope->covariates, its values; NULL if they are as read */
    size_t group_count;
    Group groups[MOST_GROUPS]; /* the reference, then the other */
    GPtrArray *notes;
} Cohort;

Cohort *cohort_new(Dataset *dataset, const CohortOptions *options, Error *err);

/* One sample of a cohort that is made from another. */
typedef struct {
    size_t sample, group;
    size_t person; /* used if the base has people */
    size_t unit;
} Draw;

/* A cohort of the given Draws, which the caller may go on to alter. Units are kept if the base has
 * any, or with `has_copies`. */
Cohort *cohort_derive(const Cohort *base, const GArray *draws, bool has_copies, Error *err);

/* Adds one to such a cohort. A feature is transformed like the others, if its values allow. */
void cohort_add_covariate(Cohort *cohort, size_t variable);

Cohort *cohort_ref(Cohort *cohort);
void cohort_unref(Cohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cohort, cohort_unref)

static inline size_t cohort_features(const Cohort *cohort)
{
    return cohort->scope->features->len;
}

/* Those in the scope, and then the components. */
static inline size_t cohort_covariates(const Cohort *cohort)
{
    return cohort->scope->covariates->len + (cohort->components ? cohort->components->size1 : 0);
}

const char *cohort_feature_name(const Cohort *cohort, size_t feature);
const char *cohort_sample_name(const Cohort *cohort, size_t sample);

/* What --rescale has multiplied a feature by; 1 for the others. */
double cohort_factor(const Cohort *cohort, size_t feature);

/* The position among the cohort's features of a variable of the dataset, or NOT_FOUND. */
size_t cohort_feature_of(const Cohort *cohort, size_t variable);

/* The dataset's value of a variable for one of the cohort's samples. */
double cohort_covariate(const Cohort *cohort, size_t variable, size_t sample);

#endif
