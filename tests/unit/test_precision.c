/* Debiased edges and the direct difference: against R, their definitions, and a known truth. */
#include "support.h"

#include "analysis/tuning_path.h"
#include "base/numeric.h"
#include "penalty/graph.h"

#include <gsl/gsl_blas.h>

enum { CHAIN = 10, CHANGED = 3 };

static double *feature(const Dataset *dataset, size_t f)
{
    return matrix_row(dataset->values, f);
}

/* set.seed(seed); x <- matrix(rnorm(n * p), n); for (j in 2:p) x[, j] <- x[, j] + 0.75 * x[, j - 1]
 */
static Dataset *one_chain(uint32_t seed, size_t p, size_t n, size_t in_first_group)
{
    Random random;
    random_seed(&random, seed);
    Dataset *dataset = random_dataset(&random, p, n, in_first_group);
    for (size_t f = 1; f < p; f++)
        cblas_daxpy((int)n, 0.75, feature(dataset, f - 1), 1, feature(dataset, f), 1);
    return dataset;
}

typedef struct {
    size_t features, first, second;
    bool heavy; /* multivariate t on 6 degrees of freedom */
} Study;

/* The first CHANGED pairs of features have correlation 0.8 in one group and −0.8 in the other. The
 * rest are the same in both: autoregressive chains, whose only edges join neighbours. */
static double lean(size_t f, bool second)
{
    if (f / 2 < CHANGED)
        return f % 2 ? (second ? -0.8 : 0.8) : 0;
    return (f / 2 == CHANGED && f % 2 == 0) || f % CHAIN == 0 ? 0 : 0.6;
}

static bool is_edge(const Study *study, const Edge *edge)
{
    const double first = lean(edge->to, false);
    return edge->to == edge->from + 1 && first != (study->second ? lean(edge->to, true) : 0);
}

static Dataset *draw(const Study *study, Random *random)
{
    const size_t n = study->first + study->second;
    Dataset *dataset = random_dataset(random, study->features, n, study->first);
    for (size_t i = 0; i < n; i++) {
        double squares = 0;
        for (size_t k = 0; k < 6; k++)
            squares += pow(random_normal(random), 2);
        const double scale = study->heavy ? sqrt(6 / squares) : 1;
        double last = 0;
        for (size_t f = 0; f < study->features; f++) {
            const double r = lean(f, i >= study->first);
            last = r * last + sqrt(1 - r * r) * feature(dataset, f)[i];
            feature(dataset, f)[i] = scale * last;
        }
    }
    return dataset;
}

typedef struct {
    double false_share, found_share;
} Rates;

static Rates simulate(const Study *study, const char *line, size_t replicates)
{
    Random random;
    random_seed(&random, 11);
    Rates rates = { 0 };
    for (size_t b = 0; b < replicates; b++) {
        g_autoptr(Dataset) dataset = draw(study, &random);
        g_autoptr(Analysis) analysis = analyse(line, dataset);
        const EdgeList *edges = &analysis->scan->strongest;
        const size_t kept = analysis->verdict->decision.kept;
        double real = 0;
        double found = 0;
        for (size_t e = 0; e < edges->count; e++) {
            real += is_edge(study, &edges->edges[e]);
            found += e < kept && is_edge(study, &edges->edges[e]);
        }
        rates.false_share += (kept ? 1 - found / (double)kept : 0) / (double)replicates;
        rates.found_share += found / real / (double)replicates;
    }
    return rates;
}

static void assert_refused(const char *line, Dataset *dataset, ErrorKind kind, const char *words)
{
    const Settings settings = settings_from(line);
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    analysis->dataset = dataset_ref(dataset);
    Error err;
    require(!settings_check(&settings.analysis, &err) ||
            !analysis_run(analysis, STAGE_VERDICT, NULL, &err));
    assert_int_equal(err.kind, kind);
    assert_non_null(strstr(err.message, words));
}

/* R 4: each feature's neighbours from glmnet at sqrt(2 * log(60) / 39), then cor of lm's residuals.
 * For two neighbours, both are given all their other neighbours, and p is lm's. */
TEST(debiased_edges_match_r)
{
    g_autoptr(Dataset) dataset = one_chain(1, 60, 40, 40);
    g_autoptr(Analysis) analysis =
        analyse("--features f* --penalty debiased --inference classical", dataset);
    assert_close(report_of(analysis, 0, 2).edge.estimate, -0.5146880773, 1e-8);
    assert_close(report_of(analysis, 9, 49).edge.estimate, -0.1345609031, 1e-8);
    const EdgeReport strong = report_of(analysis, 0, 1);
    assert_close(strong.edge.estimate, 0.7026500703, 1e-8);
    assert_close(strong.uncertainty.p, 6.146917372e-07, 2e-3);
    const EdgeReport across_tiles = report_of(analysis, 23, 24);
    assert_close(across_tiles.edge.estimate, 0.3566679643, 1e-8);
    assert_close(across_tiles.uncertainty.p, 0.02794474144, 1e-3);
    assert_close(across_tiles.uncertainty.upper, tanh(atanh(0.3566679643) + 1.959964 / sqrt(35)),
                 1e-6);
}

/* With every other feature for a neighbour, the edges are partial correlations by definition. */
TEST(a_vanishing_lambda_gives_the_plain_contrast)
{
    g_autoptr(Dataset) dataset = one_chain(3, 8, 120, 50);
    g_autoptr(Analysis) plain =
        analyse("--features f* --group g --adjust z --penalty none", dataset);
    g_autoptr(Analysis) debiased =
        analyse("--features f* --group g --adjust z --penalty debiased --lambda 1e-7", dataset);
    for (size_t k = 1; k < 8; k++)
        for (size_t j = 0; j < k; j++)
            assert_close(report_of(debiased, j, k).edge.estimate,
                         report_of(plain, j, k).edge.estimate, 1e-7);
}

/* The bound on false edges is 0.05 and two standard errors of the simulation. */
TEST(debiased_edges_hold_their_false_discovery_rate)
{
    static const Study studies[] = {
        { 16, 20, 80, false }, { 30, 20, 80, true },   { 50, 40, 40, false },
        { 50, 40, 40, true },  { 30, 150, 150, true }, { 30, 150, 0, true },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(studies); s++) {
        g_autofree char *line = g_strconcat("--features f* --penalty debiased --threshold bh:0.05",
                                            studies[s].second ? " --group g" : NULL, NULL);
        const Rates rates = simulate(&studies[s], line, 60);
        require(rates.false_share < 0.075);
        require(rates.found_share > 0.8);
    }
}

TEST(auto_tests_a_contrast_with_few_samples)
{
    g_autoptr(Dataset) dataset = one_chain(4, 30, 50, 25);
    g_autoptr(Analysis) analysis = analyse("--features f* --group g --edge partial", dataset);
    assert_ptr_equal(analysis->network->penalty, &debiased_penalty);
    assert_true(test_has_intervals(analysis->network->test));
    g_autoptr(Dataset) tiny = one_chain(4, 30, 50, 9);
    assert_refused("--features f* --group g --edge partial", tiny, ERROR_DATA,
                   "only 8 degrees of freedom");
}

TEST(copies_and_constants_have_no_debiased_edges)
{
    g_autoptr(Dataset) dataset = one_chain(5, 30, 60, 30);
    vector_fill(feature(dataset, 3), 30, 1);
    memcpy(feature(dataset, 29), feature(dataset, 10), 60 * sizeof(double));
    g_autoptr(Analysis) analysis = analyse("--features f* --group g --penalty debiased", dataset);
    assert_int_equal(key_histogram_total(analysis->scan->histogram), 27 * 26 / 2);
    assert_true(isnan(report_of(analysis, 3, 4).uncertainty.p));
    assert_true(isnan(report_of(analysis, 10, 29).uncertainty.p));
    const GPtrArray *notes = analysis->network->test->groups[0]->notes;
    assert_non_null(strstr(notes->pdata[notes->len - 1], "with NA edges: f10, f29."));
}

/* R 4: solve(cor(x[26:60, ])) - solve(cor(x[1:25, ])) */
TEST(a_vanishing_lambda_gives_the_difference_of_inverses)
{
    g_autoptr(Dataset) dataset = one_chain(2, 4, 60, 25);
    g_autoptr(Analysis) analysis =
        analyse("--features f* --group g --penalty difference --lambda 1e-8", dataset);
    const EdgeReport report = report_of(analysis, 0, 1);
    assert_close(report.edge.estimate, 0.62374193539, 1e-5);
    assert_close(report_of(analysis, 2, 3).edge.estimate, -0.1343063913, 1e-5);
    assert_int_equal(analysis->network->test->scale, SCALE_LINEAR);
    assert_true(isnan(report.edge.part[0]) && isnan(report.edge.part[1]));
    assert_true(isnan(report.uncertainty.p));
}

static gsl_matrix *product(const gsl_matrix *a, const gsl_matrix *b)
{
    gsl_matrix *out = gsl_matrix_alloc(a->size1, b->size1);
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, a, b, 0, out);
    return out;
}

/* S₀ − S₁ − (S₀ Δ S₁ + S₁ Δ S₀)/2 is λ with the sign of Δ, or within ±λ where Δ is 0. */
static void assert_optimal(const Network *network, double lambda)
{
    const Graphical *first = network_graphical(network, 0);
    const Graphical *second = network_graphical(network, 1);
    const gsl_matrix *minus = first->graph->precision;
    g_autoptr(gsl_matrix) s0 = product(first->unit, first->unit);
    g_autoptr(gsl_matrix) s1 = product(second->unit, second->unit);
    g_autoptr(gsl_matrix) half = product(s0, minus);
    g_autoptr(gsl_matrix) whole = product(half, s1);
    require(first->graph->edges > 10);
    for (size_t j = 0; j < minus->size1; j++) {
        for (size_t k = 0; k < minus->size1; k++) {
            const double entry = -gsl_matrix_get(minus, j, k);
            const double slope = gsl_matrix_get(s0, j, k) - gsl_matrix_get(s1, j, k) +
                                 (gsl_matrix_get(whole, j, k) + gsl_matrix_get(whole, k, j)) / 2;
            require(entry == 0 ? fabs(slope) < lambda + 1e-8
                               : fabs(slope - copysign(lambda, entry)) < 1e-8);
        }
    }
}

TEST(the_difference_meets_its_optimality_conditions)
{
    g_autoptr(Dataset) wide = one_chain(6, 40, 60, 25);
    g_autoptr(Analysis) singular =
        analyse("--features f* --group g --penalty difference --lambda 0.4", wide);
    assert_optimal(singular->network, 0.4);
    g_autoptr(Dataset) tall = one_chain(7, 15, 100, 40);
    g_autoptr(Analysis) dense =
        analyse("--features f* --group g --adjust z --penalty difference --lambda 0.05", tall);
    assert_optimal(dense->network, 0.05);
}

TEST(the_difference_finds_the_changed_pairs)
{
    static const Study studies[] = { { 16, 20, 80, false }, { 60, 40, 40, true } };
    for (size_t s = 0; s < G_N_ELEMENTS(studies); s++) {
        const Rates rates =
            simulate(&studies[s], "--features f* --group g --penalty difference", 20);
        require(rates.false_share < 0.1);
        require(rates.found_share > 0.9);
    }
}

TEST(the_difference_says_why_it_has_no_estimate)
{
    g_autoptr(Dataset) dataset = one_chain(8, 16, 16, 8);
    assert_refused("--features f* --group g --penalty difference --lambda 0.02", dataset,
                   ERROR_DATA, "too few samples for its features, so the loss falls without end");
    assert_refused("--features f* --penalty difference", dataset, ERROR_USAGE, "choose a --group");
    assert_refused("--features f* --group g --penalty difference --lambda ebic", dataset,
                   ERROR_USAGE, "auto or a number");
}

TEST(the_difference_names_a_copy)
{
    g_autoptr(Dataset) dataset = one_chain(8, 5, 80, 40);
    memcpy(feature(dataset, 3), feature(dataset, 1), 40 * sizeof(double));
    g_autofree char *cause = g_strconcat(names_at(dataset->names, 3), " is a copy", NULL);
    assert_refused("--features f* --group g --penalty difference --lambda 0.02", dataset,
                   ERROR_DATA, cause);
    memcpy(feature(dataset, 3), feature(dataset, 1), 80 * sizeof(double));
    g_autoptr(Analysis) analysis =
        analyse("--features f* --group g --penalty difference --lambda 0.1", dataset);
    const GPtrArray *notes = graph_notes(network_graphical(analysis->network, 0)->graph);
    assert_non_null(strstr(notes->pdata[0], "leave out the copy"));
}

/* With two features and a Δ too small to move the diagonal, the loss is that of one coefficient. */
TEST(the_path_of_the_difference_follows_the_soft_threshold)
{
    Random random;
    random_seed(&random, 9);
    g_autoptr(Dataset) dataset = draw(&(Study){ 2, 50, 50, false }, &random);
    g_autoptr(Analysis) pearson = analyse("--features f* --group g", dataset);
    const Edge r = report_of(pearson, 0, 1).edge;
    g_autoptr(Analysis) analysis =
        analyse("--features f* --group g --penalty difference --lambda 1", dataset);
    Error err;
    require(analysis_run(analysis, STAGE_PATH, NULL, &err));
    const PathChart *chart = &analysis->tuning_path->charts[0];
    require(chart->curves->size1 == 1 && chart->x[chart->curves->size2 - 1] < 1);
    for (size_t step = 1; step < chart->curves->size2; step++)
        assert_close(gsl_matrix_get(chart->curves, 0, step),
                     (r.part[0] - r.part[1] - chart->x[step]) / (1 + r.part[0] * r.part[1]), 1e-6);
}

TEST(a_joint_fit_can_be_cancelled)
{
    g_autoptr(Dataset) dataset = one_chain(6, 20, 60, 25);
    g_autoptr(Analysis) analysis = analyse("--features f* --group g --penalty difference", dataset);
    const GroupData both[] = { network_graphical(analysis->network, 0)->sample,
                               network_graphical(analysis->network, 1)->sample };
    const Penalty *const joint[] = { &debiased_penalty, &difference_penalty };
    for (size_t m = 0; m < G_N_ELEMENTS(joint); m++) {
        Progress progress = { .cancelled = true };
        Error err;
        require(!joint[m]->fit_both(both, &(Tuning){ 0 }, NULL, &progress, &err));
        assert_int_equal(err.kind, ERROR_CANCELLED);
        require(!joint[m]->path_both(both, &(Tuning){ 0 }, &progress, &err));
        assert_int_equal(err.kind, ERROR_CANCELLED);
    }
}

/* With 16 features in 8 samples a group there is no estimate at so small a lambda. */
TEST(the_path_of_the_difference_ends_early_without_an_error_to_fill)
{
    g_autoptr(Dataset) dataset = one_chain(8, 16, 16, 8);
    g_autoptr(Analysis) analysis = analyse("--features f* --group g --penalty shrinkage", dataset);
    const GroupData both[] = { network_graphical(analysis->network, 0)->sample,
                               network_graphical(analysis->network, 1)->sample };
    const Tuning tuning = { .rule = LAMBDA_GIVEN, .lambda = 0.02 };
    g_autoptr(LambdaPath) path = difference_penalty.path_both(both, &tuning, NULL, NULL);
    require(path && path->lambda[path->count - 1] > tuning.lambda);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debiased_edges_match_r),
        cmocka_unit_test(a_vanishing_lambda_gives_the_plain_contrast),
        cmocka_unit_test(debiased_edges_hold_their_false_discovery_rate),
        cmocka_unit_test(auto_tests_a_contrast_with_few_samples),
        cmocka_unit_test(copies_and_constants_have_no_debiased_edges),
        cmocka_unit_test(a_vanishing_lambda_gives_the_difference_of_inverses),
        cmocka_unit_test(the_difference_meets_its_optimality_conditions),
        cmocka_unit_test(the_difference_finds_the_changed_pairs),
        cmocka_unit_test(the_difference_says_why_it_has_no_estimate),
        cmocka_unit_test(the_difference_names_a_copy),
        cmocka_unit_test(the_path_of_the_difference_follows_the_soft_threshold),
        cmocka_unit_test(a_joint_fit_can_be_cancelled),
        cmocka_unit_test(the_path_of_the_difference_ends_early_without_an_error_to_fill),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
