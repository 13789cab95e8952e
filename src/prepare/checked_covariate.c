#include "prepare/checked_covariate.h"

#include "base/numeric.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST_LEVELS = 100, MOST_CODES = 8 };

void checked_covariate_clear(CheckedCovariate *covariate)
{
    g_free(covariate->values);
    g_clear_pointer(&covariate->levels, levels_free);
}

bool covariate_read(const Checker *checker, size_t v, CheckedCovariate *covariate)
{
    const size_t n = checker->n;
    const VariableType type = checker->dataset->variables[v].type;
    g_autofree double *values = indices_gather(
        checker->scope->samples, matrix_row(checker->dataset->values, v), NEW(double, n));
    g_autofree double *present = NEW(double, n);
    const size_t count =
        vector_few_distinct(present, vector_present(values, n, present), MOST_LEVELS);
    const bool is_few = count <= MOST_LEVELS && 2 * count < n;
    const bool is_factor =
        type == TYPE_FACTOR || count == 2 || (type == TYPE_NUMBER && is_few && count <= MOST_CODES);
    if (count < 2 || (is_factor && !is_few))
        return false;
    Levels *levels = is_factor ? levels_new(checker->dataset, v, checker->scope->samples) : NULL;
    for (size_t i = 0; levels && i < n; i++) {
        const double value = values[i];
        for (size_t level = 0; level < levels->count; level++)
            values[i] = value == levels->values[level] ? (double)level : values[i];
    }
    *covariate = (CheckedCovariate){ v, g_steal_pointer(&values), levels, is_factor ? count : 0 };
    return true;
}

void covariate_cut(CheckedCovariate *covariate, size_t n, size_t classes)
{
    vector_rank(covariate->values, n);
    for (size_t i = 0; i < n; i++)
        covariate->values[i] = floor((covariate->values[i] - 1) * (double)classes / (double)n);
    covariate->classes = classes;
}

GArray *covariate_candidates(const Checker *checker)
{
    GArray *candidates = indices_new();
    for (size_t v = 0; v < dataset_variables(checker->dataset); v++) {
        const Variable *variable = &checker->dataset->variables[v];
        if ((!variable->is_feature || checker->scope->reserved[v]) && !variable->fault &&
            !variable->is_derived && v != checker->scope->group && v != checker->scope->cluster)
            g_array_append_val(candidates, v);
    }
    return candidates;
}

/* A fit of y, among the samples that have the covariate. */
typedef struct {
    double samples, terms;
    double squares, explained; /* about the mean */
} Regression;

/* y is near 0 or 1 in size, so its squares can be summed before its mean is known. A y that does
 * not vary leaves only rounding. */
static double squares_about_mean(double squares, double sum, double samples)
{
    const double left = squares - sum * sum / samples;
    return left > 1e-12 * squares ? left : 0;
}

static Regression regress_on_classes(const double *y, const CheckedCovariate *covariate, size_t n)
{
    g_autofree double *sums = NEW(double, covariate->classes);
    g_autofree size_t *counts = NEW(size_t, covariate->classes);
    double squares = 0;
    for (size_t i = 0; i < n; i++) {
        if (isnan(covariate->values[i]))
            continue;
        sums[(int)covariate->values[i]] += y[i];
        counts[(int)covariate->values[i]]++;
        squares += y[i] * y[i];
    }
    Regression fit = { .terms = -1 };
    for (size_t k = 0; k < covariate->classes; k++) {
        fit.samples += (double)counts[k];
        fit.terms += counts[k] > 0;
        fit.explained += sums[k] * sums[k] / (double)MAX(counts[k], 1);
    }
    const double sum = vector_sum(sums, covariate->classes);
    fit.explained -= sum * sum / fit.samples;
    fit.squares = squares_about_mean(squares, sum, fit.samples);
    return fit;
}

static Regression regress_on_quantity(const double *y, const CheckedCovariate *covariate, size_t n)
{
    g_autofree double *x = NEW(double, n);
    checker_standardise(covariate->values, n, x);
    double samples = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < n; i++) {
        if (isnan(covariate->values[i]))
            continue;
        samples++;
        sum += y[i];
        squares += y[i] * y[i];
    }
    return (Regression){ samples, 1, squares_about_mean(squares, sum, samples),
                         pow(vector_dot(x, y, n), 2) / samples };
}

Explained covariate_explain(const double *y, const CheckedCovariate *covariate, size_t n)
{
    const Regression fit =
        (covariate->classes > 0 ? regress_on_classes : regress_on_quantity)(y, covariate, n);
    const double df = fit.samples - 1 - fit.terms;
    if (fit.squares == 0 || fit.terms < 1 || df < 3)
        return (Explained){ 0, 1 };
    const double share = CLAMP(fit.explained / fit.squares, 0, 1);
    return (Explained){ share, gsl_cdf_beta_P(1 - share, df / 2, fit.terms / 2) };
}

char *covariate_mend(const Checker *checker, size_t variable)
{
    g_autoptr(GPtrArray) names = strings_new();
    strings_add(names, "%s", names_at(checker->dataset->names, variable));
    return checker_extend("adjust", checker->subject->adjust, names);
}
