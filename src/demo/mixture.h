/* What is left of a model's variables once their true means given some of them are removed: a
 * mixture of normal laws, with a quadrature rule standing for the carrier. */
#ifndef CORRLENS_DEMO_MIXTURE_H
#define CORRLENS_DEMO_MIXTURE_H

#include "demo/model.h"

typedef struct {
    const bool *given;                /* for each variable: it is adjusted for */
    double shares[MOST_MODEL_LEVELS]; /* of each level, in any unit */
} Population;

typedef struct {
    double weight;     /* the parts' sum to 1 */
    Normal *normal;    /* with the covariance that the given variables leave */
    double *offset;    /* each variable's mean here, less its mean given them */
    GPtrArray *slopes; /* on each given normal variable in turn; a double for each variable */
} Part;

typedef struct {
    const Model *model;
    Population population;
    GArray *parts;
} Mixture;

/* NULL where it has no closed form: a normal variable is given, and the stratum or the carrier is
 * not. The model and the population's flags must outlive it. */
Mixture *mixture_new(const Model *model, const Population *population);
void mixture_free(Mixture *mixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixture, mixture_free)

static inline const Part *mixture_part(const Mixture *mixture, size_t index)
{
    return &g_array_index(mixture->parts, Part, index);
}

static inline double part_covariance(const Part *part, size_t j, size_t k)
{
    return matrix_row(part->normal->covariance, j)[k];
}

/* Exact, where means are at most quadratic in the carrier. */
double mixture_covariance(const Mixture *mixture, size_t j, size_t k);

/* Whether these variables (indices) are jointly normal. */
bool mixture_is_normal(const Mixture *mixture, const GArray *variables);

/* Whether a variable's mean rank is the same whatever values are given, so that adjusting its
 * ranks takes nothing from them. */
bool mixture_has_level_ranks(const Mixture *mixture, size_t variable);

/* Every variable's true mean, given one sample's values of the given ones. */
void mixture_means(const Mixture *mixture, const double *sample, double *out);

#endif
