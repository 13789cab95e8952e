/* The true distribution of a model's residuals: its variables, less their means given the adjusted
 * ones. It is a mixture of normal distributions, with a component for each level of the stratum and
 * each quadrature node of the uniform variable z; with heavy tails, two. With a skew the components
 * have the right means and covariances, and are not normal. */
#ifndef CORRLENS_DEMO_MIXTURE_H
#define CORRLENS_DEMO_MIXTURE_H

#include "demo/model.h"

typedef struct {
    const bool *given;                /* for each variable, whether it is adjusted for */
    double shares[MOST_MODEL_LEVELS]; /* the levels' relative sizes */
} Population;

typedef struct {
    double weight;     /* the weights sum to 1 */
    Normal *normal;    /* its covariance is conditional on the adjusted variables */
    double *offset;    /* each variable's mean here, less its mean given the adjusted ones */
    GPtrArray *slopes; /* for each adjusted normal variable in turn, every variable's slope on it */
} MixtureComponent;

typedef struct {
    const Model *model;
    Population population;
    GArray *components;
} Mixture;

/* NULL if there is no closed form: a normal variable is adjusted for, and the stratum or z is not.
 * The model and `population->given` must outlive the mixture. */
Mixture *mixture_new(const Model *model, const Population *population);
void mixture_free(Mixture *mixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixture, mixture_free)

static inline const MixtureComponent *mixture_component(const Mixture *mixture, size_t index)
{
    return &g_array_index(mixture->components, MixtureComponent, index);
}

static inline double component_covariance(const MixtureComponent *component, size_t j, size_t k)
{
    return matrix_row(component->normal->covariance, j)[k];
}

/* The residuals' covariance, Σ weight × (covariance + offset_j × offset_k), by the law of total
 * covariance. Exact if the means are at most quadratic in z. */
double mixture_covariance(const Mixture *mixture, size_t j, size_t k);

/* Whether these variables (indices) are jointly normal. */
bool mixture_is_normal(const Mixture *mixture, const GArray *variables);

/* Whether a variable's mean rank is the same for all values of the adjusted variables, so that
 * adjusting its ranks changes nothing. */
bool mixture_has_constant_mean_rank(const Mixture *mixture, size_t variable);

/* Every variable's true mean, given one sample's values of the adjusted variables. */
void mixture_means(const Mixture *mixture, const double *sample, double *out);

#endif
