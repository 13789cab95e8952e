/* Every feature's residuals, group by group. Immutable, and shared by reference. */
#ifndef CORRLENS_ADJUST_FIT_H
#define CORRLENS_ADJUST_FIT_H

#include "adjust/balance.h"
#include "adjust/crossfit.h"

typedef struct {
    const Basis *basis;
    size_t terms; /* for each numeric covariate */
    Folds folds;
    size_t seed;
    const GArray *like; /* an earlier fit's covariates, which settle what is a factor and an
                           automatic basis; or NULL */
} FitOptions;

/* An adjusted feature that has gaps is fitted on the samples that have it. */
typedef struct {
    double *weights; /* as Crossfit.weights, for each member; NULL if the group's fit serves */
    size_t terms;
    double effective;
} OwnFit;

typedef struct {
    const Cohort *cohort;
    const size_t *features; /* the cohort's, for each row; NULL if they are all there in order */
    GArray *members;        /* the cohort's samples that are used */
    gsl_matrix *values;     /* features × members; NaN in a gap, or if nothing is left to vary */
    Crossfit *crossfit;     /* NULL when the means were known */
    bool adjusted;          /* false when the features were only centred */
    OwnFit *own_fits;       /* for each of the cohort's features; NULL unless adjusted, with gaps */
    size_t *persons;        /* each member's, from 0, if people are adjusted for; else NULL */
    Balance balance;        /* to the pooled population; all zero unless that is asked for */
} Residuals;

void residuals_clear(Residuals *residuals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Residuals, residuals_clear)

/* Some of the cohort's features, only centred, on the given samples. `features` must outlive it. */
bool residuals_centred(const Cohort *cohort, const size_t *features, size_t count, GArray *members,
                       Residuals *out, Error *err);

/* Two of the rows, fitted afresh on the members that have both. False if those are too few. The
 * two numbers at `features`, which must outlive the result, are set to the cohort's features. */
bool residuals_shared(const Residuals *whole, const size_t *rows, size_t *features, Residuals *out);

size_t residuals_count_shared(const Residuals *whole, const size_t *rows);

/* The cohort's feature that is in a row. */
static inline size_t residuals_feature(const Residuals *residuals, size_t row)
{
    return residuals->features ? residuals->features[row] : row;
}

const char *residuals_name(const Residuals *residuals, size_t feature);

/* A feature's values on these samples, before any centring or adjustment. */
void residuals_raw(const Residuals *residuals, size_t feature, double *out);

/* The number of fitted terms, and the number of independent samples that the residuals are worth.
 */
size_t residuals_terms(const Residuals *residuals);
double residuals_effective(const Residuals *residuals);

typedef struct {
    Cohort *cohort;
    const Basis *basis; /* in force, so never "auto" */
    size_t terms;
    const char *basis_reason; /* why "auto" took a curve, to follow "because"; else NULL */
    GArray *covariates;       /* Covariate */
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
