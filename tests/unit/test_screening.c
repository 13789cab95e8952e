/* A pass that skips the tests of weak edges must find just what a pass that skips nothing finds. */
#include "support.h"

#include "analysis/stages.h"
#include "base/numeric.h"
#include "edge/nodes.h"

enum { P = 740, N = 36, HELD = 300 };

/* Heavy tails, so that the jackknife matters, a factor behind every third feature, and a few
 * features that are too tied for some tests. */
static Dataset *draw_dataset(uint32_t seed, size_t constants)
{
    Random random;
    random_seed(&random, seed);
    Dataset *dataset = random_dataset(&random, P, N, 16);
    for (size_t i = 0; i < N; i++) {
        const double factor = random_normal(&random) * (i < 16 ? 1 : 3);
        for (size_t f = 0; f < P; f++) {
            double *x = &matrix_row(dataset->values, f)[i];
            *x = f < constants ? 1 : sinh(*x) + (f % 3 ? 0 : factor);
            *x = f % 100 == 50 ? (double)(*x > 1) : *x;
        }
    }
    return dataset;
}

static Analysis *run(const char *line, Dataset *dataset, Reads reads, Analysis *earlier)
{
    const Settings settings = settings_from(line);
    Analysis *analysis =
        analysis_new(&settings.analysis, (Demand){ .reads = reads, .listed = HELD });
    analysis->dataset = dataset_ref(dataset);
    analysis_reuse(analysis, earlier);
    Error err;
    if (!analysis_run(analysis, STAGES_OF_EDGES, NULL, &err))
        give_up(err.message, __FILE__, __LINE__);
    return analysis;
}

static Correction *correct_all(const Analysis *analysis)
{
    Error err;
    Correction *correction = analysis_correction(analysis, 0, NULL, &err);
    require(correction);
    return correction;
}

static void assert_same_findings(const Analysis *actual, const Analysis *expected)
{
    assert_int_equal(analysis_family_size(actual), analysis_family_size(expected));
    assert_int_equal(actual->verdict->decision.kept, expected->verdict->decision.kept);
    assert_memory_equal(actual->scan->strongest.edges, expected->scan->strongest.edges,
                        HELD * sizeof(Edge));
    g_autoptr(Correction) found = correct_all(actual);
    g_autoptr(Correction) whole = correct_all(expected);
    for (int step = 0; step < 800; step++)
        assert_close(correction_adjusted(found, step / 100.0),
                     correction_adjusted(whole, step / 100.0), 0);
}

static const char *const lines[] = { "",
                                     "--adjust z --threshold by:0.9",
                                     "--edge spearman",
                                     "--edge bicor",
                                     "--edge mi",
                                     "--edge covariance --group g",
                                     "--group g",
                                     "--group g --edge spearman --adjust z",
                                     "--penalty debiased --lambda 0.8" };

TEST(skipping_weak_tests_changes_no_finding)
{
    g_autoptr(Dataset) dataset = draw_dataset(1, 3);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Analysis) screened = run(lines[l], dataset, READS_ADJUSTED_P, NULL);
        g_autoptr(Analysis) whole = run(lines[l], dataset, READS_EVERY_P, NULL);
        assert_false(key_histogram_reaches(screened->scan->histogram, 0));
        assert_same_findings(screened, whole);
    }
}

TEST(reading_only_decisions_changes_no_kept_edge)
{
    static const char *const thresholds[] = { "by:0.05", "bh:0.2", "holm:0.5", "bh:0.9 --group g" };
    g_autoptr(Dataset) dataset = draw_dataset(5, 3);
    for (size_t t = 0; t < G_N_ELEMENTS(thresholds); t++) {
        g_autofree char *line = g_strconcat("--show kept --threshold ", thresholds[t], NULL);
        g_autoptr(Analysis) screened = run(line, dataset, READS_DECISIONS, NULL);
        g_autoptr(Analysis) whole = run(line, dataset, READS_EVERY_P, NULL);
        assert_int_equal(screened->verdict->decision.kept, whole->verdict->decision.kept);
        Error err;
        const Settings settings = settings_from(line);
        g_autoptr(Listing) kept = listing_new(screened, &settings, SIZE_MAX, NULL, &err);
        require(kept && kept->list.count > 0);
        g_autoptr(Correction) found = correct_all(screened);
        g_autoptr(Correction) expected = correct_all(whole);
        for (const Edge *edge = kept->list.edges; edge < kept->list.edges + kept->list.count;
             edge++)
            assert_close(correction_adjusted(found, edge->key),
                         correction_adjusted(expected, edge->key), 0);
    }
}

TEST(a_family_far_smaller_than_expected_is_counted_again)
{
    g_autoptr(Dataset) dataset = draw_dataset(2, P - 60);
    g_autoptr(Analysis) screened = run("", dataset, READS_ADJUSTED_P, NULL);
    g_autoptr(Analysis) whole = run("", dataset, READS_EVERY_P, NULL);
    assert_true(key_histogram_reaches(screened->scan->histogram, 0));
    assert_same_findings(screened, whole);
}

TEST(a_procedure_that_needs_the_weak_tests_gets_them)
{
    g_autoptr(Dataset) dataset = draw_dataset(3, 0);
    g_autoptr(Analysis) first = run("", dataset, READS_ADJUSTED_P, NULL);
    g_autoptr(Analysis) by_size = run("--threshold abs:0.5", dataset, READS_ADJUSTED_P, first);
    assert_ptr_equal(by_size->network, first->network);
    g_autoptr(Analysis) next = run("--threshold bh:0.5", dataset, READS_ADJUSTED_P, first);
    g_autoptr(Analysis) afresh = run("--threshold bh:0.5", dataset, READS_EVERY_P, NULL);
    assert_same_findings(next, afresh);
    assert_ptr_equal(next->network->test, first->network->test);
}

TEST(a_pass_for_a_cut_finds_the_edges_that_were_counted)
{
    static const char *const cuts[] = { "--threshold by:0.5", "--threshold abs:0.6",
                                        "--group g --threshold top:5000",
                                        "--edge covariance --threshold top:200",
                                        "--penalty shrinkage --threshold abs:0.01" };
    g_autoptr(Dataset) dataset = draw_dataset(4, 2);
    for (size_t c = 0; c < G_N_ELEMENTS(cuts); c++) {
        g_autoptr(Analysis) analysis = run(cuts[c], dataset, READS_ADJUSTED_P, NULL);
        const Decision *decision = &analysis->verdict->decision;
        const NodeWeights weighing = { &decision->cut, false, (const double[]){ 0 }, 1, false };
        Error err;
        g_autoptr(gsl_matrix) degrees =
            nodes_sum(analysis_source(analysis), &weighing, NULL, NULL, &err);
        require(degrees && decision->kept > 0);
        assert_close(vector_sum(degrees->data, P), 2 * (double)decision->kept, 0);
    }
}

static void assert_selects_as_a_pass(const Analysis *analysis, const Selection *selection)
{
    EdgeList found = { 0 };
    EdgeList expected = { 0 };
    require(analysis_select(analysis, selection, &found, NULL, NULL));
    require(strongest_find(analysis_source(analysis), selection, NULL, &expected, NULL, NULL));
    assert_int_equal(found.count, expected.count);
    for (size_t e = 0; e < found.count; e++)
        assert_int_equal(edge_pair(&found.edges[e]), edge_pair(&expected.edges[e]));
    g_free(found.edges);
    g_free(expected.edges);
}

TEST(a_selection_does_not_depend_on_what_is_held)
{
    static const char *const thresholds[] = { "by:0.05", "abs:0.2", "top:12" };
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(thresholds); i++) {
        g_autofree char *line = g_strconcat("--example bladder --top-variance 30 --threshold ",
                                            thresholds[i / 4], NULL);
        const Settings settings = settings_from(line);
        const Demand demand = { i & 1 ? READS_DECISIONS : READS_ADJUSTED_P,
                                .listed = i & 2 ? 20 : 500 };
        g_autoptr(Analysis) analysis = analysis_new(&settings.analysis, demand);
        require(analysis_run(analysis, STAGE_VERDICT, NULL, NULL));
        const bool touching[30] = { [3] = true };
        for (size_t s = 0; s < 16; s++)
            assert_selects_as_a_pass(analysis,
                                     &(Selection){ s & 1 ? BY_SIZE : BY_KEY, s & 2 ? 5 : 1000,
                                                   s & 4 ? &analysis->verdict->decision.cut : NULL,
                                                   .touching = s & 8 ? touching : NULL });
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_selection_does_not_depend_on_what_is_held),
        cmocka_unit_test(skipping_weak_tests_changes_no_finding),
        cmocka_unit_test(reading_only_decisions_changes_no_kept_edge),
        cmocka_unit_test(a_family_far_smaller_than_expected_is_counted_again),
        cmocka_unit_test(a_procedure_that_needs_the_weak_tests_gets_them),
        cmocka_unit_test(a_pass_for_a_cut_finds_the_edges_that_were_counted),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
