/* A demo's population. Given a stratum and a uniform "carrier", each of them optional, all other
 * variables are jointly normal. Both the samples and the truth come from this one description. */
#ifndef CORRLENS_DEMO_MODEL_H
#define CORRLENS_DEMO_MODEL_H

#include "read/dataset.h"

enum { MOST_MODEL_LEVELS = 3 };

typedef struct Model Model;

/* The normal law at one place. */
typedef struct {
    size_t level; /* of the stratum */
    double z;     /* the carrier */
    double *mean; /* of each variable */
    gsl_matrix *covariance;
} Normal;

struct Model {
    const double *knobs;
    Names *names; /* the features, and then the covariates */
    size_t features;
    size_t stratum; /* a variable with the values 0, 1, ...; or NOT_FOUND */
    size_t levels;
    size_t sizes[MOST_MODEL_LEVELS]; /* the samples of each level, which come level after level */
    bool is_tossed;                  /* instead, a fair coin gives each sample its level */
    size_t carrier;                  /* a variable, or NOT_FOUND */
    double centres[MOST_MODEL_LEVELS], reach; /* in each level it is uniform on centre ± reach */
    /* Fills in the means and covariances, which start at zero. The stratum and the carrier are
     * set already. */
    void (*law)(const Model *model, Normal *normal);
};

/* n samples with no stratum or carrier, and as yet no variables and no law. */
Model *model_new(const double *knobs, size_t n);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Each adds to the variables, the features first. `names` are space-separated. */
void model_add_features(Model *model, const char *names);
void model_add_numbered(Model *model, const char *prefix, size_t count);
void model_add_covariates(Model *model, const char *names);

/* Adds the stratum, and shares the samples out evenly; or as two groups of the given sizes. */
void model_add_strata(Model *model, const char *name, size_t levels);
void model_add_groups(Model *model, const char *name, size_t first, size_t second);

size_t model_samples(const Model *model);

Normal *normal_new(const Model *model, size_t level, double z);
void normal_free(Normal *normal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Normal, normal_free)

/* Sets a covariance, on both sides of the diagonal. */
void normal_link(Normal *normal, size_t j, size_t k, double covariance);

/* Gives the first two variables unit variances and this correlation. */
void normal_correlate(Normal *normal, double r);

/* Adds what a hidden standard normal contributes, given its loadings on the first variables. */
void normal_add_factor(Normal *normal, const double *loadings, size_t count);

/* Fills `values` (variables × samples) in the order that R would with
 *     set.seed(seed); z <- runif(n, centre - reach, centre + reach)   # if there is a carrier
 *     e <- matrix(rnorm(n * k), n)                                    # for the k other variables
 * and, for each sample, mean + e[i, ] %*% chol(covariance). */
void model_draw(const Model *model, uint32_t seed, gsl_matrix *values);

#endif
