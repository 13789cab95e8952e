#include "adjust/balance.h"

#include "base/numeric.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

enum { MOST_STEPS = 60, MOST_HALVINGS = 30 };
static const double tolerance = 1e-9; /* of a term's weighted mean, in its pooled SDs */

/* One group's search for θ, by Newton's method on the convex function log Σ exp(θ·terms). */
typedef struct {
    const gsl_matrix *terms; /* samples × terms, each with mean 0 and SD 1 in the pooled samples */
    double *weights;         /* at θ; they add up to 1 */
    double *theta, *means;
} Search;

/* Sets the weights and the terms' weighted means at θ, and returns the function's value. */
static double evaluate(const Search *search)
{
    const gsl_matrix *terms = search->terms;
    double total = 0;
    for (size_t i = 0; i < terms->size1; i++)
        total += search->weights[i] =
            exp(vector_dot(matrix_row(terms, i), search->theta, terms->size2));
    vector_fill(search->means, terms->size2, 0);
    for (size_t i = 0; i < terms->size1; i++) {
        search->weights[i] /= total;
        for (size_t j = 0; j < terms->size2; j++)
            search->means[j] += search->weights[i] * matrix_row(terms, i)[j];
    }
    return log(total);
}

/* The gradient is the weighted mean of the terms, and the Hessian their weighted covariance. */
static bool newton_step(const Search *search, double *step)
{
    const size_t q = search->terms->size2;
    g_autoptr(gsl_matrix) hessian = gsl_matrix_calloc(q, q);
    for (size_t i = 0; i < search->terms->size1; i++) {
        const double *x = matrix_row(search->terms, i);
        for (size_t j = 0; j < q; j++)
            for (size_t k = 0; k <= j; k++)
                matrix_row(hessian, j)[k] +=
                    search->weights[i] * (x[j] - search->means[j]) * (x[k] - search->means[k]);
    }
    gsl_vector_view gradient = gsl_vector_view_array(search->means, q);
    gsl_vector_view solution = gsl_vector_view_array(step, q);
    return gsl_linalg_cholesky_decomp1(hessian) == 0 &&
           gsl_linalg_cholesky_solve(hessian, &gradient.vector, &solution.vector) == 0;
}

/* Takes the step, halved until it does not raise the function above `value`; NaN if none does. */
static double descend(const Search *search, const double *step, double value)
{
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        const double move = halvings == 0 ? -1 : ldexp(1, -halvings);
        for (size_t j = 0; j < search->terms->size2; j++)
            search->theta[j] += move * step[j];
        const double next = evaluate(search);
        if (next <= value + tolerance * tolerance + 1e-14 * fabs(value))
            return next;
    }
    return NAN;
}

/* False if no weights give the pooled means. */
static bool find_weights(const gsl_matrix *terms, double *weights)
{
    const size_t q = terms->size2;
    g_autofree double *space = NEW(double, 3 * q);
    const Search search = { terms, weights, space, space + q };
    double *step = space + 2 * q;
    double value = evaluate(&search);
    for (int steps = 0; steps < MOST_STEPS && isfinite(value); steps++) {
        if (vector_dot(search.means, search.means, q) < tolerance * tolerance)
            return true;
        value = newton_step(&search, step) ? descend(&search, step, value) : NAN;
    }
    return false;
}

/* The group's samples are `count` of the model's, from `first`. The intercept is left out, but a
 * term of zeros stands in for it, so that there is always one. */
static gsl_matrix *terms_of(const ModelMatrix *model, size_t first, size_t count)
{
    const gsl_matrix *q = model->q;
    gsl_matrix *terms = gsl_matrix_calloc(count, MAX(q->size1 - 1, 1));
    for (size_t j = 1; j < q->size1; j++)
        for (size_t i = 0; i < count; i++)
            matrix_row(terms, i)[j - 1] = matrix_row(q, j)[first + i] * sqrt((double)q->size2);
    return terms;
}

/* The design effect is infinite where there are no such weights. */
static void balance_group(const ModelMatrix *model, size_t first, size_t count, Balance *out)
{
    g_autoptr(gsl_matrix) terms = terms_of(model, first, count);
    out->roots = g_renew(double, out->roots, MAX(count, 1));
    const bool found = find_weights(terms, out->roots);
    out->design_effect =
        found ? (double)count * vector_dot(out->roots, out->roots, count) : INFINITY;
    for (size_t i = 0; i < count; i++)
        out->roots[i] = sqrt((double)count * out->roots[i]);
}

static ModelMatrix *pooled_model(const Cohort *cohort, const GArray *like, GArray *const *members,
                                 size_t degree, Error *err)
{
    g_autoptr(GArray) all = indices_new();
    for (size_t g = 0; g < cohort->group_count; g++)
        g_array_append_vals(all, members[g]->data, members[g]->len);
    g_autoptr(GArray) covariates =
        covariates_new(cohort, degree > 1 ? quadratic_basis : linear_basis, degree, like);
    return model_matrix_new(cohort, covariates, all, err);
}

/* Returns the group whose weights are the least even. */
static size_t balance_all(const Cohort *cohort, const ModelMatrix *model, GArray *const *members,
                          Balance *out)
{
    size_t worst = 0;
    for (size_t g = 0, first = 0; g < cohort->group_count; first += members[g++]->len) {
        balance_group(model, first, members[g]->len, &out[g]);
        worst = out[g].design_effect > out[worst].design_effect ? g : worst;
    }
    return worst;
}

static void note_worth(const Cohort *cohort, GArray *const *members, const Balance *balances,
                       bool has_spread, GPtrArray *notes)
{
    g_autoptr(GPtrArray) worth = strings_new();
    for (size_t g = 0; g < cohort->group_count; g++)
        strings_add(worth, "%.0f of %u", members[g]->len / balances[g].design_effect,
                    members[g]->len);
    g_autofree char *list = text_list(worth, MOST_GROUPS);
    strings_add(notes, "Weighted to the pooled covariates, the groups are worth %s samples.%s",
                list,
                has_spread ? ""
                           : " They overlap too little to match in spread, so only their means "
                             "match, and an edge that curves along a covariate may still differ.");
}

static bool fail_overlap(const Group *group, size_t samples, double design_effect, Error *err)
{
    g_autofree char *why =
        isinf(design_effect)
            ? g_strdup("no weights can give it their pooled means")
            : g_strdup_printf("weighted to their pooled means, its %zu samples would be worth %.0f",
                              samples, (double)samples / design_effect);
    return fail(err,
                "the covariates of group %s hardly overlap the rest: %s; keep a range that the "
                "groups share with --where, or use --population own",
                group->label, why);
}

bool balance_groups(const Cohort *cohort, const GArray *covariates, GArray *const *members,
                    Balance *out, GPtrArray *notes, Error *err)
{
    size_t worst = 0;
    for (size_t degree = 2; degree > 0; degree--) {
        g_autoptr(ModelMatrix) model = pooled_model(cohort, covariates, members, degree, err);
        if (!model)
            return false;
        worst = balance_all(cohort, model, members, out);
        if (out[worst].design_effect <= 1 / LEAST_WORTH) {
            note_worth(cohort, members, out, degree > 1, notes);
            return true;
        }
    }
    return fail_overlap(&cohort->groups[worst], members[worst]->len, out[worst].design_effect, err);
}
