#include "topic/pair/driver_screen.h"

#include "base/numeric.h"
#include "topic/pair/moments.h"

#include <gsl/gsl_blas.h>

static const double aliased_below = 1e-7;

/* The edge's features in one group, with the covariates taken out. The screen only ranks the
 * candidates, so a feature's mean can stand in its gaps. */
typedef struct {
    const GArray *members;
    const ModelMatrix *model;
    ModelMatrix *own; /* made here if the means are known, as the fit then has no model matrix */
    gsl_matrix *ends;
    Moments moments;
} GroupPair;

static void remove_covariates(const GroupPair *pair, double *values)
{
    for (size_t i = 0; pair->model->roots && i < pair->members->len; i++)
        values[i] *= pair->model->roots[i];
    model_matrix_remove(pair->model, values);
}

static bool group_pair_fill(GroupPair *pair, const Analysis *analysis, size_t group,
                            const Edge *edge, Error *err)
{
    const Residuals *residuals = &analysis->fit->groups[group];
    const size_t m = residuals->members->len;
    pair->members = residuals->members;
    if (!residuals->crossfit)
        pair->own =
            model_matrix_new(analysis->cohort, analysis->fit->covariates, pair->members, err);
    pair->model = residuals->crossfit ? residuals->crossfit->model : pair->own;
    pair->ends = pair->model ? matrix_new(2, m, err) : NULL;
    if (!pair->ends)
        return false;
    for (size_t end = 0; end < 2; end++) {
        double *values = matrix_row(pair->ends, end);
        residuals_raw(residuals, end ? edge->to : edge->from, values);
        missing_fill_with_mean(values, m);
        if (moments_need_ranks(analysis->settings.measure))
            vector_rank(values, m);
        remove_covariates(pair, values);
    }
    for (size_t i = 0; i < m; i++)
        moments_add(&pair->moments, matrix_row(pair->ends, 0)[i], matrix_row(pair->ends, 1)[i], 1);
    pair->moments.size =
        pair->model->roots ? vector_dot(pair->model->roots, pair->model->roots, m) : (double)m;
    return true;
}

/* The moments once the feature's basis terms are removed too. Each term is made orthogonal to the
 * covariates and the earlier terms, so its share can be subtracted (Frisch and Waugh 1933).
 * `space` holds terms + 1 rows. */
static Moments moments_given(const GroupPair *pair, const Analysis *analysis, size_t feature,
                             double *space)
{
    const Fit *fit = analysis->fit;
    const size_t m = pair->members->len;
    indices_gather(pair->members, matrix_row(analysis->cohort->values, feature), space);
    missing_fill_with_mean(space, m);
    gsl_matrix_view terms = gsl_matrix_view_array(space + m, fit->terms, m);
    fit->basis->expand(space, m, &terms.matrix);
    Moments left = pair->moments;
    for (size_t t = 0; t < fit->terms; t++) {
        double *term = matrix_row(&terms.matrix, t);
        const double whole = sqrt(vector_dot(term, term, m));
        remove_covariates(pair, term);
        for (const double *earlier = space + m; earlier < term; earlier += m)
            cblas_daxpy((int)m, -vector_dot(earlier, term, m), earlier, 1, term, 1);
        const double length = sqrt(vector_dot(term, term, m));
        if (length > aliased_below * whole)
            cblas_dscal((int)m, 1 / length, term, 1);
        else
            vector_fill(term, m, 0);
        moments_add(&left, vector_dot(term, matrix_row(pair->ends, 0), m),
                    vector_dot(term, matrix_row(pair->ends, 1), m), -1);
    }
    left.size = pair->moments.size;
    return left;
}

/* Minus the size of each feature's move, so that the largest sorts first. */
static double *negated_moves(const GroupPair *pairs, const Analysis *analysis)
{
    const Cohort *cohort = analysis->cohort;
    Moments present[MOST_GROUPS];
    for (size_t g = 0; g < MOST_GROUPS; g++)
        present[g] = pairs[g].moments;
    const double start = moments_edge(analysis, present);
    double *moves = NEW(double, cohort_features(cohort));
#pragma omp parallel
    {
        g_autofree double *space = NEW(double, (analysis->fit->terms + 1) * cohort->values->size2);
#pragma omp for
        for (size_t f = 0; f < cohort_features(cohort); f++) {
            Moments left[MOST_GROUPS] = { 0 };
            for (size_t g = 0; g < MIN(cohort->group_count, MOST_GROUPS); g++)
                left[g] = moments_given(&pairs[g], analysis, f, space);
            moves[f] = -fmax(fabs(moments_edge(analysis, left) - start), 0);
        }
    }
    return moves;
}

static GArray *choose(const GroupPair *pairs, const Analysis *analysis, const Edge *edge,
                      size_t most)
{
    const GArray *features = analysis->cohort->scope->features;
    g_autofree double *moves = negated_moves(pairs, analysis);
    g_autofree uint32_t *order = NEW(uint32_t, features->len);
    vector_order(moves, features->len, order);
    GArray *chosen = indices_new();
    for (size_t k = 0; k < features->len && chosen->len < most; k++)
        if (order[k] != edge->from && order[k] != edge->to)
            g_array_append_val(chosen, g_array_index(features, size_t, order[k]));
    return chosen;
}

GArray *screen_features(const Analysis *analysis, const Edge *edge, size_t most, Error *err)
{
    GroupPair pairs[MOST_GROUPS] = { 0 };
    bool ok = true;
    for (size_t g = 0; ok && g < MIN(analysis->cohort->group_count, MOST_GROUPS); g++)
        ok = group_pair_fill(&pairs[g], analysis, g, edge, err);
    GArray *chosen = ok ? choose(pairs, analysis, edge, most) : NULL;
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        model_matrix_free(pairs[g].own);
        gsl_matrix_free(pairs[g].ends);
    }
    return chosen;
}
