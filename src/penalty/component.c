/* The dual maximises log det W over the W that have a unit diagonal and lie within λ of S. A sweep
 * replaces each column of W by W β, for the lasso β of that feature with W as its Gram matrix. From
 * a feasible, positive definite W every step stays so; from any other it may diverge. */
#include "penalty/component.h"

#include "base/numeric.h"
#include "penalty/dense.h"
#include "penalty/descent.h"
#include "penalty/lasso.h"

/* The solver gives up if the change has not halved in this many sweeps. */
enum { PATIENCE = 150 };

typedef struct {
    double overshoot; /* how far past each column's optimum to step, as a share of the step */
    double accuracy;  /* of the lassos, as a share of the last sweep's change */
} Stepping;

/* The first takes half the time, but only the second is sure to keep W definite. */
static const Stepping over_relaxed = { .overshoot = 0.5, .accuracy = 0.03 };
static const Stepping cautious = { .overshoot = 0, .accuracy = 1e-4 };

static const double finest_accuracy = 1e-14;

typedef struct {
    Component *component;
    const LassoProblem *problem;
    gsl_matrix *correlation; /* S */
    gsl_matrix *covariance;  /* W */
    gsl_matrix *inverse;     /* of Θ */
    Graph *graph;            /* numbered within the component */
    Lasso *lasso;
    size_t reported; /* steps of progress */
} Ascent;

static void ascent_clear(Ascent *ascent)
{
    gsl_matrix_free(ascent->correlation);
    gsl_matrix_free(ascent->covariance);
    gsl_matrix_free(ascent->inverse);
    graph_unref(ascent->graph);
    lasso_free(ascent->lasso);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ascent, ascent_clear)

/* Takes the members' regressions, without their terms from other components. */
static void take_regressions(Ascent *ascent, Regression *regressions)
{
    const Component *component = ascent->component;
    for (size_t a = 0; a < component->size; a++) {
        Regression *own = &ascent->graph->regressions[a];
        *own = regressions[component->members[a]];
        regressions[component->members[a]] = (Regression){ 0 };
        size_t count = 0;
        uint32_t b = 0;
        for (size_t t = 0; t < own->count; t++) {
            while (b + 1 < component->size && component->members[b] < own->terms[t].feature)
                b++;
            if (component->members[b] == own->terms[t].feature)
                own->terms[count++] = (Term){ b, own->terms[t].coefficient };
        }
        own->count = count;
    }
}

static void return_regressions(Ascent *ascent, Regression *regressions)
{
    const Component *component = ascent->component;
    for (size_t a = 0; a < component->size; a++) {
        Regression *own = &ascent->graph->regressions[a];
        for (size_t t = 0; t < own->count; t++)
            own->terms[t].feature = (uint32_t)component->members[own->terms[t].feature];
        regressions[component->members[a]] = *own;
        *own = (Regression){ 0 };
    }
}

static bool ascent_prepare(Ascent *ascent, Error *err)
{
    const size_t size = ascent->component->size;
    const size_t *members = ascent->component->members;
    ascent->correlation = matrix_new(size, size, err);
    ascent->covariance = matrix_new(size, size, err);
    ascent->inverse = matrix_new(size, size, err);
    if (!ascent->correlation || !ascent->covariance || !ascent->inverse)
        return false;
    for (size_t a = 0; a < size; a++)
        for (size_t b = 0; b < size; b++)
            matrix_row(ascent->correlation, a)[b] =
                matrix_row(ascent->problem->correlation, members[a])[members[b]];
    ascent->graph = graph_new(size, ascent->problem->lambda, LAMBDA_GIVEN);
    ascent->graph->regressions = regressions_new(size, NULL);
    ascent->lasso = lasso_new(ascent->covariance, ascent->problem->lambda);
    return true;
}

/* Θ, from the regressions; symmetric because the weights are. */
static void fill_precision(const Graph *graph, gsl_matrix *precision)
{
    gsl_matrix_set_zero(precision);
    for (size_t j = 0; j < graph->features; j++) {
        const Regression *own = &graph->regressions[j];
        matrix_row(precision, j)[j] = 1 / own->variance;
        for (size_t t = 0; t < own->count; t++) {
            const size_t k = own->terms[t].feature;
            matrix_row(precision, j)[k] = matrix_row(precision, k)[j] =
                -graph_lasso_weight(graph, j, k) /
                sqrt(own->variance * graph->regressions[k].variance);
        }
    }
}

/* Starts W as near the identity as is feasible. A mix of the identity and S is positive definite,
 * even when S is singular. The last fit's W would save a sweep or two, and cost an inversion. */
static void start_covariance(Ascent *ascent)
{
    const double lambda = ascent->problem->lambda;
    const double share = lambda / at_least(dense_largest(ascent->correlation), lambda);
    dense_shrink(ascent->correlation, share, ascent->covariance);
}

/* Moves row and column j of W to `column`, and past it as far as is feasible and asked for.
 * Returns the largest distance to `column`. */
VECTORISED static double replace_column(Ascent *ascent, size_t j, const double *column,
                                        double overshoot)
{
    double *row = matrix_row(ascent->covariance, j);
    const double *s = matrix_row(ascent->correlation, j);
    const size_t size = ascent->component->size;
    const double lambda = ascent->problem->lambda;
    row[j] = column[j];
    double change = 0;
#pragma omp simd reduction(max : change)
    for (size_t k = 0; k < size; k++) {
        const double step = column[k] - row[k];
        const double gap = column[k] + overshoot * step - s[k];
        change = at_least(change, fabs(step));
        row[k] = s[k] + CLAMP(gap, -lambda, lambda);
    }
    row[j] = 1;
    for (size_t k = 0; k < size; k++)
        matrix_row(ascent->covariance, k)[j] = row[k];
    return change;
}

static bool sweep_columns(Ascent *ascent, double overshoot, double accuracy, double *change)
{
    *change = 0;
    for (size_t j = 0; j < ascent->component->size; j++) {
        Regression *own = &ascent->graph->regressions[j];
        if (progress_cancelled(ascent->problem->cancel) ||
            !lasso_solve(ascent->lasso, j, matrix_row(ascent->correlation, j), accuracy, own))
            return false;
        const double *column = lasso_fitted(ascent->lasso);
        own->variance = 1 - regression_apply(own, column);
        if (!(own->variance > 0))
            return false;
        *change = at_least(*change, replace_column(ascent, j, column, overshoot));
    }
    return true;
}

/* How far the inverse of Θ is from the optimality conditions; infinite unless Θ is definite. */
static double violation(Ascent *ascent)
{
    Component *component = ascent->component;
    const size_t size = component->size;
    fill_precision(ascent->graph, ascent->inverse);
    const double trace = vector_dot(ascent->inverse->data, ascent->correlation->data, size * size);
    if (!dense_invert(ascent->inverse, &component->log_det))
        return INFINITY;
    component->deviance = trace - component->log_det;
    double worst = 0;
    for (size_t j = 0; j < size; j++) {
        const double *s = matrix_row(ascent->correlation, j);
        const double *w = matrix_row(ascent->inverse, j);
        const Regression *own = &ascent->graph->regressions[j];
        worst = at_least(worst, fabs(w[j] - 1));
        for (size_t k = 0; k < j; k++)
            worst = at_least(worst, descent_violation(0, s[k] - w[k], ascent->problem->lambda));
        for (size_t t = 0; t < own->count; t++) {
            const size_t k = own->terms[t].feature;
            worst = at_least(worst, descent_violation(graph_lasso_weight(ascent->graph, j, k),
                                                      s[k] - w[k], ascent->problem->lambda));
        }
    }
    return worst;
}

static double tolerance_of(const LassoProblem *problem)
{
    const double lambda = problem->lambda;
    const double tolerances[] = { [AIM_WEIGHTS] = MIN(1e-5 * lambda, 1e-6),
                                  [AIM_DEVIANCE] = 1e-4 * lambda,
                                  [AIM_SELECTION] = 4e-3 * lambda };
    return at_least(tolerances[problem->aim], 1e-11);
}

static void report(Ascent *ascent, double share)
{
    const size_t steps = (size_t)(CLAMP(share, 0, 1) * (double)ascent->component->size);
    if (steps <= ascent->reported)
        return;
    progress_advance(ascent->problem->report, steps - ascent->reported);
    ascent->reported = steps;
}

/* Checking the optimality conditions costs an inversion, so it waits until a sweep changes
 * little. */
static bool ascend(Ascent *ascent, const Stepping *stepping)
{
    const double lambda = ascent->problem->lambda;
    const double tolerance = tolerance_of(ascent->problem);
    double goal = tolerance / 4;
    double change = lambda;
    double halved_to = INFINITY;
    start_covariance(ascent);
    for (size_t sweeps = 0, deadline = PATIENCE; sweeps < deadline; sweeps++) {
        const double accuracy = at_least(stepping->accuracy * MIN(change, lambda), finest_accuracy);
        if (!sweep_columns(ascent, sweeps ? stepping->overshoot : 0, accuracy, &change))
            return false;
        report(ascent, log(at_least(change, tolerance)) / log(tolerance));
        if (change < halved_to / 2) {
            halved_to = change;
            deadline = sweeps + PATIENCE;
        }
        if (change > goal)
            continue;
        const double worst = ascent->problem->aim == AIM_SELECTION ? 0 : violation(ascent);
        if (worst <= tolerance)
            return true;
        goal = change * at_least(tolerance / worst, 0.01) / 2;
    }
    return false;
}

bool component_solve(Component *component, const LassoProblem *problem, Regression *regressions,
                     Error *err)
{
    g_auto(Ascent) ascent = { .component = component, .problem = problem };
    if (!ascent_prepare(&ascent, err))
        return false;
    take_regressions(&ascent, regressions);
    if (!ascend(&ascent, &over_relaxed) && !ascend(&ascent, &cautious))
        return method_fail(problem->lambda, problem->cancel, err);
    return_regressions(&ascent, regressions);
    return true;
}
