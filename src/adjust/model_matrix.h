/* The terms that a group's means are fitted on, as an orthonormal basis. */
#ifndef CORRLENS_ADJUST_MODEL_MATRIX_H
#define CORRLENS_ADJUST_MODEL_MATRIX_H

#include "adjust/basis.h"
#include "prepare/cohort.h"

enum { MOST_TERMS = 1000 };

/* How one covariate enters the model. */
typedef struct {
    const char *name;
    size_t variable;      /* of the dataset, or NOT_FOUND for a component */
    const double *scores; /* of a component or a transformed feature; else NULL */
    bool is_factor;
    size_t terms; /* if numeric */
    const Basis *basis;
} Covariate;

double covariate_value(const Covariate *covariate, const Cohort *cohort, size_t sample);

/* How many terms it has among these samples, before any is found to be redundant. */
size_t covariate_terms(const Covariate *covariate, const Cohort *cohort, const GArray *members);

/* The cohort's covariates. A whole-numbered one with at most 8 values, each seen at least three
 * times in every group where it occurs, is a factor; a two-valued one gets a single term. If `like`
 * is not NULL, its covariates settle which are factors. */
GArray *covariates_new(const Cohort *cohort, const Basis *basis, size_t terms, const GArray *like);

/* The factor that tells people apart among these samples, or NULL. That is the one with the most
 * levels, if it has more of them than samples to a level, or a title such as "subject". */
const Covariate *covariates_person(const GArray *covariates, const Cohort *cohort,
                                   const GArray *members);

/* Whether that rule makes a factor of this numeric variable. */
bool covariate_is_batch_number(const Cohort *cohort, size_t variable);

typedef struct {
    gsl_matrix *q;      /* terms × samples, orthonormal rows; the first is the intercept */
    double *roots;      /* √(weight) of each sample, which q includes; NULL if all weigh alike */
    GPtrArray *terms;   /* their names */
    GPtrArray *dropped; /* names of terms that were constant or followed from earlier ones */
    size_t probes;      /* the last columns of q, which are Probes and not samples */
} ModelMatrix;

/* The model matrix for some of the cohort's samples. O(samples × terms²). */
ModelMatrix *model_matrix_new(const Cohort *cohort, const GArray *covariates, const GArray *members,
                              Error *err);

/* Points at which to predict, which take no part in the fit. One covariate has the given values,
 * and every other is as in the first sample. */
typedef struct {
    size_t covariate;
    const double *values;
    size_t count;
} Probes;

/* The same matrix, with a further column of q for each probe. Use it only to predict them. */
ModelMatrix *model_matrix_probed(const Cohort *cohort, const GArray *covariates,
                                 const GArray *members, const Probes *probes, Error *err);

/* The model with nothing but an intercept. */
ModelMatrix *model_matrix_intercept(const Cohort *cohort, const GArray *members, Error *err);

/* The model with an intercept and the given rows of `values` as its terms. */
ModelMatrix *model_matrix_of_rows(const gsl_matrix *values, const GArray *rows, Error *err);

/* The same terms, for only some of an unweighted model's samples. Any that those cannot estimate
 * are dropped. */
ModelMatrix *model_matrix_among(const ModelMatrix *model, const GArray *places, Error *err);

void model_matrix_free(ModelMatrix *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelMatrix, model_matrix_free)

/* Replaces values by their in-sample residuals. If there are `roots`, both are multiplied by
 * them. */
void model_matrix_remove(const ModelMatrix *model, double *y);

/* The weight of a sample in its own fitted value. */
double model_matrix_leverage(const ModelMatrix *model, size_t sample);

#endif
