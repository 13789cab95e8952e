/* A demo's population. It may have one discrete variable, the stratum, and one uniform variable, z.
 * Given those, all other variables are jointly normal, until `tails` or `skew` change their shape.
 * The samples and the true edges both come from this one description. */
#ifndef CORRLENS_DEMO_MODEL_H
#define CORRLENS_DEMO_MODEL_H

#include "read/dataset.h"

enum { MOST_MODEL_LEVELS = 3 };

#define WILD_SHARE 0.1 /* of the samples, in a model with heavy tails */

typedef struct Model Model;

/* The normal distribution of the variables in one level of the stratum, at one value of z. */
typedef struct {
    size_t level; /* of the stratum */
    double z;     /* the uniform variable */
    double *mean; /* of each variable */
    gsl_matrix *covariance;
} Normal;

struct Model {
    const double *knobs;
    Names *names; /* the features, and then the covariates */
    size_t features;
    size_t stratum; /* the index of a variable with the values 0, 1, ...; or NOT_FOUND */
    size_t levels;
    size_t sizes[MOST_MODEL_LEVELS];          /* samples in each level, listed in that order */
    bool has_random_levels;                   /* instead, a fair coin gives each sample its level */
    size_t uniform_variable;                  /* the index of the uniform variable, or NOT_FOUND */
    double centres[MOST_MODEL_LEVELS], reach; /* in each level z is uniform on centre ± reach */
    bool is_z_normal; /* instead, z is standard normal, and each level has its part in that range */
    double tails;     /* unless 0, each sample may be wild, with all its noise times this */
    /* Unless 0, each feature x ends as (exp(skew × x) − 1)/skew. The model must then have no normal
     * covariate. */
    double skew;
    /* Fills in the means and covariances, which start at zero. The level and z are set already. */
    void (*law)(const Model *model, Normal *normal);
};

/* A model of n samples, as yet with no variables and no distribution. */
Model *model_new(const double *knobs, size_t n);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Each adds to the variables, the features first. `names` are space-separated. */
void model_add_features(Model *model, const char *names);
void model_add_numbered(Model *model, const char *prefix, size_t count);
void model_add_covariates(Model *model, const char *names);

/* Each adds the stratum: with levels of equal size, or with two of the given sizes. */
void model_add_strata(Model *model, const char *name, size_t levels);
void model_add_groups(Model *model, const char *name, size_t first, size_t second);

size_t model_samples(const Model *model);

Normal *normal_new(const Model *model, size_t level, double z);
void normal_free(Normal *normal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Normal, normal_free)

/* Sets a covariance, on both sides of the diagonal. */
void normal_set_covariance(Normal *normal, size_t j, size_t k, double covariance);

/* Gives the first two variables unit variances and this correlation. */
void normal_correlate(Normal *normal, double r);

/* Adds a latent standard normal factor with loadings λ on the first variables: Σ += λλᵀ. */
void normal_add_factor(Normal *normal, const double *loadings, size_t count);

/* Replaces the features' means and covariances by those that they have after the model's skew. */
void normal_skew(Normal *normal, const Model *model);

/* Fills `values` (variables × samples) in the order that R would with
 *     set.seed(seed); z <- runif(n, centre - reach, centre + reach)   # if the model has z
 *     e <- matrix(rnorm(n * k), n)                                    # for the k other variables
 *     e <- e * ifelse(runif(n) < 0.1, tails, 1)                       # if it has heavy tails
 * and, for each sample, mean + e[i, ] %*% chol(covariance). A normal z is qnorm of a uniform. */
void model_draw(const Model *model, uint32_t seed, gsl_matrix *values);

#endif
