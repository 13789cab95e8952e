/* Every feature's residuals, group by group. Immutable, and shared by reference. */
#ifndef CORRLENS_ADJUST_FIT_H
#define CORRLENS_ADJUST_FIT_H

#include "adjust/crossfit.h"

typedef struct {
    const Basis *basis;
    size_t terms; /* for each numeric covariate */
    Folds folds;
    size_t seed;
    const GArray *like; /* an earlier fit's covariates, which settle what is a factor; or NULL */
} FitOptions;

typedef struct {
    const Cohort *cohort;
    const size_t *features; /* the cohort's, for each row; NULL if they are all there in order */
    GArray *members;        /* the cohort's samples that are used */
    gsl_matrix *values; /* features × members; all NaN for a feature with nothing left to vary */
    Crossfit *crossfit; /* NULL when the means were known */
    bool adjusted;      /* false when the features were only centred */
} Residuals;

void residuals_clear(Residuals *residuals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Residuals, residuals_clear)

/* Some of the cohort's features, only centred, on the given samples. `features` must outlive it. */
bool residuals_centred(const Cohort *cohort, const size_t *features, size_t count, GArray *members,
                       Residuals *out, Error *err);

const char *residuals_name(const Residuals *residuals, size_t feature);

/* A feature's values on these samples, before any centring or adjustment. */
void residuals_raw(const Residuals *residuals, size_t feature, double *out);

/* The number of fitted terms, and the number of independent samples that the residuals are worth.
 */
size_t residuals_terms(const Residuals *residuals);
double residuals_effective(const Residuals *residuals);

typedef struct {
    Cohort *cohort;
    GArray *covariates; /* Covariate */
    Residuals groups[MOST_GROUPS];
    GPtrArray *notes;
} Fit;

/* Fits the means within each group. With `known_means` (shaped like cohort->values) it subtracts
 * those instead. O(features × samples × terms). */
Fit *fit_new(Cohort *cohort, const FitOptions *options, const gsl_matrix *known_means, Error *err);
Fit *fit_ref(Fit *fit);
void fit_unref(Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fit, fit_unref)

size_t fit_samples(const Fit *fit);

/* Whether anything is left of a feature in every group, and how many features that holds for. */
bool fit_varies(const Fit *fit, size_t feature);
size_t fit_varying(const Fit *fit);

/* The people among those samples; 0 unless specimens repeat. */
size_t fit_people(const Fit *fit);

#endif
