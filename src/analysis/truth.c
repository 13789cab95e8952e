#include "analysis/truth.h"

#include "base/numeric.h"
#include "demo/mixture.h"
#include "infer/design.h"

#include <gsl/gsl_linalg.h>

/* The most features whose edges are worked out one by one, where no formula gives them all. */
enum { MOST_ONE_BY_ONE = 12 };

struct Truth {
    Design design;
    Scale scale;
    gsl_matrix *edges[MOST_GROUPS]; /* features × features, for each part of the design */
};

/* A cohort, as a part of its demo's population. */
typedef struct {
    const AnalysisSettings *settings;
    const Cohort *cohort;
    Model *model;
    bool *given; /* for each variable */
} DemoCohort;

static void demo_cohort_free(DemoCohort *demo)
{
    model_free(demo->model);
    g_free(demo->given);
    g_free(demo);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DemoCohort, demo_cohort_free)

/* Whether samples are chosen and grouped by nothing but their stratum. */
static bool keeps_strata_whole(const DemoCohort *demo)
{
    const Scope *scope = demo->cohort->scope;
    const char *where = demo->settings->where;
    g_auto(GStrv) conditions = g_strsplit(where ? where : "", "\n", -1);
    for (size_t c = 0; conditions[c]; c++) {
        size_t variable = 0;
        const char *values = NULL;
        Error err;
        if (!scope_split(demo->cohort->dataset, conditions[c], &variable, &values, &err) ||
            variable != demo->model->stratum)
            return false;
    }
    return scope->cluster == NOT_FOUND &&
           (scope->group == NOT_FOUND || scope->group == demo->model->stratum);
}

/* NULL if the settings leave the demo's own model. */
static DemoCohort *demo_cohort_new(const AnalysisSettings *settings, const Cohort *cohort,
                                   bool adjusted)
{
    if (!settings->demo || cohort->transform->apply || (adjusted && cohort->components))
        return NULL;
    g_autoptr(DemoCohort) demo = NEW(DemoCohort, 1);
    *demo = (DemoCohort){ settings, cohort, demo_model(settings->demo, settings->knobs),
                          NEW(bool, dataset_variables(cohort->dataset)) };
    for (size_t c = 0; adjusted && c < cohort->scope->covariates->len; c++)
        demo->given[indices_at(cohort->scope->covariates, c)] = true;
    return keeps_strata_whole(demo) ? g_steal_pointer(&demo) : NULL;
}

/* The law of a group's samples that have both features. Strata whose sizes are set by design weigh
 * what is left of them, so the truth follows --where, --exclude and missing values. */
static Mixture *mixture_of(const DemoCohort *demo, size_t group, size_t from, size_t to)
{
    const Cohort *cohort = demo->cohort;
    const Model *model = demo->model;
    const GArray *members = cohort->groups[group].members;
    Population population = { .given = demo->given };
    for (size_t m = 0; m < members->len; m++) {
        const size_t i = indices_at(members, m);
        if (isnan(matrix_row(cohort->values, from)[i] + matrix_row(cohort->values, to)[i]))
            continue;
        const size_t level =
            model->levels > 1 ? (size_t)cohort_covariate(cohort, model->stratum, i) : 0;
        population.shares[level] = model->has_random_levels ? 1 : population.shares[level] + 1;
    }
    return mixture_new(model, &population);
}

static size_t variable_of(const DemoCohort *demo, size_t feature)
{
    return indices_at(demo->cohort->scope->features, feature);
}

/* The edges among some of the features (indices), from their covariances; or NULL. */
static gsl_matrix *closed_form(const DemoCohort *demo, const Measure *measure,
                               const Mixture *mixture, const GArray *features)
{
    g_autoptr(GArray) variables = indices_new();
    for (size_t j = 0; j < features->len; j++)
        g_array_append_vals(variables, &(size_t){ variable_of(demo, indices_at(features, j)) }, 1);
    if (!measure->truth || (measure->truth_needs_normal && !mixture_is_normal(mixture, variables)))
        return NULL;
    g_autoptr(gsl_matrix) edges = gsl_matrix_alloc(features->len, features->len);
    for (size_t j = 0; j < features->len; j++)
        for (size_t k = 0; k < features->len; k++)
            matrix_row(edges, j)[k] =
                mixture_covariance(mixture, indices_at(variables, j), indices_at(variables, k)) *
                cohort_factor(demo->cohort, indices_at(features, j)) *
                cohort_factor(demo->cohort, indices_at(features, k));
    return measure->truth(edges) ? g_steal_pointer(&edges) : NULL;
}

static double by_quadrature(const DemoCohort *demo, const Measure *measure, const Mixture *mixture,
                            const GArray *pair, size_t bins)
{
    size_t ends[2];
    double factors[2];
    for (size_t end = 0; end < 2; end++) {
        ends[end] = variable_of(demo, indices_at(pair, end));
        factors[end] = cohort_factor(demo->cohort, indices_at(pair, end));
        if (measure->adjusts_ranks && !mixture_has_constant_mean_rank(mixture, ends[end]))
            return NAN;
    }
    g_autofree Bivariate *parts = NEW(Bivariate, mixture->components->len);
    for (size_t i = 0; i < mixture->components->len; i++) {
        const MixtureComponent *component = mixture_component(mixture, i);
        parts[i].weight = component->weight;
        parts[i].covariance =
            component_covariance(component, ends[0], ends[1]) * factors[0] * factors[1];
        for (size_t end = 0; end < 2; end++) {
            parts[i].mean[end] = component->offset[ends[end]] * factors[end];
            parts[i].sd[end] =
                sqrt(component_covariance(component, ends[end], ends[end])) * fabs(factors[end]);
        }
    }
    const double edge =
        joint_evaluate(measure->truth_by_quadrature, parts, mixture->components->len, bins);
    /* The slices of a normal z add up to independence only to within the grid's accuracy. */
    return demo->model->is_z_normal && fabs(edge) < 0.002 ? 0 : edge;
}

/* NaN where it cannot be derived. */
static double one_edge(const DemoCohort *demo, const Measure *measure, size_t group, size_t from,
                       size_t to)
{
    g_autoptr(Mixture) mixture = mixture_of(demo, group, from, to);
    g_autoptr(GArray) pair = indices_new();
    g_array_append_vals(pair, (const size_t[]){ from, to }, 2);
    g_autoptr(gsl_matrix) edges = mixture ? closed_form(demo, measure, mixture, pair) : NULL;
    if (edges)
        return gsl_matrix_get(edges, 0, 1);
    const size_t bins = demo->settings->bins
                            ? demo->settings->bins
                            : mi_usual_bins(demo->cohort->groups[group].members->len);
    return mixture && measure->truth_by_quadrature
               ? by_quadrature(demo, measure, mixture, pair, bins)
               : NAN;
}

static gsl_matrix *edge_by_edge(const DemoCohort *demo, const Measure *measure, size_t group)
{
    const size_t p = cohort_features(demo->cohort);
    if (measure->is_graphical || p > MOST_ONE_BY_ONE)
        return NULL;
    g_autoptr(gsl_matrix) edges = gsl_matrix_calloc(p, p);
    for (size_t to = 1; to < p; to++) {
        for (size_t from = 0; from < to; from++) {
            const double edge = one_edge(demo, measure, group, from, to);
            if (isnan(edge))
                return NULL;
            matrix_row(edges, from)[to] = matrix_row(edges, to)[from] = edge;
        }
    }
    return g_steal_pointer(&edges);
}

static gsl_matrix *all_at_once(const DemoCohort *demo, const Measure *measure, size_t group)
{
    g_autoptr(GArray) features = indices_new();
    for (size_t f = 0; f < cohort_features(demo->cohort); f++)
        g_array_append_val(features, f);
    g_autoptr(Mixture) mixture = mixture_of(demo, group, 0, 0);
    return mixture ? closed_form(demo, measure, mixture, features) : NULL;
}

/* A group's edges, averaged over the uniform variable of every sample of the cohort. Nothing else
 * that is given can change a demo's covariances. */
static gsl_matrix *over_pooled(const DemoCohort *demo, const Measure *measure, size_t group)
{
    Model *model = demo->model;
    const Model own = *model;
    const size_t n = demo->cohort->scope->samples->len;
    const size_t p = cohort_features(demo->cohort);
    g_autoptr(gsl_matrix) sum = gsl_matrix_calloc(p, p);
    for (size_t level = 0; level < own.levels; level++) {
        double share = 0;
        for (size_t i = 0; i < n; i++)
            share += cohort_covariate(demo->cohort, own.stratum, i) == (double)level;
        vector_fill(model->centres, own.levels, own.centres[level]);
        g_autoptr(gsl_matrix) covariance = all_at_once(demo, &covariance_measure, group);
        *model = own;
        if (!covariance)
            return NULL;
        gsl_matrix_scale(covariance, share / (double)n);
        gsl_matrix_add(sum, covariance);
    }
    return measure->truth(sum) ? g_steal_pointer(&sum) : NULL;
}

static bool is_pooled(const DemoCohort *demo)
{
    return demo->cohort->scope->is_pooled && demo->cohort->group_count > 1 &&
           demo->model->uniform_variable != NOT_FOUND && demo->given[demo->model->uniform_variable];
}

static bool standard_precision(gsl_matrix *covariance)
{
    return truth_from_correlations(covariance, NULL) &&
           gsl_linalg_cholesky_decomp1(covariance) == 0 &&
           gsl_linalg_cholesky_invert(covariance) == 0;
}

/* What a direct difference contrasts. */
static const Measure precision_measure = { .scale = SCALE_LINEAR,
                                           .is_graphical = true,
                                           .truth = standard_precision };

/* A skew is an increasing transformation, so it leaves the ranks of unadjusted features alone, and
 * the model can do without it. False for any other measure that takes more than moments. */
static bool allow_for_skew(DemoCohort *demo, const Measure *measure, bool adjusted)
{
    if (demo->model->skew == 0 || !measure->truth_by_quadrature)
        return true;
    demo->model->skew = 0;
    return (measure == &spearman_measure || measure == &kendall_measure ||
            measure == &mi_measure) &&
           !(adjusted && cohort_covariates(demo->cohort) > 0);
}

Truth *truth_new(const AnalysisSettings *settings, const Cohort *cohort, const Measure *measure,
                 bool adjusted)
{
    g_autoptr(DemoCohort) demo = demo_cohort_new(settings, cohort, adjusted);
    if (!demo || !allow_for_skew(demo, measure, adjusted))
        return NULL;
    if (measure->is_graphical && settings_direct_difference(settings))
        measure = &precision_measure;
    g_autoptr(Truth) truth = g_atomic_rc_box_new0(Truth);
    truth->scale = measure->scale;
    truth->design = design_of(cohort);
    for (size_t g = 0; g < truth->design.parts; g++) {
        truth->edges[g] = cohort->has_gaps
                              ? NULL
                              : (is_pooled(demo) ? over_pooled : all_at_once)(demo, measure, g);
        if (!truth->edges[g] && !is_pooled(demo))
            truth->edges[g] = edge_by_edge(demo, measure, g);
        if (!truth->edges[g])
            return NULL;
    }
    return g_steal_pointer(&truth);
}

static void truth_clear(gpointer item)
{
    Truth *truth = item;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        gsl_matrix_free(truth->edges[g]);
}

Truth *truth_ref(Truth *truth)
{
    return truth ? g_atomic_rc_box_acquire(truth) : NULL;
}

void truth_free(Truth *truth)
{
    if (truth)
        g_atomic_rc_box_release_full(truth, truth_clear);
}

/* A true zero must not show as a rounding error. */
static double tidy(double value)
{
    return fabs(value) < 1e-7 ? 0 : value;
}

double truth_group_edge(const Truth *truth, size_t group, size_t from, size_t to)
{
    return truth ? tidy(gsl_matrix_get(truth->edges[group], from, to)) : NAN;
}

double truth_edge(const Truth *truth, size_t from, size_t to)
{
    if (!truth)
        return NAN;
    double edges[MOST_GROUPS] = { 0 };
    for (size_t g = 0; g < truth->design.parts; g++)
        edges[g] = truth_group_edge(truth, g, from, to);
    return tidy(design_combine(truth->design, truth->scale, edges));
}

bool truth_is_edge(const Truth *truth, size_t from, size_t to)
{
    return fabs(truth_edge(truth, from, to)) > 0;
}

static bool fill_means(const DemoCohort *demo, size_t group, gsl_matrix *means)
{
    const Cohort *cohort = demo->cohort;
    const size_t variables = dataset_variables(cohort->dataset);
    g_autoptr(Mixture) mixture = mixture_of(demo, group, 0, 0);
    g_autofree double *sample = NEW(double, variables);
    g_autofree double *mean = NEW(double, variables);
    for (size_t m = 0; mixture && m < cohort->groups[group].members->len; m++) {
        const size_t i = indices_at(cohort->groups[group].members, m);
        for (size_t v = 0; v < variables; v++)
            sample[v] = cohort_covariate(cohort, v, i);
        mixture_means(mixture, sample, mean);
        for (size_t f = 0; f < cohort_features(cohort); f++)
            matrix_row(means, f)[i] = mean[variable_of(demo, f)] * cohort_factor(cohort, f);
    }
    return mixture != NULL;
}

gsl_matrix *truth_means(const AnalysisSettings *settings, const Cohort *cohort, Error *err)
{
    g_autoptr(gsl_matrix) means = matrix_new(cohort->values->size1, cohort->values->size2, err);
    if (!means)
        return NULL;
    g_autoptr(DemoCohort) demo = demo_cohort_new(settings, cohort, true);
    bool known = demo != NULL;
    for (size_t g = 0; known && g < design_of(cohort).parts; g++)
        known = fill_means(demo, g, means);
    if (known)
        return g_steal_pointer(&means);
    fail(err, "the true means are not known under these settings; use --mean fitted");
    return NULL;
}

static double mean_error_product(const Residuals *group, const gsl_matrix *means,
                                 const size_t *ends)
{
    double sum = 0;
    size_t count = 0;
    for (size_t m = 0; m < group->members->len; m++) {
        const size_t i = indices_at(group->members, m);
        double product = 1;
        for (size_t end = 0; end < 2; end++)
            product *= matrix_row(group->cohort->values, ends[end])[i] -
                       matrix_row(group->values, ends[end])[m] - matrix_row(means, ends[end])[i];
        sum += isnan(product) ? 0 : product;
        count += isnan(product) ? 0 : 1;
    }
    return sum / (double)count;
}

double truth_remainder(const AnalysisSettings *settings, const Fit *fit, size_t from, size_t to)
{
    const Design design = design_of(fit->cohort);
    if (!settings->demo || settings->measure != &covariance_measure || settings->true_means ||
        cohort_covariates(fit->cohort) == 0 || fit->groups[0].balance.roots ||
        design.kind->is_omnibus)
        return NAN;
    g_autoptr(gsl_matrix) means = truth_means(settings, fit->cohort, NULL);
    double remainders[MOST_GROUPS] = { 0 };
    for (size_t g = 0; means && g < design.parts; g++)
        remainders[g] = mean_error_product(&fit->groups[g], means, (const size_t[]){ from, to });
    return means ? design_combine(design, SCALE_LINEAR, remainders) : NAN;
}
