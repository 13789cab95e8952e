#include "demo/model.h"

#include "base/numeric.h"
#include "base/random.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

Model *model_new(const double *knobs, size_t n)
{
    Model *model = NEW(Model, 1);
    *model = (Model){ .knobs = knobs,
                      .names = names_new(),
                      .stratum = NOT_FOUND,
                      .levels = 1,
                      .sizes = { n },
                      .uniform_variable = NOT_FOUND };
    return model;
}

void model_free(Model *model)
{
    g_clear_pointer(&model->names, names_free);
    g_free(model);
}

void model_add_covariates(Model *model, const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    for (size_t v = 0; words[v]; v++)
        names_add(model->names, words[v]);
}

void model_add_features(Model *model, const char *names)
{
    model_add_covariates(model, names);
    model->features = names_count(model->names);
}

void model_add_numbered(Model *model, const char *prefix, size_t count)
{
    for (size_t j = 0; j < count; j++) {
        g_autofree char *name = g_strdup_printf("%s%zu", prefix, j + 1);
        model_add_features(model, name);
    }
}

void model_add_strata(Model *model, const char *name, size_t levels)
{
    const size_t n = model_samples(model);
    model->stratum = names_count(model->names);
    model->levels = levels;
    for (size_t level = 0; level < levels; level++)
        model->sizes[level] = (level + 1) * n / levels - level * n / levels;
    model_add_covariates(model, name);
}

void model_add_groups(Model *model, const char *name, size_t first, size_t second)
{
    model_add_strata(model, name, 2);
    model->sizes[0] = first;
    model->sizes[1] = second;
}

size_t model_samples(const Model *model)
{
    size_t n = 0;
    for (size_t level = 0; level < model->levels; level++)
        n += model->sizes[level];
    return n;
}

static void normal_move(Normal *normal, const Model *model, size_t level, double z)
{
    normal->level = level;
    normal->z = z;
    vector_fill(normal->mean, normal->covariance->size1, 0);
    gsl_matrix_set_zero(normal->covariance);
    if (model->stratum != NOT_FOUND)
        normal->mean[model->stratum] = (double)level;
    if (model->uniform_variable != NOT_FOUND)
        normal->mean[model->uniform_variable] = z;
    model->law(model, normal);
}

Normal *normal_new(const Model *model, size_t level, double z)
{
    const size_t variables = names_count(model->names);
    Normal *normal = NEW(Normal, 1);
    normal->mean = NEW(double, variables);
    normal->covariance = gsl_matrix_alloc(variables, variables);
    normal_move(normal, model, level, z);
    return normal;
}

void normal_free(Normal *normal)
{
    gsl_matrix_free(normal->covariance);
    g_free(normal->mean);
    g_free(normal);
}

void normal_set_covariance(Normal *normal, size_t j, size_t k, double covariance)
{
    matrix_row(normal->covariance, j)[k] = matrix_row(normal->covariance, k)[j] = covariance;
}

void normal_correlate(Normal *normal, double r)
{
    normal_set_covariance(normal, 0, 0, 1);
    normal_set_covariance(normal, 1, 1, 1);
    normal_set_covariance(normal, 0, 1, r);
}

void normal_add_factor(Normal *normal, const double *loadings, size_t count)
{
    for (size_t j = 0; j < count; j++)
        for (size_t k = 0; k < count; k++)
            matrix_row(normal->covariance, j)[k] += loadings[j] * loadings[k];
}

/* The moments of the log-normal distribution: with gⱼ = E exp(s xⱼ) = exp(s μⱼ + s² Σⱼⱼ/2), the
 * mean is (gⱼ − 1)/s and the covariance is gⱼ gₖ (exp(s² Σⱼₖ) − 1)/s². */
void normal_skew(Normal *normal, const Model *model)
{
    const double s = model->skew;
    g_autofree double *g = NEW(double, model->features);
    for (size_t j = 0; j < model->features; j++) {
        const double exponent =
            s * normal->mean[j] + s * s * gsl_matrix_get(normal->covariance, j, j) / 2;
        g[j] = exp(exponent);
        normal->mean[j] = expm1(exponent) / s;
        for (size_t k = 0; k <= j; k++)
            normal_set_covariance(
                normal, j, k,
                g[j] * g[k] * expm1(s * s * gsl_matrix_get(normal->covariance, j, k)) / (s * s));
    }
}

/* The lower Cholesky factor, in place. GSL's refuses a singular matrix, and here the stratum and z
 * have no variance. */
static void factorise(gsl_matrix *covariance)
{
    for (size_t j = 0; j < covariance->size1; j++) {
        double *row = matrix_row(covariance, j);
        for (size_t k = 0; k < j; k++) {
            const double *above = matrix_row(covariance, k);
            row[k] = above[k] > 0 ? (row[k] - vector_dot(row, above, k)) / above[k] : 0;
        }
        row[j] = sqrt(fmax(row[j] - vector_dot(row, row, j), 0));
    }
}

/* Turns one sample's standard normals e into its values, mean + L e. */
static void mix_sample(const Normal *factorised, gsl_matrix *values, size_t sample, double *scratch)
{
    for (size_t v = 0; v < values->size1; v++) {
        scratch[v] = matrix_row(values, v)[sample];
        matrix_row(values, v)[sample] =
            factorised->mean[v] + vector_dot(matrix_row(factorised->covariance, v), scratch, v + 1);
    }
}

/* The value of z that has this share of its level below it. */
static double z_quantile(const Model *model, size_t level, double share)
{
    const double centre = model->centres[level];
    if (!model->is_z_normal)
        return centre + model->reach * (2 * share - 1);
    const double least = gsl_cdf_ugaussian_P(centre - model->reach);
    const double most = gsl_cdf_ugaussian_P(centre + model->reach);
    return gsl_cdf_ugaussian_Pinv(least + share * (most - least));
}

static void mix_level(const Model *model, size_t level, size_t first, gsl_matrix *values)
{
    g_autofree double *scratch = NEW(double, values->size1);
    g_autoptr(Normal) normal = normal_new(model, level, model->centres[level]);
    factorise(normal->covariance);
    for (size_t i = first; i < first + model->sizes[level]; i++) {
        if (model->uniform_variable != NOT_FOUND) {
            const double uniform = matrix_row(values, model->uniform_variable)[i];
            normal_move(normal, model, level, z_quantile(model, level, uniform));
            factorise(normal->covariance);
        }
        mix_sample(normal, values, i, scratch);
    }
}

static void stretch_wild_samples(const Model *model, Random *random, gsl_matrix *values)
{
    for (size_t i = 0; i < values->size2; i++) {
        const bool is_wild = random_uniform(random) < WILD_SHARE;
        for (size_t v = 0; is_wild && v < values->size1; v++)
            matrix_row(values, v)[i] *= v == model->uniform_variable ? 1 : model->tails;
    }
}

static void skew_features(const Model *model, gsl_matrix *values)
{
    for (size_t j = 0; j < model->features; j++)
        for (size_t i = 0; i < values->size2; i++)
            matrix_row(values, j)[i] = expm1(model->skew * matrix_row(values, j)[i]) / model->skew;
}

void model_draw(const Model *model, uint32_t seed, gsl_matrix *values)
{
    Random random;
    random_seed(&random, seed);
    for (size_t i = 0; model->uniform_variable != NOT_FOUND && i < values->size2; i++)
        matrix_row(values, model->uniform_variable)[i] = random_uniform(&random);
    for (size_t v = 0; v < values->size1; v++)
        for (size_t i = 0; v != model->uniform_variable && i < values->size2; i++)
            matrix_row(values, v)[i] = v == model->stratum ? 0 : random_normal(&random);
    if (model->tails != 0)
        stretch_wild_samples(model, &random, values);
    for (size_t level = 0, first = 0; level < model->levels; first += model->sizes[level++])
        mix_level(model, level, first, values);
    if (model->skew != 0)
        skew_features(model, values);
}
