/* The penalties against their definitions: optimality conditions, and closed forms. */
#include "support.h"

#include "base/numeric.h"
#include "penalty/graph.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

static const Penalty *const lassos[] = { &glasso_penalty, &nodewise_penalty };

static void standardise(gsl_matrix *unit)
{
    for (size_t j = 0; j < unit->size1; j++) {
        double *x = matrix_row(unit, j);
        vector_centre(x, unit->size2);
        cblas_dscal((int)unit->size2, 1 / vector_length(x, unit->size2), x, 1);
    }
}

/* Chains of seven features, each leaning on the one before; `shared` is a driver's weight in all.
 */
static gsl_matrix *draw(uint32_t seed, size_t p, size_t n, double shared)
{
    Random random;
    random_seed(&random, seed);
    gsl_matrix *unit = gsl_matrix_alloc(p, n);
    for (size_t i = 0; i < n; i++) {
        const double driver = shared * random_normal(&random);
        double own = 0;
        for (size_t j = 0; j < p; j++) {
            own = random_normal(&random) + (j % 7 ? (j % 2 ? 0.9 : -0.9) * own : 0);
            gsl_matrix_set(unit, j, i, own + driver);
        }
    }
    standardise(unit);
    return unit;
}

static double correlation(const gsl_matrix *unit, size_t j, size_t k)
{
    return vector_dot(matrix_row(unit, j), matrix_row(unit, k), unit->size2);
}

static Tuning given(double lambda)
{
    return (Tuning){ .rule = LAMBDA_GIVEN, .lambda = lambda };
}

static Graph *fit(const Penalty *penalty, const gsl_matrix *unit, Tuning tuning, const Graph *warm)
{
    Error err;
    Graph *graph = penalty->fit(&(GroupData){ unit, 1, NULL }, &tuning, warm, NULL, &err);
    if (!graph)
        give_up(err.message, __FILE__, __LINE__);
    return graph;
}

static void assert_refused(const Penalty *penalty, GroupData sample, Tuning tuning, ErrorKind kind,
                           const char *words)
{
    Error err;
    require(!penalty->fit(&sample, &tuning, NULL, NULL, &err));
    assert_int_equal(err.kind, kind);
    assert_non_null(strstr(err.message, words));
}

static gsl_matrix *weights_of(const Graph *graph)
{
    gsl_matrix *weights = gsl_matrix_alloc(graph->features, graph->features);
    graph_fill(graph, &(Block){ 0, 0, graph->features, graph->features }, weights->data);
    return weights;
}

static double weight(const Graph *graph, size_t j, size_t k)
{
    double value = NAN;
    graph_fill(graph, &(Block){ j, k, 1, 1 }, &value);
    return value;
}

static double distance(const Graph *a, const Graph *b)
{
    g_autoptr(gsl_matrix) first = weights_of(a);
    g_autoptr(gsl_matrix) second = weights_of(b);
    gsl_matrix_sub(first, second);
    return fmax(gsl_matrix_max(first), -gsl_matrix_min(first));
}

/* The correlations that the partial correlations imply. They must be positive definite. */
static gsl_matrix *implied_correlations(const Graph *graph)
{
    gsl_matrix *implied = weights_of(graph);
    gsl_matrix_scale(implied, -1);
    gsl_matrix_add_diagonal(implied, 2);
    require(gsl_linalg_cholesky_decomp1(implied) == GSL_SUCCESS);
    gsl_linalg_cholesky_invert(implied);
    for (size_t j = 0; j < graph->features; j++) {
        gsl_vector_view row = gsl_matrix_row(implied, j);
        gsl_vector_view column = gsl_matrix_column(implied, j);
        const double scale = 1 / sqrt(gsl_matrix_get(implied, j, j));
        gsl_vector_scale(&row.vector, scale);
        gsl_vector_scale(&column.vector, scale);
    }
    return implied;
}

static void assert_subgradient(double coefficient, double slope, double lambda, double tolerance)
{
    if (coefficient == 0)
        require(fabs(slope) <= lambda + tolerance);
    else
        assert_close(slope, copysign(lambda, coefficient), tolerance / lambda);
}

static void assert_glasso_optimal(const gsl_matrix *unit, const Graph *graph)
{
    g_autoptr(gsl_matrix) weights = weights_of(graph);
    g_autoptr(gsl_matrix) implied = implied_correlations(graph);
    for (size_t j = 0; j < unit->size1; j++) {
        for (size_t k = 0; k < j; k++) {
            require(gsl_matrix_get(weights, j, k) == gsl_matrix_get(weights, k, j));
            assert_subgradient(gsl_matrix_get(weights, j, k),
                               correlation(unit, j, k) - gsl_matrix_get(implied, j, k),
                               graph_lambda(graph), 2e-6);
        }
    }
}

static void assert_nodewise_optimal(const gsl_matrix *unit, const Graph *graph)
{
    const size_t n = unit->size2;
    for (size_t j = 0; j < unit->size1; j++) {
        const Regression *own = &graph->regressions[j];
        require(regression_coefficient(own, j) == 0);
        g_autofree double *residual = g_memdup2(matrix_row(unit, j), n * sizeof(double));
        for (size_t t = 0; t < own->count; t++)
            cblas_daxpy((int)n, -own->terms[t].coefficient, matrix_row(unit, own->terms[t].feature),
                        1, residual, 1);
        for (size_t k = 0; k < unit->size1; k++)
            if (k != j)
                assert_subgradient(regression_coefficient(own, k),
                                   vector_dot(matrix_row(unit, k), residual, n),
                                   graph_lambda(graph), 2e-9);
    }
}

/* Slides lambda down, up, and in leaps, each fit from the last and also from nothing. */
static void slide(const Penalty *penalty, const gsl_matrix *unit, bool is_unique)
{
    static const double lambdas[] = { 0.7, 0.4, 0.38, 0.1, 0.02, 0.1, 0.5, 0.01, 1.5, 0.05, 0.6 };
    void (*assert_optimal)(const gsl_matrix *, const Graph *) =
        penalty == &glasso_penalty ? assert_glasso_optimal : assert_nodewise_optimal;
    g_autoptr(Graph) last = NULL;
    for (size_t l = 0; l < G_N_ELEMENTS(lambdas); l++) {
        g_autoptr(Graph) cold = fit(penalty, unit, given(lambdas[l]), NULL);
        Graph *warm = fit(penalty, unit, given(lambdas[l]), last);
        graph_unref(last);
        last = warm;
        assert_optimal(unit, cold);
        assert_optimal(unit, warm);
        require(!is_unique || distance(cold, warm) < 1e-4);
    }
}

TEST(lassos_are_optimal_from_cold_and_warm_starts)
{
    static const size_t shapes[][2] = { { 20, 10 }, { 12, 80 }, { 30, 30 }, { 40, 5 } };
    for (uint32_t seed = 0; seed < 2 * G_N_ELEMENTS(shapes); seed++) {
        const size_t *shape = shapes[seed / 2];
        g_autoptr(gsl_matrix) unit = draw(seed, shape[0], shape[1], seed % 2 ? 3 : 0);
        for (size_t m = 0; m < G_N_ELEMENTS(lassos); m++)
            slide(lassos[m], unit, true);
    }
}

TEST(duplicate_features_need_a_penalty)
{
    g_autoptr(gsl_matrix) unit = draw(1, 12, 40, 1);
    for (size_t i = 0; i < unit->size2; i++) {
        matrix_row(unit, 5)[i] = matrix_row(unit, 2)[i];
        matrix_row(unit, 9)[i] = -matrix_row(unit, 2)[i];
    }
    slide(&glasso_penalty, unit, true);
    slide(&nodewise_penalty, unit, false);
    g_autoptr(Graph) shrunken = fit(&shrinkage_penalty, unit, (Tuning){ 0 }, NULL);
    assert_close(weight(shrunken, 2, 9), -weight(shrunken, 2, 5), 1e-10);
    assert_refused(&plain_penalty, (GroupData){ unit, 1, NULL }, (Tuning){ 0 }, ERROR_DATA,
                   "a copy");
}

TEST(copies_are_named)
{
    g_autoptr(gsl_matrix) unit = draw(1, 4, 40, 1);
    const GroupData sample = { unit, 1, (const char *[]){ "a", "b", "c", "d" } };
    gsl_vector_view copy = gsl_matrix_row(unit, 3);
    gsl_matrix_get_row(&copy.vector, unit, 1);
    gsl_vector_scale(&copy.vector, -1);
    const Tuning tunings[] = { given(0.1), { .rule = LAMBDA_EBIC } };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(lassos); i++) {
        Error err;
        g_autoptr(Graph) graph = lassos[i / 2]->fit(&sample, &tunings[i % 2], NULL, NULL, &err);
        require(graph);
        const GPtrArray *notes = graph_notes(graph);
        assert_non_null(strstr(notes->pdata[notes->len - 1], "leave out the copy d (of b)."));
    }
    assert_refused(&plain_penalty, sample, (Tuning){ 0 }, ERROR_DATA, "d is a copy");
}

/* With two features the lassos subtract λ from r, and shrinkage multiplies it by 1 − λ. */
TEST(two_features_have_closed_forms)
{
    double values[] = { 1, 1, -1, -1, 0.6 + 0.8, 0.6 - 0.8, -0.6 + 0.8, -0.6 - 0.8 };
    gsl_matrix_view unit = gsl_matrix_view_array(values, 2, 4);
    standardise(&unit.matrix);
    const double expected[] = { 0.6, 0.48, 0.4, 0.4 };
    for (size_t m = 0; m < G_N_ELEMENTS(expected); m++) {
        g_autoptr(Graph) graph = fit(penalties[m], &unit.matrix, given(0.2), NULL);
        assert_close(weight(graph, 0, 1), expected[m], 1e-12);
    }
    for (size_t m = 0; m < G_N_ELEMENTS(lassos); m++) {
        g_autoptr(Graph) graph = fit(lassos[m], &unit.matrix, given(0.61), NULL);
        require(weight(graph, 0, 1) == 0);
        assert_non_null(strstr(graph_notes(graph)->pdata[0], "below lambda 0.6."));
    }
}

TEST(shrinkage_inverts_the_shrunken_correlations_in_both_forms)
{
    for (size_t n = 10; n <= 30; n += 10) {
        g_autoptr(gsl_matrix) unit = draw(2, 20, n, 1);
        g_autoptr(Graph) graph = fit(&shrinkage_penalty, unit, given(0.3), NULL);
        g_autoptr(gsl_matrix) implied = implied_correlations(graph);
        for (size_t j = 0; j < unit->size1; j++)
            for (size_t k = 0; k < j; k++)
                assert_close(gsl_matrix_get(implied, j, k), 0.7 * correlation(unit, j, k), 1e-9);
    }
}

TEST(a_vanishing_penalty_gives_the_plain_partial_correlations)
{
    g_autoptr(gsl_matrix) unit = draw(3, 10, 60, 1);
    g_autoptr(Graph) plain = fit(&plain_penalty, unit, (Tuning){ 0 }, NULL);
    for (size_t m = 1; penalties[m] != &difference_penalty; m++) {
        g_autoptr(Graph) graph = fit(penalties[m], unit, given(1e-8), NULL);
        require(distance(graph, plain) < 1e-6);
    }
}

TEST(nodewise_weights_follow_the_rule)
{
    g_autoptr(gsl_matrix) unit = draw(4, 20, 10, 1);
    Tuning tuning = given(0.1);
    g_autoptr(Graph) either = fit(&nodewise_penalty, unit, tuning, NULL);
    tuning.and_rule = true;
    g_autoptr(Graph) both = fit(&nodewise_penalty, unit, tuning, NULL);
    require(both->edges < either->edges);
    for (size_t j = 0; j < unit->size1; j++) {
        for (size_t k = 0; k < j; k++) {
            const int votes = (regression_coefficient(&either->regressions[j], k) != 0) +
                              (regression_coefficient(&either->regressions[k], j) != 0);
            assert_int_equal(weight(either, j, k) != 0, votes >= 1);
            assert_int_equal(weight(both, j, k) != 0, votes == 2);
        }
    }
}

/* Each point of the path is what a fit at that lambda gives. */
static void assert_path_true(const Penalty *penalty, const gsl_matrix *unit, const LambdaPath *path)
{
    require(path->count > 1 && path->traced > 0);
    require(path->weights->size1 == path->traced && path->weights->size2 == path->count);
    for (size_t step = 0; step < path->count; step++) {
        require(step == 0 || path->lambda[step] < path->lambda[step - 1]);
        g_autoptr(Graph) graph = fit(penalty, unit, given(path->lambda[step]), NULL);
        for (size_t t = 0; t < path->traced; t++)
            require(fabs(gsl_matrix_get(path->weights, t, step) -
                         weight(graph, path->pairs[t].from, path->pairs[t].to)) < 1e-3);
    }
}

TEST(a_path_covers_the_given_lambda)
{
    g_autoptr(gsl_matrix) unit = draw(5, 20, 15, 1);
    static const double lambdas[] = { 1, 0.3, 0.005 };
    for (size_t m = 1; penalties[m] != &difference_penalty; m++) {
        for (size_t l = 0; l < G_N_ELEMENTS(lambdas); l++) {
            Error err;
            const Tuning tuning = given(lambdas[l]);
            g_autoptr(LambdaPath) path =
                penalties[m]->path(&(GroupData){ unit, 1, NULL }, &tuning, NULL, &err);
            require(path);
            require(path->lambda[0] >= lambdas[l] && path->lambda[path->count - 1] <= lambdas[l]);
            assert_path_true(penalties[m], unit, path);
        }
    }
}

/* The lambda of least EBIC over the whole grid, with nothing skipped. */
static double exhaustive_ebic(const gsl_matrix *unit, double largest)
{
    const double n = (double)unit->size2;
    const double cost = log(n) + 2 * log((double)unit->size1);
    double least = INFINITY;
    double chosen = NAN;
    for (int step = 0; step < 100; step++) {
        const double lambda = largest * pow(0.01, step / 99.0);
        g_autoptr(Graph) graph = fit(&glasso_penalty, unit, given(lambda), NULL);
        const double ebic = n * graph->deviance + cost * (double)graph->edges;
        chosen = ebic < least ? lambda : chosen;
        least = fmin(least, ebic);
    }
    return chosen;
}

/* A shared driver can make EBIC rise before it falls to its least. */
TEST(ebic_skips_only_what_cannot_win)
{
    size_t skipped = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        g_autoptr(gsl_matrix) unit = draw(seed, 14, seed < 3 ? 12 : 60, 3 * (seed % 3));
        g_autoptr(Graph) graph = fit(&glasso_penalty, unit, (Tuning){ 0 }, NULL);
        const LambdaPath *path = graph_path(graph);
        assert_int_equal(graph_rule(graph), LAMBDA_EBIC);
        assert_close(graph_lambda(graph), exhaustive_ebic(unit, path->lambda[0]), 1e-12);
        assert_glasso_optimal(unit, graph);
        skipped += 100 - path->count;
    }
    require(skipped > 100);
}

TEST(a_choice_at_an_end_of_the_grid_is_explained)
{
    g_autoptr(gsl_matrix) few = draw(6, 20, 10, 0);
    g_autoptr(Graph) empty = fit(&glasso_penalty, few, (Tuning){ 0 }, NULL);
    require(graph_notes(empty)->len == 1);
    assert_non_null(strstr(graph_notes(empty)->pdata[0], "empty graph"));
    g_autoptr(gsl_matrix) many = draw(6, 3, 5000, 2);
    g_autoptr(Graph) full = fit(&glasso_penalty, many, (Tuning){ 0 }, NULL);
    require(graph_notes(full)->len == 1);
    assert_non_null(strstr(graph_notes(full)->pdata[0], "smallest lambda"));
}

static void assert_same_on_any_threads(const Penalty *penalty, const gsl_matrix *unit,
                                       Tuning tuning)
{
    threads_use(1);
    g_autoptr(Graph) one = fit(penalty, unit, tuning, NULL);
    threads_use(3);
    g_autoptr(Graph) three = fit(penalty, unit, tuning, NULL);
    threads_use(0);
    require(one->edges > 0 && distance(one, three) == 0);
    const LambdaPath *path = graph_path(one);
    if (path)
        assert_memory_equal(path->criterion, graph_path(three)->criterion,
                            path->count * sizeof(double));
}

TEST(threads_change_nothing)
{
    g_autoptr(gsl_matrix) large = draw(7, 300, 40, 0);
    g_autoptr(gsl_matrix) small = draw(7, 21, 60, 0);
    assert_same_on_any_threads(&shrinkage_penalty, large, (Tuning){ 0 });
    for (size_t m = 0; m < G_N_ELEMENTS(lassos); m++) {
        assert_same_on_any_threads(lassos[m], large, given(0.6));
        assert_same_on_any_threads(lassos[m], small, (Tuning){ .rule = LAMBDA_EBIC });
        assert_same_on_any_threads(lassos[m], small, (Tuning){ .rule = LAMBDA_STARS, .seed = 1 });
    }
}

static void *cancel_once_under_way(void *data)
{
    Progress *progress = data;
    while (progress->done == 0)
        g_thread_yield();
    progress->cancelled = true;
    return NULL;
}

TEST(work_can_be_cancelled)
{
    g_autoptr(gsl_matrix) unit = draw(8, 10, 30, 1);
    const Tuning tuning = given(0.1);
    Error err;
    for (size_t m = 0; penalties[m] != &difference_penalty; m++) {
        Progress progress = { .cancelled = true };
        require(!penalties[m]->fit(&(GroupData){ unit, 1, NULL }, &tuning, NULL, &progress, &err));
        assert_int_equal(err.kind, ERROR_CANCELLED);
    }
    /* This fit has many sweeps left when it first reports progress. */
    g_autoptr(gsl_matrix) large = draw(8, 500, 60, 3);
    const Tuning slow = given(0.005);
    Progress progress = { 0 };
    GThread *thread = g_thread_new("cancel", cancel_once_under_way, &progress);
    g_autoptr(Graph) graph =
        glasso_penalty.fit(&(GroupData){ large, 1, NULL }, &slow, NULL, &progress, &err);
    progress_advance(&progress, 1);
    g_thread_join(thread);
    require(!graph);
    assert_int_equal(err.kind, ERROR_CANCELLED);
}

TEST(what_cannot_be_fitted_is_refused)
{
    g_autoptr(gsl_matrix) wide = draw(9, 20, 10, 1);
    const GroupData sample = { wide, 1, NULL };
    assert_refused(&glasso_penalty, sample, given(1e-8), ERROR_DATA, "did not converge");
    assert_refused(&nodewise_penalty, sample, given(0), ERROR_USAGE, "--penalty none");
    assert_refused(&shrinkage_penalty, sample, given(1.1), ERROR_USAGE, "at most 1");
    assert_refused(&shrinkage_penalty, sample, given(1e-15), ERROR_DATA, "singular");
    assert_refused(&shrinkage_penalty, sample, (Tuning){ .rule = LAMBDA_EBIC }, ERROR_USAGE,
                   "auto");
    g_autoptr(gsl_matrix) square = draw(9, 9, 10, 1);
    graph_unref(fit(&plain_penalty, square, (Tuning){ 0 }, NULL));
    assert_refused(&plain_penalty, (GroupData){ square, 2, NULL }, (Tuning){ 0 }, ERROR_DATA,
                   "at least 11 samples");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lassos_are_optimal_from_cold_and_warm_starts),
        cmocka_unit_test(duplicate_features_need_a_penalty),
        cmocka_unit_test(copies_are_named),
        cmocka_unit_test(two_features_have_closed_forms),
        cmocka_unit_test(shrinkage_inverts_the_shrunken_correlations_in_both_forms),
        cmocka_unit_test(a_vanishing_penalty_gives_the_plain_partial_correlations),
        cmocka_unit_test(nodewise_weights_follow_the_rule),
        cmocka_unit_test(a_path_covers_the_given_lambda),
        cmocka_unit_test(ebic_skips_only_what_cannot_win),
        cmocka_unit_test(a_choice_at_an_end_of_the_grid_is_explained),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(work_can_be_cancelled),
        cmocka_unit_test(what_cannot_be_fitted_is_refused),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
