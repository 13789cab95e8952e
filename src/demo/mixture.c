#include "demo/mixture.h"

#include "base/numeric.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

/* Integrals over z use composite Gauss-Legendre quadrature with three nodes, which is exact for
 * polynomials of degree 5 (Abramowitz and Stegun 1964, 25.4.29). Where z is itself a feature, no
 * noise smooths the integrand, and many pieces are needed. */
enum { NODES = 3, FEW_PIECES = 3, NORMAL_PIECES = 24, MANY_PIECES = 256 };

#define TOLERANCE 1e-12

static size_t variables_of(const Mixture *mixture)
{
    return names_count(mixture->model->names);
}

static bool is_given(const Mixture *mixture, size_t variable)
{
    return variable != NOT_FOUND && mixture->population.given[variable];
}

static bool is_given_normal(const Mixture *mixture, size_t variable)
{
    return is_given(mixture, variable) && variable != mixture->model->stratum &&
           variable != mixture->model->uniform_variable;
}

static void component_clear(gpointer item)
{
    MixtureComponent *component = item;
    normal_free(component->normal);
    g_free(component->offset);
    g_ptr_array_unref(component->slopes);
}

static GArray *components_new(void)
{
    GArray *components = g_array_new(FALSE, FALSE, sizeof(MixtureComponent));
    g_array_set_clear_func(components, component_clear);
    return components;
}

/* Conditions a normal distribution on variable g: Σ_jk −= Σ_jg Σ_gk / Σ_gg.
 * Returns the slopes, Σ_jg / Σ_gg. */
static double *condition_on(gsl_matrix *covariance, size_t given)
{
    const size_t count = covariance->size1;
    g_autofree double *with = g_memdup2(matrix_row(covariance, given), count * sizeof(double));
    double *slopes = NEW(double, count);
    for (size_t j = 0; with[given] > TOLERANCE && j < count; j++) {
        slopes[j] = with[j] / with[given];
        for (size_t k = 0; k < count; k++)
            matrix_row(covariance, j)[k] -= slopes[j] * with[k];
    }
    return slopes;
}

/* `spread` multiplies the noise. */
static void add_component(GArray *components, const Mixture *mixture, size_t level, double z,
                          double weight, double spread)
{
    if (weight <= 0)
        return;
    const MixtureComponent component = { weight, normal_new(mixture->model, level, z),
                                         NEW(double, variables_of(mixture)),
                                         g_ptr_array_new_with_free_func(g_free) };
    if (spread != 1)
        gsl_matrix_scale(component.normal->covariance, spread * spread);
    if (mixture->model->skew != 0)
        normal_skew(component.normal, mixture->model);
    for (size_t v = 0; v < variables_of(mixture); v++)
        if (is_given_normal(mixture, v))
            g_ptr_array_add(component.slopes, condition_on(component.normal->covariance, v));
    g_array_append_val(components, component);
}

static void add_components(GArray *components, const Mixture *mixture, size_t level, double z,
                           double weight)
{
    const double wild = mixture->model->tails != 0 ? WILD_SHARE : 0;
    add_component(components, mixture, level, z, weight * (1 - wild), 1);
    add_component(components, mixture, level, z, weight * wild, mixture->model->tails);
}

/* The density of z in a level, as a multiple of the uniform density on that level's range. */
static double relative_density(const Model *model, size_t level, double z)
{
    if (!model->is_z_normal)
        return 1;
    const double mass = gsl_cdf_ugaussian_P(model->centres[level] + model->reach) -
                        gsl_cdf_ugaussian_P(model->centres[level] - model->reach);
    return 2 * model->reach * gsl_ran_ugaussian_pdf(z) / mass;
}

static void add_level(Mixture *mixture, size_t level, double share)
{
    static const double node[NODES] = { -1, 0, 1 };
    static const double weight[NODES] = { 5.0 / 18, 8.0 / 18, 5.0 / 18 };
    const Model *model = mixture->model;
    if (model->uniform_variable == NOT_FOUND) {
        add_components(mixture->components, mixture, level, 0, share);
        return;
    }
    const size_t pieces = model->uniform_variable < model->features ? MANY_PIECES
                          : model->is_z_normal                      ? NORMAL_PIECES
                                                                    : FEW_PIECES;
    for (size_t piece = 0; piece < pieces; piece++) {
        for (size_t i = 0; i < NODES; i++) {
            const double along = (double)(2 * piece + 1) + node[i] * sqrt(0.6) - (double)pieces;
            const double z = model->centres[level] + model->reach * along / (double)pieces;
            add_components(mixture->components, mixture, level, z,
                           share * weight[i] * relative_density(model, level, z) / (double)pieces);
        }
    }
}

/* The components that a sample with this value of z can have come from. */
static GArray *components_at(const Mixture *mixture, double z)
{
    const Model *model = mixture->model;
    GArray *components = components_new();
    for (size_t level = 0; level < model->levels; level++)
        if (fabs(z - model->centres[level]) <= model->reach + TOLERANCE)
            add_components(components, mixture, level, z,
                           mixture->population.shares[level] * relative_density(model, level, z));
    return components;
}

/* Updates a component's means for the sample's values of the adjusted normal variables. */
static void condition_on_sample(const Mixture *mixture, const MixtureComponent *component,
                                const double *sample, double *mean)
{
    for (size_t v = 0, turn = 0; turn < component->slopes->len; v++) {
        if (!is_given_normal(mixture, v))
            continue;
        const double *slopes = component->slopes->pdata[turn++];
        const double deviation = sample[v] - mean[v];
        for (size_t j = 0; j < variables_of(mixture); j++)
            mean[j] += slopes[j] * deviation;
    }
}

void mixture_means(const Mixture *mixture, const double *sample, double *out)
{
    const Model *model = mixture->model;
    g_autoptr(GArray) components = is_given(mixture, model->uniform_variable)
                                       ? components_at(mixture, sample[model->uniform_variable])
                                       : g_array_ref(mixture->components);
    const MixtureComponent *last = NULL;
    double total = 0;
    vector_fill(out, variables_of(mixture), 0);
    for (size_t i = 0; i < components->len; i++) {
        const MixtureComponent *component = &g_array_index(components, MixtureComponent, i);
        if (is_given(mixture, model->stratum) &&
            sample[model->stratum] != (double)component->normal->level)
            continue;
        last = component;
        total += component->weight;
        for (size_t v = 0; v < variables_of(mixture); v++)
            out[v] += component->weight / total * (component->normal->mean[v] - out[v]);
    }
    /* If there are slopes, only one component fits the sample; mixture_new sees to that. */
    if (last)
        condition_on_sample(mixture, last, sample, out);
}

/* Whether the adjusted variables determine which component a sample is from. */
static bool component_is_determined(const Mixture *mixture)
{
    const Model *model = mixture->model;
    const bool one_level = mixture_component(mixture, 0)->normal->level ==
                           mixture_component(mixture, mixture->components->len - 1)->normal->level;
    return (one_level || is_given(mixture, model->stratum)) &&
           (model->uniform_variable == NOT_FOUND || is_given(mixture, model->uniform_variable));
}

static void set_offsets(Mixture *mixture)
{
    const size_t count = variables_of(mixture);
    g_autofree double *expected = NEW(double, count);
    for (size_t i = 0; i < mixture->components->len; i++) {
        const MixtureComponent *component = mixture_component(mixture, i);
        if (i == 0 || is_given(mixture, mixture->model->uniform_variable) ||
            component->normal->level != component[-1].normal->level)
            mixture_means(mixture, component->normal->mean, expected);
        for (size_t v = 0; v < count; v++)
            component->offset[v] = component->normal->mean[v] - expected[v];
    }
}

Mixture *mixture_new(const Model *model, const Population *population)
{
    g_autoptr(Mixture) mixture = NEW(Mixture, 1);
    *mixture = (Mixture){ model, *population, components_new() };
    const double total = vector_sum(population->shares, model->levels);
    for (size_t level = 0; total > 0 && level < model->levels; level++)
        add_level(mixture, level, population->shares[level] / total);
    if (mixture->components->len == 0)
        return NULL;
    if (component_is_determined(mixture))
        return g_steal_pointer(&mixture);
    if (mixture_component(mixture, 0)->slopes->len > 0)
        return NULL;
    set_offsets(mixture);
    return g_steal_pointer(&mixture);
}

void mixture_free(Mixture *mixture)
{
    g_array_unref(mixture->components);
    g_free(mixture);
}

double mixture_covariance(const Mixture *mixture, size_t j, size_t k)
{
    double sum = 0;
    for (size_t i = 0; i < mixture->components->len; i++) {
        const MixtureComponent *component = mixture_component(mixture, i);
        sum += component->weight * (component_covariance(component, j, k) +
                                    component->offset[j] * component->offset[k]);
    }
    return sum;
}

static bool components_agree(const MixtureComponent *a, const MixtureComponent *b, size_t j,
                             size_t k)
{
    return fabs(a->offset[j] - b->offset[j]) < TOLERANCE &&
           fabs(component_covariance(a, j, k) - component_covariance(b, j, k)) < TOLERANCE;
}

bool mixture_is_normal(const Mixture *mixture, const GArray *variables)
{
    for (size_t i = 1; i < mixture->components->len; i++)
        for (size_t j = 0; j < variables->len; j++)
            for (size_t k = 0; k <= j; k++)
                if (!components_agree(mixture_component(mixture, 0), mixture_component(mixture, i),
                                      indices_at(variables, j), indices_at(variables, k)))
                    return false;
    return true;
}

/* True if neither the stratum nor z is adjusted for, if no component has an offset, or if all
 * levels have the same distribution. */
bool mixture_has_constant_mean_rank(const Mixture *mixture, size_t variable)
{
    const Model *model = mixture->model;
    const bool is_z_given = is_given(mixture, model->uniform_variable);
    bool centred = true;
    bool alike = !is_z_given;
    size_t in_level = 0;
    for (size_t i = 0; i < mixture->components->len; i++) {
        const MixtureComponent *component = mixture_component(mixture, i);
        in_level =
            i > 0 && component->normal->level == component[-1].normal->level ? in_level + 1 : 0;
        centred &= fabs(component->offset[variable]) < TOLERANCE;
        alike &=
            components_agree(component, mixture_component(mixture, in_level), variable, variable);
    }
    return centred || alike || !(is_z_given || is_given(mixture, model->stratum));
}
