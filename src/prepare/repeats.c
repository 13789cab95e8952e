#include "prepare/repeats.h"

#include "base/numeric.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum {
    FEWEST_PEOPLE = 10, /* fewer values are as likely to be treatments, each with its replicates */
    LEADING_FEATURES = 5, /* a numeric ID that was read as a feature stands among the first */
    MOST_SAMPLED = 100,
    FEWEST_SAMPLED = 5,
    CELLS_SAMPLED = 200000
};

static const double chance = 0.001;

/* With m samples each, and a correlation ρ between one person's samples, the variance of a null
 * edge is 1 + (m − 1) ρ² times that of independent samples. At 1.1, 6% of p-values are below 0.05.
 */
static const double harmful_inflation = 1.1;

/* No values can tell twelve plates of eight from twelve litters of eight, so a title may say that
 * a column is no person. What it does to the features is then reported as a batch's effect. */
static const char *const not_people =
    "batch|plate|chip|slide|flow.?cell|site|cent(er|re)|hospital|countr|region|diagnos|disease|"
    "tissue|type|treat|condition|time|year|month|"
    "(^|[^a-z])(age|date|run|lane|day|week|visit|group)s?($|[^a-z])";

/* The samples that have each value of a column. */
typedef struct {
    size_t variable, count, present;
    size_t *of;    /* for each sample, the rank of its value, from 0; NOT_FOUND if it has none */
    double *sizes; /* for each value */
} Classes;

static void classes_clear(Classes *classes)
{
    g_free(classes->of);
    g_free(classes->sizes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Classes, classes_clear)

static Classes classes_of(const Cohort *cohort, size_t variable)
{
    const size_t n = cohort->scope->samples->len;
    Classes classes = { variable, .of = NEW(size_t, n), .sizes = NEW(double, n) };
    g_autofree double *values = NEW(double, n);
    g_autofree uint32_t *order = NEW(uint32_t, n);
    for (size_t i = 0; i < n; i++) {
        const double value = cohort_covariate(cohort, variable, i);
        values[i] = isnan(value) ? INFINITY : value;
        classes.of[i] = NOT_FOUND;
    }
    vector_order(values, n, order);
    for (size_t k = 0; k < n && isfinite(values[order[k]]); k++, classes.present++) {
        classes.count += k == 0 || values[order[k]] != values[order[k - 1]];
        classes.of[order[k]] = classes.count - 1;
        classes.sizes[classes.count - 1]++;
    }
    return classes;
}

/* Whether the values could be labels of at least `fewest` kinds. */
static bool may_be_labels(const Cohort *cohort, size_t variable, double fewest)
{
    const Names *levels = cohort->dataset->variables[variable].levels;
    if (levels && (double)names_count(levels) < fewest)
        return false;
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < cohort->scope->samples->len; i++) {
        const double value = cohort_covariate(cohort, variable, i);
        if (value < 0 || fabs(value - rint(value)) > 0)
            return false;
        least = MIN(value, least);
        most = MAX(value, most);
    }
    return most - least + 1 >= fewest;
}

static bool is_candidate(const Cohort *cohort, size_t v)
{
    const Variable *variable = &cohort->dataset->variables[v];
    const double fewest = fmax(FEWEST_PEOPLE, sqrt(cohort->scope->samples->len));
    return !variable->fault && !variable->is_derived && v != cohort->scope->group &&
           variable->type != TYPE_DECLARED_NUMBER && may_be_labels(cohort, v, fewest) &&
           !g_regex_match_simple(not_people, names_at(cohort->dataset->names, v), G_REGEX_CASELESS,
                                 0);
}

/* People are more than the samples that each gives. Among features, a value that many samples
 * share is a floor or a count of zero. */
static bool are_many_and_small(const Classes *classes, bool is_feature)
{
    double largest = 0;
    for (size_t k = 0; k < classes->count; k++)
        largest = fmax(largest, classes->sizes[k]);
    return classes->count >= FEWEST_PEOPLE && classes->count * classes->count >= classes->present &&
           classes->present >= classes->count + FEWEST_PEOPLE / 2 &&
           (!is_feature || largest * (double)classes->count <= 3 * (double)classes->present);
}

static GArray *list_candidates(const Cohort *cohort)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Classes));
    g_array_set_clear_func(candidates, (GDestroyNotify)classes_clear);
    const Dataset *dataset = cohort->dataset;
    size_t features = dataset->samples_in_columns ? LEADING_FEATURES : 0;
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        const bool is_feature = dataset->variables[v].is_feature;
        if ((is_feature && features++ >= LEADING_FEATURES) || !is_candidate(cohort, v))
            continue;
        Classes classes = classes_of(cohort, v);
        if (are_many_and_small(&classes, is_feature))
            g_array_append_val(candidates, classes);
        else
            classes_clear(&classes);
    }
    return candidates;
}

static double *class_means(const Classes *classes, const double *x, size_t n)
{
    double *means = NEW(double, classes->count);
    for (size_t i = 0; i < n; i++)
        if (classes->of[i] != NOT_FOUND)
            means[classes->of[i]] += x[i] / classes->sizes[classes->of[i]];
    return means;
}

static void remove_factor(const Cohort *cohort, size_t variable, gsl_matrix *ranks)
{
    g_auto(Classes) classes = classes_of(cohort, variable);
    for (size_t k = 0; k < ranks->size1; k++) {
        double *x = matrix_row(ranks, k);
        g_autofree double *means = class_means(&classes, x, ranks->size2);
        for (size_t i = 0; i < ranks->size2; i++)
            x[i] -= classes.of[i] == NOT_FOUND ? 0 : means[classes.of[i]];
    }
}

/* Ranks, centred and of length 1, with 0 in a gap. */
static void rank_present(const double *values, size_t n, double *ranks)
{
    size_t present = 0;
    for (size_t i = 0; i < n; i++) {
        ranks[i] = isnan(values[i]) ? INFINITY : values[i];
        present += isnan(values[i]) ? 0U : 1U;
    }
    vector_rank(ranks, n);
    for (size_t i = 0; i < n; i++)
        ranks[i] = isnan(values[i]) ? 0 : ranks[i] - (double)(present + 1) / 2;
    if (vector_length(ranks, n) > 0)
        vector_normalise(ranks, n);
}

static size_t sampled_feature(const Cohort *cohort, const gsl_matrix *ranks, size_t row)
{
    return index_spread(row, ranks->size1, cohort_features(cohort));
}

static gsl_matrix *sample_ranks(const Cohort *cohort)
{
    const Scope *scope = cohort->scope;
    const size_t n = scope->samples->len;
    const size_t affordable = CLAMP(CELLS_SAMPLED / n, FEWEST_SAMPLED, MOST_SAMPLED);
    gsl_matrix *ranks = matrix_new(MIN(cohort_features(cohort), affordable), n, NULL);
    for (size_t k = 0; ranks && k < ranks->size1; k++)
        rank_present(matrix_row(cohort->values, sampled_feature(cohort, ranks, k)), n,
                     matrix_row(ranks, k));
    if (ranks && scope->group != NOT_FOUND)
        remove_factor(cohort, scope->group, ranks);
    for (size_t c = 0; ranks && c < scope->covariates->len; c++)
        if (cohort->dataset->variables[indices_at(scope->covariates, c)].type == TYPE_FACTOR)
            remove_factor(cohort, indices_at(scope->covariates, c), ranks);
    return ranks;
}

/* How many independent features they are worth: tr(G)² / tr(G²) for their Gram matrix G. */
static double effective_features(const gsl_matrix *ranks)
{
    double trace = 0;
    double squares = 0;
    for (size_t a = 0; a < ranks->size1; a++) {
        for (size_t b = 0; b <= a; b++) {
            const double dot = vector_dot(matrix_row(ranks, a), matrix_row(ranks, b), ranks->size2);
            trace += a == b ? dot : 0;
            squares += (a == b ? 1 : 2) * dot * dot;
        }
    }
    return trace * trace / squares;
}

typedef struct {
    double between, within; /* mean squares, summed over the features */
} MeanSquares;

/* A one-way analysis of variance, except that each class is compared with the next, as in von
 * Neumann's (1941) successive differences. People differ from their neighbours in the list; ages,
 * doses and ratings hardly do, however strong their trend. */
static void add_mean_squares(const Classes *classes, const double *x, size_t n, MeanSquares *sum)
{
    g_autofree double *means = class_means(classes, x, n);
    for (size_t i = 0; i < n; i++)
        if (classes->of[i] != NOT_FOUND)
            sum->within +=
                pow(x[i] - means[classes->of[i]], 2) / (double)(classes->present - classes->count);
    for (size_t k = 1; k < classes->count; k++)
        sum->between += pow(means[k] - means[k - 1], 2) /
                        (1 / classes->sizes[k] + 1 / classes->sizes[k - 1]) /
                        (double)(classes->count - 1);
}

typedef struct {
    double likeness, inflation, p;
} Evidence;

static Evidence weigh(const Cohort *cohort, const Classes *classes, const gsl_matrix *ranks,
                      double features)
{
    MeanSquares sum = { 0, 0 };
    for (size_t k = 0; k < ranks->size1; k++)
        if (indices_at(cohort->scope->features, sampled_feature(cohort, ranks, k)) !=
            classes->variable)
            add_mean_squares(classes, matrix_row(ranks, k), ranks->size2, &sum);
    /* What is left of ranks of length 1 is rounding, if the column is adjusted for. */
    if (!(sum.between > fmax(sum.within, 1e-20)))
        return (Evidence){ 0, 1, 1 };
    const double n = (double)classes->present;
    const double count = (double)classes->count;
    const double likeness =
        (sum.between - sum.within) / (sum.between + (n / count - 1) * sum.within);
    const double usual_size = vector_dot(classes->sizes, classes->sizes, classes->count) / n;
    /* Successive differences are worth two thirds of their number in degrees of freedom. */
    const double df_between = features * (count - 1) * 2 / 3;
    const double df_within = features * (n - count);
    const double within = sum.within * df_within;
    return (Evidence){ likeness, 1 + (usual_size - 1) * likeness * likeness,
                       gsl_cdf_beta_P(within / (within + sum.between * df_between), df_within / 2,
                                      df_between / 2) };
}

Repeats repeats_find(const Cohort *cohort)
{
    Repeats found = { .variable = NOT_FOUND };
    g_autoptr(GArray) candidates = list_candidates(cohort);
    g_autoptr(gsl_matrix) ranks = candidates->len > 0 ? sample_ranks(cohort) : NULL;
    const double features = ranks ? effective_features(ranks) : NAN;
    for (size_t c = 0; ranks && features > 0 && c < candidates->len; c++) {
        const Classes *classes = &g_array_index(candidates, Classes, c);
        const Evidence evidence = weigh(cohort, classes, ranks, features);
        if (evidence.inflation >= harmful_inflation && evidence.p * candidates->len < chance &&
            evidence.likeness > found.likeness)
            found = (Repeats){ classes->variable, classes->count, evidence.likeness };
    }
    return found;
}
