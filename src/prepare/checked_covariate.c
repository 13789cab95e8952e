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
    const Variable *variable = &checker->dataset->variables[v];
    g_autoptr(Levels) levels = levels_new(checker->dataset, v, checker->scope->samples);
    const bool is_few = levels->count <= MOST_LEVELS && 2 * levels->count < checker->n;
    const bool is_factor = variable->type == TYPE_FACTOR || levels->count == 2 ||
                           (variable->type == TYPE_NUMBER && is_few && levels->count <= MOST_CODES);
    if (levels->count < 2 || (is_factor && !is_few))
        return false;
    *covariate = (CheckedCovariate){ .variable = v, .values = NEW(double, checker->n) };
    for (size_t i = 0; i < checker->n; i++) {
        const double value =
            matrix_row(checker->dataset->values, v)[indices_at(checker->scope->samples, i)];
        covariate->values[i] = value;
        for (size_t level = 0; is_factor && level < levels->count; level++)
            if (value == levels->values[level])
                covariate->values[i] = (double)level;
    }
    covariate->classes = is_factor ? levels->count : 0;
    covariate->levels = is_factor ? g_steal_pointer(&levels) : NULL;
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

Explained covariate_explain(const double *y, const CheckedCovariate *covariate, size_t n)
{
    g_autofree double *ys = NEW(double, n);
    g_autofree double *xs = NEW(double, n);
    size_t m = 0;
    for (size_t i = 0; i < n; i++) {
        ys[m] = y[i];
        xs[m] = covariate->values[i];
        m += !isnan(y[i]) && !isnan(covariate->values[i]);
    }
    if (!checker_standardise(ys, m, ys))
        return (Explained){ 0, 1 };
    double share = 0;
    double terms = 1;
    if (covariate->classes > 0) {
        g_autofree double *sums = NEW(double, covariate->classes);
        g_autofree double *counts = NEW(double, covariate->classes);
        for (size_t i = 0; i < m; i++) {
            sums[(size_t)xs[i]] += ys[i];
            counts[(size_t)xs[i]]++;
        }
        terms = -1;
        for (size_t level = 0; level < covariate->classes; level++) {
            terms += counts[level] > 0;
            share += sums[level] * sums[level] / fmax(counts[level], 1) / (double)m;
        }
    } else {
        checker_standardise(xs, m, xs);
        share = pow(vector_dot(xs, ys, m) / (double)m, 2);
    }
    const double df = (double)m - 1 - terms;
    if (terms < 1 || df < 3)
        return (Explained){ 0, 1 };
    return (Explained){ share, gsl_cdf_beta_P(fmax(1 - share, 0), df / 2, terms / 2) };
}

char *covariate_mend(const Checker *checker, size_t variable)
{
    g_autoptr(GPtrArray) names = strings_new();
    strings_add(names, "%s", names_at(checker->dataset->names, variable));
    return checker_extend("adjust", checker->subject->adjust, names);
}
