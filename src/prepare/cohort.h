/* A cohort is the part of a dataset that an analysis works on: its samples and features after all
 * dropping and transforming, and its groups. Immutable, and shared by reference. */
#ifndef CORRLENS_PREPARE_COHORT_H
#define CORRLENS_PREPARE_COHORT_H

#include "prepare/ends.h"
#include "prepare/missing.h"
#include "prepare/transform.h"

/* MOST_GROUPS is the room in every array of groups, and so in every Edge. Figures have a look for
 * each of that many. */
enum { MOST_GROUPS = 5, MOST_FEATURES = 100000 };

/* --min-present: the share of the samples in which a feature must be there, and reach MinCount. */
typedef struct {
    bool is_given; /* else it is "auto" */
    double share;
} MinPresent;

/* --min-count: the least count that makes a feature present. A count of 0 never does. */
typedef struct {
    bool is_given; /* else it is "auto" */
    double count;
} MinCount;

typedef struct {
    ScopeOptions scope;
    EndOptions ends;
    MissingRule missing;
    MinPresent min_present;
    MinCount min_count;
    const Transform *transform;
    const char *rescale; /* "FEATURE=K", or NULL */
    size_t top_variance; /* 0 keeps all */
    size_t components;   /* how many principal components to adjust for */
    bool is_classical;   /* "auto" then means no transform, and MISSING_COMMON */
    /* The data checks will not see the cohort. Its assay, which takes a pass over all the dataset's
     * features, is then examined only if the values depend on it. */
    bool is_never_checked;
    /* MISSING_AUTO leaves gaps among at most this many features, for a reason that lasts. */
    size_t most_with_gaps;
    const char *why_no_gaps;
} CohortOptions;

/* What was chosen where the options said "auto". Each reason is a lasting clause to follow
 * "because", and is NULL unless a choice was made that changes something. */
typedef struct {
    AssayKind assay; /* what the values look like, whatever the transform */
    const char *transform_reason;
    MissingRule missing; /* never MISSING_AUTO */
    const char *missing_reason;
    double min_present;
    const char *min_present_reason;
    bool follow_inference;     /* whether they depend on CohortOptions.is_classical */
    size_t features_with_gaps; /* that pairwise deletion was wanted for; else 0 */
} CohortChoices;

typedef struct {
    char *label;     /* NULL when there is only one group */
    double level;    /* of a band: the mean of the variable along which it lies */
    GArray *members; /* columns of Cohort.values */
} Group;

typedef struct {
    Dataset *dataset;
    Scope *scope;           /* after all dropping */
    gsl_matrix *values;     /* scope->features × scope->samples */
    bool has_gaps;          /* NaN among the values, under pairwise deletion */
    gsl_matrix *components; /* their scores, components × samples; or NULL */
    double component_bias;  /* the correlation that removing them makes; see components_bias */
    size_t *people;         /* each sample's person, from 0; NULL unless people repeat */
    size_t *units;          /* samples with the same number share a fold; NULL if none need to */
    size_t rescaled;        /* the dataset's variable that is multiplied by `factor` */
    double factor;          /* 0 if none is */
    const Transform *transform;        /* that was applied: never "auto" */
    const Transform *second_transform; /* likewise, to a second table; or NULL */
    bool *in_assay;    /* for each variable of the dataset: whether it is normalised with others */
    SampleSizes sizes; /* all 0 unless the transform normalises */
    double closure;    /* the size of correlation that normalising itself makes, or 0 */
    CohortChoices choices;
    const char **why_gone; /* see cohort_why_gone */
    size_t features_lost;  /* how many were dropped for their missing values */
    /* For each of scope->covariates, its transformed values, or NULL if it is used as read. */
    GPtrArray *transformed;
    /* NULL if the family is all pairs. Otherwise the first `from_only` features are at its --from
     * end alone and the last `to_only` at its --to end alone. Those at neither end are left out.
     * A derived cohort has the first two counts alone. */
    End *ends;
    size_t from_only, to_only, at_neither_end;
    size_t *group_of; /* for each sample of the dataset, or NOT_FOUND; NULL without --group */
    size_t group_count;
    Group groups[MOST_GROUPS]; /* the first is the baseline */
    GPtrArray *notes;
} Cohort;

Cohort *cohort_new(Dataset *dataset, const CohortOptions *options, Error *err);

/* Whether a cohort made with its `own` options is what `other` would give. They may differ only in
 * is_classical and in what they say of gaps. */
bool cohort_serves(const Cohort *cohort, const CohortOptions *own, const CohortOptions *other);

/* An empty cohort, for cohort_new and cohort_derive to fill. */
Cohort *cohort_begin(Dataset *dataset, const Transform *transform);

/* One sample of a cohort that is made from another. */
typedef struct {
    size_t sample, group;
    size_t person; /* used if the base has people */
    size_t unit;
} Draw;

/* A cohort of the given Draws from `base`, which the caller may go on to alter. It has `units` if
 * the base has, or if `has_copies` says that a sample may be drawn more than once. */
Cohort *cohort_derive(const Cohort *base, const GArray *draws, bool has_copies, Error *err);

/* Adds a covariate to a derived cohort. If the variable is a feature, it is transformed like the
 * others where its values allow. */
void cohort_add_covariate(Cohort *cohort, size_t variable);

Cohort *cohort_ref(Cohort *cohort);
void cohort_unref(Cohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cohort, cohort_unref)

static inline size_t cohort_features(const Cohort *cohort)
{
    return cohort->scope->features->len;
}

/* The number of covariates: those in the scope, and then the principal components. */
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

/* Why a feature that was asked for is not in the cohort, as in "dropped with no values"; else NULL.
 * A derived cohort does not know. */
const char *cohort_why_gone(const Cohort *cohort, size_t variable);

/* The dataset's value of a variable for one of the cohort's samples. */
double cohort_covariate(const Cohort *cohort, size_t variable, size_t sample);

#endif
