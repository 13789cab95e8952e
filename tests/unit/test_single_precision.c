/* A screened network must give what the plain one gives. The plain one is checked against R. */
#include "analysis/edges.h"
#include "awkward.h"
#include "infer/screen.h"

#include <math.h>

enum { FEATURES = 530, LISTED = 300 };

static const Demand unscreened = { READS_EVERY_P, .listed = LISTED, .is_resample = true };

static const char *const choices[] = {
    "",
    "--inference classical --threshold bh",
    "--threshold holm --adjust z",
    "--threshold abs:0.4",
    "--threshold top:77",
    "--group g",
    "--group g --inference classical --threshold abs:0.9",
    "--edge covariance",
    "--edge covariance --inference classical --at-least 0.5",
    "--edge covariance --threshold top:200",
    "--edge covariance --group g --adjust z",
    "--edge covariance --group g --inference classical",
    "--edge covariance --group g --threshold top:50",
    "--penalty shrinkage --threshold top:100",
};

/* A shared factor in the second group, features in units from 1e-9 to 1e9, heavy tails, and near
 * copies, whose edges differ by less than single precision can tell. */
static Dataset *hard_dataset(Random *random)
{
    const size_t samples = 30 + random_index(random, 40);
    Dataset *dataset = random_dataset(random, FEATURES, samples, samples / 2);
    const double *factor = matrix_row(dataset->values, 0);
    const double *other = matrix_row(dataset->values, 1);
    for (size_t f = 2; f < FEATURES; f++) {
        double *x = matrix_row(dataset->values, f);
        const double unit = f % 7 == 0 ? pow(10, (double)random_index(random, 19) - 9) : 1;
        for (size_t i = 0; i < samples; i++) {
            if (f % 3 == 0 && (f % 2 == 0 || i >= samples / 2))
                x[i] += 3 * factor[i];
            if (f % 40 == 1)
                x[i] = other[i] + 0.3 * factor[i] + 1e-4 * x[i];
            x[i] = unit * (f % 11 == 0 ? x[i] * x[i] * x[i] : x[i]);
        }
    }
    return dataset;
}

static Analysis *run(const char *choice, Dataset *dataset, Demand demand)
{
    g_autofree char *line = g_strconcat("--transform none ", choice, NULL);
    const Settings settings = settings_from(line);
    Analysis *analysis = analysis_new(&settings.analysis, demand);
    analysis->dataset = dataset_ref(dataset);
    Error err;
    if (!analysis_run(analysis, STAGE_VERDICT, NULL, &err))
        fail_msg("%s: %s", choice, err.message);
    return analysis;
}

static void assert_same_edges(const Analysis *screened, const Analysis *plain,
                              const Selection *selection)
{
    EdgeList found = { 0 };
    EdgeList expected = { 0 };
    require(analysis_select(screened, selection, &found, NULL, NULL));
    require(analysis_select(plain, selection, &expected, NULL, NULL));
    require(found.count == LISTED && expected.count == LISTED);
    for (size_t i = 0; i < LISTED; i++) {
        const Edge *edge = &found.edges[i];
        const Edge same = source_edge(analysis_source(plain), edge->from, edge->to);
        /* A key of nearly perfect correlation magnifies the rounding of r. */
        const double tolerance =
            1e-9 + (selection->ranking == BY_KEY ? 1e-15 * edge->key * edge->key : 0);
        assert_close(edge_strength(edge, selection->ranking),
                     edge_strength(&expected.edges[i], selection->ranking), 1e3 * tolerance);
        assert_close(edge->estimate, same.estimate, 1e-6);
        assert_close(edge->key, same.key, 1e-5);
    }
    g_free(found.edges);
    g_free(expected.edges);
}

static void assert_same_adjusted(const Analysis *screened, const Analysis *plain)
{
    const Edge *last = &screened->scan->strongest.edges[LISTED - 1];
    const Edge *plain_last = &plain->scan->strongest.edges[LISTED - 1];
    assert_close(correction_adjusted(screened->verdict->correction, last->key),
                 correction_adjusted(plain->verdict->correction, plain_last->key), 1e-5);
}

TEST(a_screen_changes_no_edge_and_no_decision)
{
    Random random;
    random_seed(&random, number_from("CORRLENS_SEED", 19));
    for (size_t c = 0; c < G_N_ELEMENTS(choices); c++) {
        g_autoptr(Dataset) dataset = hard_dataset(&random);
        g_autoptr(Analysis) screened = run(choices[c], dataset, (Demand){ .listed = LISTED });
        g_autoptr(Analysis) plain = run(choices[c], dataset, unscreened);
        assert_true(test_is_screened(screened->network->test));
        assert_false(test_is_screened(plain->network->test));
        assert_int_equal(analysis_family_size(screened), analysis_family_size(plain));
        assert_int_equal(screened->verdict->decision.kept, plain->verdict->decision.kept);
        assert_same_edges(screened, plain, &(Selection){ BY_KEY, .most = LISTED });
        assert_same_edges(screened, plain, &(Selection){ BY_SIZE, .most = LISTED });
        assert_same_adjusted(screened, plain);
    }
}

/* Every edge of the first tile that reaches the limit must have the very bits that it has when all
 * are computed. Otherwise two passes could disagree about an edge at a cut. */
static void assert_reaching_are_same(const Analysis *analysis, const Tile *whole, Ranking ranking,
                                     double limit)
{
    const Cut cut = cut_at(ranking, limit);
    g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
    tile->least_key = cut_least_key(&cut);
    tile->least_size = cut_least_size(&cut);
    tile_fill(tile, analysis_source(analysis), 0, 0);
    const double *found = tile_strengths(tile, ranking);
    const double *expected = tile_strengths(whole, ranking);
    for (size_t place = 0; place < block_size(&tile->block); place++)
        if (fabs(expected[place]) >= limit || fabs(found[place]) >= limit)
            assert_close(found[place], expected[place], 0);
}

/* The hardest case for the bound on the error: the limit is an edge's own exact value. */
TEST(an_edge_at_the_limit_is_never_screened_out)
{
    Random random;
    random_seed(&random, number_from("CORRLENS_SEED", 23));
    for (size_t c = 0; c < G_N_ELEMENTS(choices); c++) {
        g_autoptr(Dataset) dataset = hard_dataset(&random);
        g_autoptr(Analysis) analysis = run(choices[c], dataset, (Demand){ .listed = 1 });
        g_autoptr(Tile) whole = tile_new(analysis_source(analysis));
        tile_fill(whole, analysis_source(analysis), 0, 0);
        const size_t size = block_size(&whole->block);
        for (size_t draw = 0; draw < 24; draw++) {
            const Ranking ranking = draw % 2 ? BY_KEY : BY_SIZE;
            const double *strengths = tile_strengths(whole, ranking);
            const double limit = fabs(strengths[random_index(&random, (uint32_t)size)]);
            if (limit > 0)
                assert_reaching_are_same(analysis, whole, ranking, limit);
        }
    }
}

/* With many strong edges the scan stops counting weak keys, which no listed value may show. */
TEST(listed_p_values_need_no_weak_keys)
{
    Random random;
    random_seed(&random, number_from("CORRLENS_SEED", 29));
    enum { MANY = 800, SAMPLES = 40 };
    g_autoptr(Dataset) dataset = random_dataset(&random, MANY, SAMPLES, SAMPLES / 2);
    for (size_t f = 1; f < MANY; f++)
        for (size_t i = 0; i < SAMPLES; i++)
            matrix_row(dataset->values, f)[i] +=
                (double)(f % 4) * matrix_row(dataset->values, 0)[i];
    const char *const thresholds[] = { "", "--threshold bh", "--threshold holm",
                                       "--threshold abs:0.5" };
    for (size_t t = 0; t < G_N_ELEMENTS(thresholds); t++) {
        g_autoptr(Analysis) listed =
            run(thresholds[t], dataset, (Demand){ READS_LISTED_P, .listed = LISTED });
        g_autoptr(Analysis) plain = run(thresholds[t], dataset, unscreened);
        assert_false(key_histogram_reaches(listed->scan->histogram, 1.9));
        assert_int_equal(listed->verdict->decision.kept, plain->verdict->decision.kept);
        assert_same_adjusted(listed, plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screen_changes_no_edge_and_no_decision),
        cmocka_unit_test(an_edge_at_the_limit_is_never_screened_out),
        cmocka_unit_test(listed_p_values_need_no_weak_keys),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
