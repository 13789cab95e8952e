#include "module/profiles.h"

#include "base/numeric.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 1000, HALVING_STEPS = 10 };

/* ln(n! / Π t!) over the sizes t of the ties. It sorts `x`. */
static double entropy_of(double *x, size_t n, bool *has_ties)
{
    vector_sort(x, n);
    double entropy = 0;
    for (size_t i = 1, run = 1; i < n; i++) {
        run = x[i] == x[i - 1] ? run + 1 : 1;
        entropy += log((double)(i + 1) / (double)run);
        *has_ties |= run > 1;
    }
    return entropy;
}

/* Moves the entries of `x` that are not gaps in `like` to its front, and counts them. */
static size_t pack(double *x, const double *like, size_t n)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (!isnan(like[i]))
            x[count++] = x[i];
    return count;
}

static void unpack(double *x, size_t count, const double *like, size_t n)
{
    while (n-- > 0)
        x[n] = isnan(like[n]) ? 0 : x[--count];
}

/* Writes one group's part of a row, with a mean square of 1 where it has values, and returns its
 * entropy. Adjusting breaks ties in the covariates' order, alike in every feature, so the residuals
 * of tied values are never ranked. */
static double fill_part(const Residuals *group, size_t feature, bool by_ranks, double *x)
{
    const size_t n = group->members->len;
    const double *residuals = matrix_row(group->values, feature);
    bool has_ties = false;
    residuals_raw(group, feature, x);
    const double entropy = entropy_of(x, pack(x, residuals, n), &has_ties);
    memcpy(x, residuals, n * sizeof *x);
    const size_t count = pack(x, residuals, n);
    if (count > 0 && by_ranks && !(group->adjusted && has_ties))
        vector_rank(x, count);
    if (count > 0)
        vector_centre(x, count);
    const double length = count > 0 ? vector_length(x, count) : 0;
    for (size_t i = 0; i < count; i++)
        x[i] = length > 0 ? x[i] / length * sqrt((double)count) : 0;
    unpack(x, count, residuals, n);
    return entropy;
}

/* n Σx⁴ / (Σx²)² */
static double kurtosis(const double *x, size_t n)
{
    double second = 0, fourth = 0;
    for (size_t i = 0; i < n; i++) {
        const double square = x[i] * x[i];
        second += square;
        fourth += square * square;
    }
    return second > 0 ? (double)n * fourth / (second * second) : 1;
}

/* If sample j has the variance w_j in every feature, the variance of a null correlation is
 * n Σw² / (Σw)² times as large. */
static double noise_inflation(const gsl_matrix *rows)
{
    g_autofree double *variances = NEW(double, rows->size2);
    for (size_t f = 0; f < rows->size1; f++)
        for (size_t j = 0; j < rows->size2; j++)
            variances[j] += matrix_row(rows, f)[j] * matrix_row(rows, f)[j];
    const double sum = vector_sum(variances, rows->size2);
    return sum > 0
               ? (double)rows->size2 * vector_dot(variances, variances, rows->size2) / (sum * sum)
               : 1;
}

static double residual_df(const Fit *fit)
{
    double df = 0;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        df += residuals_effective(&fit->groups[g]);
    return fit->cohort->people ? fmin(df, (double)fit_people(fit) - 1) : df;
}

static void fill_row(Profiles *profiles, const Fit *fit, size_t feature, bool by_ranks)
{
    double *row = matrix_row(profiles->rows, feature), *part = row;
    for (size_t g = 0; g < fit->cohort->group_count; part += fit->groups[g++].members->len)
        profiles->entropy[feature] += fill_part(&fit->groups[g], feature, by_ranks, part);
    if (vector_length(row, profiles->rows->size2) > 0)
        vector_normalise(row, profiles->rows->size2);
}

Profiles *profiles_new(const Fit *fit, bool by_ranks, Error *err)
{
    const size_t p = cohort_features(fit->cohort), n = fit_samples(fit);
    g_autoptr(Profiles) profiles = NEW(Profiles, 1);
    *profiles = (Profiles){ matrix_new(p, n, err), NEW(double, p), NEW(double, p) };
    if (!profiles->rows)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(p * n))
    for (size_t f = 0; f < p; f++)
        fill_row(profiles, fit, f, by_ranks);
    const double df = residual_df(fit) / noise_inflation(profiles->rows);
    for (size_t f = 0; f < p; f++)
        profiles->df[f] = df * fmin(1, 3 / kurtosis(matrix_row(profiles->rows, f), n));
    return g_steal_pointer(&profiles);
}

void profiles_free(Profiles *profiles)
{
    gsl_matrix_free(profiles->rows);
    g_free(profiles->df);
    g_free(profiles->entropy);
    g_free(profiles);
}

double profiles_correlation(const Profiles *profiles, size_t feature, const double *eigengene)
{
    return vector_dot(matrix_row(profiles->rows, feature), eigengene, profiles->rows->size2);
}

VECTORISED static void add_profile(double *restrict sum, double weight, const double *restrict row,
                                   size_t n)
{
#pragma omp simd
    for (size_t j = 0; j < n; j++)
        sum[j] += weight * row[j];
}

/* The sum of the members, each with the sign that makes it longer. */
static void start_eigengene(const Profiles *profiles, const GArray *members, double *eigengene)
{
    for (size_t i = 0; i < members->len; i++) {
        const size_t f = indices_at(members, i);
        add_profile(eigengene, profiles_correlation(profiles, f, eigengene) < 0 ? -1 : 1,
                    matrix_row(profiles->rows, f), profiles->rows->size2);
    }
    vector_normalise(eigengene, profiles->rows->size2);
}

/* Replaces u by Σ r z, scaled to length 1, where r = z·u; and returns how far that moved it. */
static double power_step(const Profiles *profiles, const GArray *members, double *eigengene,
                         double *eigenvalue)
{
    const size_t n = profiles->rows->size2;
    g_autofree double *next = NEW(double, n);
    double sum = 0, moved = 0;
    for (size_t i = 0; i < members->len; i++) {
        const double r = profiles_correlation(profiles, indices_at(members, i), eigengene);
        add_profile(next, r, matrix_row(profiles->rows, indices_at(members, i)), n);
        sum += r;
    }
    *eigenvalue = vector_length(next, n);
    for (size_t j = 0; j < n; j++) {
        const double value = next[j] / *eigenvalue;
        moved += (value - eigengene[j]) * (value - eigengene[j]);
        eigengene[j] = sum < 0 ? -value : value;
    }
    return sqrt(moved);
}

double profiles_eigengene(const Profiles *profiles, const GArray *members, double tolerance,
                          double *eigengene)
{
    double eigenvalue = 0;
    if (vector_length(eigengene, profiles->rows->size2) == 0)
        start_eigengene(profiles, members, eigengene);
    for (size_t step = 0; step < MOST_STEPS; step++)
        if (!(power_step(profiles, members, eigengene, &eigenvalue) > tolerance))
            break;
    return eigenvalue;
}

void profiles_halve(const Profiles *profiles, const GArray *members, const double *eigengene,
                    GArray *one, GArray *other)
{
    const size_t n = profiles->rows->size2;
    g_autofree double *second =
        g_memdup2(matrix_row(profiles->rows, indices_at(members, 0)), n * sizeof(double));
    double eigenvalue = 0;
    for (size_t step = 0; step <= HALVING_STEPS; step++) {
        add_profile(second, -vector_dot(second, eigengene, n), eigengene, n);
        if (step < HALVING_STEPS)
            power_step(profiles, members, second, &eigenvalue);
    }
    for (size_t i = 0; i < members->len; i++) {
        const size_t f = indices_at(members, i);
        const double side = profiles_correlation(profiles, f, eigengene) *
                            profiles_correlation(profiles, f, second);
        g_array_append_val(side > 0 ? one : other, f);
    }
}
