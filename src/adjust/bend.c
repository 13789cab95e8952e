/* A curve that the model misses makes a false edge between any two features that share it. So the
 * question is about the table: do many features bend a little, or at least two a lot? Each feature
 * gives a p-value in each group, from the F test of a further spline's terms. */
#include "adjust/bend.h"

#include "base/numeric.h"
#include "base/value_summary.h"

#include <float.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

enum { FILLING_ROUNDS = 10 };
static const double level = 0.05;

/* What the tests of the features add up to. */
typedef struct {
    size_t tests, below; /* all, and those with p below the level */
    double surprisal;    /* Σ −ln p */
    double least[2];     /* the two least robust p-values */
} Evidence;

/* A group's model, whose rows from `present` on are the further spline's. */
typedef struct {
    ModelMatrix *model;
    size_t present;
    double *weights; /* each sample's share of the further terms, over (1 − its leverage)² */
} Nested;

typedef struct {
    double p, robust_p;
} Bend;

/* The in-sample residuals of the present terms, with 0 in any gaps; returns how many values there
 * are. Gaps are filled with their fitted values in turn (Healy and Westmacott 1956). */
static size_t present_residuals(const Nested *nested, const double *all, const GArray *members,
                                double *e)
{
    gsl_matrix_view rows =
        gsl_matrix_submatrix(nested->model->q, 0, 0, nested->present, members->len);
    const ModelMatrix present = { .q = &rows.matrix, .roots = nested->model->roots };
    const size_t count = centre_present(indices_gather(members, all, e), members->len, e);
    for (size_t i = 0; present.roots && i < members->len; i++)
        e[i] *= present.roots[i];
    vector_normalise(e, members->len);
    for (int round = 0; round < (count < members->len ? FILLING_ROUNDS : 1); round++) {
        model_matrix_remove(&present, e);
        for (size_t i = 0; count < members->len && i < members->len; i++)
            e[i] = isnan(all[indices_at(members, i)]) ? 0 : e[i];
    }
    return count;
}

/* P(F > f). A spline nearly always adds an even number of terms. For x = df/(df + terms f) the
 * tail is then Σ C(df/2 + k − 1, k) x^(df/2) (1 − x)^k over k < terms/2, which is far quicker than
 * GSL. */
static double f_tail(double f, size_t terms, double df)
{
    if (terms % 2 == 1)
        return gsl_cdf_fdist_Q(f, (double)terms, df);
    const double x = df / (df + (double)terms * f);
    double term = pow(x, df / 2);
    double sum = term;
    for (size_t k = 1; k < terms / 2; k++) {
        term *= (df / 2 + (double)(k - 1)) * (1 - x) / (double)k;
        sum += term;
    }
    return sum;
}

/* Takes the further terms out of the residuals `e` as well, and sums their weighted squares. */
static double local_variance(const Nested *nested, double *e)
{
    const gsl_matrix *q = nested->model->q;
    for (size_t t = nested->present; t < q->size1; t++)
        cblas_daxpy((int)q->size2, -vector_dot(matrix_row(q, t), e, q->size2), matrix_row(q, t), 1,
                    e, 1);
    double sum = 0;
    for (size_t i = 0; i < q->size2; i++)
        sum += nested->weights[i] * e[i] * e[i];
    return sum;
}

/* One far-out value at the end of a covariate's range passes an F test. So the robust p-value takes
 * the error variance, if that is larger, from the left-out residuals of the samples that the
 * further terms lean on, as HC3 does (MacKinnon and White 1985). */
static Bend test_feature(const Nested *nested, const double *all, const GArray *members, double *e)
{
    const gsl_matrix *q = nested->model->q;
    const double df = (double)present_residuals(nested, all, members, e) - (double)q->size1;
    const size_t further = q->size1 - nested->present;
    const double whole = vector_dot(e, e, q->size2);
    double gain = 0;
    for (size_t t = nested->present; t < q->size1; t++)
        gain += pow(vector_dot(matrix_row(q, t), e, q->size2), 2);
    if (df < 1 || !(whole > 1e-20))
        return (Bend){ NAN, NAN };
    const double variance = fmax(whole - gain, 1e-12 * whole) / df;
    const double p = f_tail(gain / (double)further / variance, further, df);
    const double local = p < level ? local_variance(nested, e) : 0;
    return (Bend){ p, local > variance ? f_tail(gain / (double)further / local, further, df) : p };
}

static void add_bend(Evidence *evidence, Bend bend)
{
    if (isnan(bend.p))
        return;
    evidence->tests++;
    evidence->below += bend.p < level;
    evidence->surprisal -= log(fmax(bend.p, DBL_MIN));
    evidence->least[1] = fmin(evidence->least[1], fmax(evidence->least[0], bend.robust_p));
    evidence->least[0] = fmin(evidence->least[0], bend.robust_p);
}

static void test_features(const Cohort *cohort, const GArray *members, const Nested *nested,
                          Evidence *evidence)
{
    const size_t p = cohort_features(cohort);
    g_autofree Bend *bends = NEW(Bend, p);
#pragma omp parallel if (threads_are_worthwhile(p * members->len))
    {
        g_autofree double *e = NEW(double, members->len);
#pragma omp for
        for (size_t f = 0; f < p; f++)
            bends[f] = test_feature(nested, matrix_row(cohort->values, f), members, e);
    }
    for (size_t f = 0; f < p; f++)
        add_bend(evidence, bends[f]);
}

/* `further` is `present` and one more. */
static void test_group(const Cohort *cohort, const GArray *members, const GArray *present,
                       const GArray *further, Evidence *evidence)
{
    g_autoptr(ModelMatrix) small = model_matrix_new(cohort, present, members, NULL);
    g_autoptr(ModelMatrix) large = model_matrix_new(cohort, further, members, NULL);
    if (!small || !large || large->q->size1 <= small->q->size1)
        return;
    const size_t added = large->q->size1 - small->q->size1;
    g_autofree double *weights = NEW(double, members->len);
    for (size_t t = small->q->size1; t < large->q->size1; t++)
        for (size_t i = 0; i < members->len; i++)
            weights[i] += pow(matrix_row(large->q, t)[i], 2) / (double)added;
    for (size_t i = 0; i < members->len; i++)
        weights[i] /= pow(fmax(1 - model_matrix_leverage(large, i), 1e-6), 2);
    test_features(cohort, members, &(Nested){ large, small->q->size1, weights }, evidence);
}

/* Many bend if Fisher's (1932) combined test says so and twice the share that chance gives are
 * below the level. Two bend if the Bonferroni test of that partial conjunction says so (Benjamini
 * and Heller 2008). */
static bool is_convincing(const Evidence *evidence, double alpha)
{
    const double tests = (double)evidence->tests;
    const bool many = (double)evidence->below > 2 * level * tests &&
                      gsl_cdf_chisq_Q(2 * evidence->surprisal, 2 * tests) < alpha;
    return many || (tests > 1 && evidence->least[1] * (tests - 1) < alpha);
}

static bool bends_along(const Cohort *cohort, const GArray *present, const Covariate *spline,
                        double alpha)
{
    g_autoptr(GArray) further = g_array_new(FALSE, FALSE, sizeof(Covariate));
    g_array_append_vals(further, present->data, present->len);
    g_array_append_vals(further, spline, 1);
    Evidence evidence = { .least = { 1, 1 } };
    for (size_t g = 0; g < cohort->group_count; g++)
        test_group(cohort, cohort->groups[g].members, present, further, &evidence);
    return is_convincing(&evidence, alpha);
}

/* Whether the curves' terms would leave every group half of what the factors leave it. */
static bool has_room(const Cohort *cohort, const GArray *covariates)
{
    for (size_t g = 0; g < cohort->group_count; g++) {
        const GArray *members = cohort->groups[g].members;
        size_t needed = 2;
        for (size_t c = 0; c < covariates->len; c++) {
            const Covariate *each = &g_array_index(covariates, Covariate, c);
            needed += covariate_terms(each, cohort, members) * (each->is_factor ? 1 : 2);
        }
        if (members->len < needed)
            return false;
    }
    return true;
}

/* Components are made from the features, so their curves are no evidence. */
static bool needs_more(const Cohort *cohort, size_t terms, size_t more, double alpha)
{
    g_autoptr(GArray) present = covariates_new(cohort, spline_basis, terms, NULL);
    g_autoptr(GArray) next = covariates_new(cohort, spline_basis, more, NULL);
    if (!has_room(cohort, next))
        return false;
    for (size_t c = 0; c < cohort->scope->covariates->len; c++) {
        const Covariate *spline = &g_array_index(next, Covariate, c);
        if (!spline->is_factor && spline->terms == more &&
            bends_along(cohort, present, spline, alpha))
            return true;
    }
    return false;
}

/* One spline can miss a wave that the next fits, so a step may be skipped on stronger evidence. */
size_t bend_terms(const Cohort *cohort)
{
    size_t terms = 1;
    for (size_t more = 3, skipped = 0; more <= MOST_SPLINE_DF && skipped < 2; more = 2 * more - 1) {
        const bool is_needed = needs_more(cohort, terms, more, skipped ? level * level : level);
        terms = is_needed ? more : terms;
        skipped = is_needed ? 0 : skipped + 1;
    }
    return terms;
}
