/* Edges that come in batches are those of the listing, which sorts them all at once. */
#include "support.h"

#include "analysis/edge_batch.h"
#include "base/numeric.h"
#include "topic/edges/edge_table.h"

#include <string.h>

/* The first `skewed` features are log-normal, with a very long tail. */
static Listing *listing_of(const char *line, size_t features, size_t samples, size_t skewed)
{
    Random random;
    random_seed(&random, 1);
    const Settings settings = settings_from(line);
    g_autoptr(Dataset) dataset = random_dataset(&random, features, samples, samples / 2);
    for (size_t at = 0; at < skewed * samples; at++)
        dataset->values->data[at] = exp(3 * dataset->values->data[at]);
    g_autoptr(Analysis) analysis = analyse(line, dataset);
    Listing *listing = listing_new(analysis, &settings, SIZE_MAX, NULL, NULL);
    require(listing && listing->list.count > 0);
    return listing;
}

static void check_edge(const Listing *listing, size_t row, const Edge *edge)
{
    require(row < listing->list.count);
    const EdgeReport expected = listing_report(listing, row);
    const EdgeReport actual = analysis_report(listing->analysis, NULL, edge);
    assert_int_equal(edge_pair(edge), edge_pair(&expected.edge));
    assert_close(edge->estimate, expected.edge.estimate, 0);
    assert_close(edge->part[1], expected.edge.part[1], 0);
    assert_close(actual.uncertainty.lower, expected.uncertainty.lower, 0);
    assert_close(actual.uncertainty.statistic, expected.uncertainty.statistic, 0);
    assert_close(actual.p_adjusted, expected.p_adjusted, 0);
}

/* Returns the number of batches. */
static size_t check_batches(const Listing *listing, size_t most_bytes)
{
    g_autofree bool *touching = NULL;
    Selection selection;
    require(listing_filter(listing->analysis, listing->view.filter, &touching, NULL) &&
            listing_selection(listing, touching, &selection, NULL));
    g_auto(EdgeBatch) batch =
        edge_batch_begin(listing->analysis, selection, listing->view.sort, most_bytes);
    double weakest = INFINITY;
    size_t batches = 0;
    size_t rows = 0;
    for (; !batch.is_last; batches++) {
        require(edge_batch_next(&batch, NULL, NULL));
        for (size_t row = 0; row < batch.count; row++) {
            const Edge edge = edge_batch_at(&batch, row);
            check_edge(listing, rows++, &edge);
            weakest = fmin(weakest, edge.key);
        }
    }
    assert_int_equal(rows, listing->list.count);
    assert_true(batch.weakest_key <= weakest && key_bin(batch.weakest_key) == key_bin(weakest));
    return batches;
}

/* Kendall's tau of few samples has many ties, and a lasso many zeros. */
TEST(batches_of_any_size_make_up_the_listing)
{
    static const char *const analyses[] = {
        "",
        "--threshold abs:0.1 --show kept",
        "--threshold top:700 --show kept --edge kendall",
        "--threshold bh:0.999 --at-least 0.1 --show kept --inference classical",
        "--threshold bh:0.9999 --show kept --inference classical",
        "--threshold bh:0.9999 --show kept --edge kendall --inference classical",
        "--group g --filter f1",
        "--edge dcor",
        "--group g --inference permutation --resamples 20",
        "--penalty glasso --lambda 0.4",
        "--from f1*",
    };
    static const char *const sorts[] = { "p", "size", "estimate", "pair" };
    for (size_t i = 0; i < G_N_ELEMENTS(analyses) * SORT_COUNT; i++) {
        g_autofree char *line =
            g_strdup_printf("%s --sort %s", analyses[i / SORT_COUNT], sorts[i % SORT_COUNT]);
        g_autoptr(Listing) listing = listing_of(line, 70, 16, 0);
        threads_use(1 + i % 3);
        assert_int_equal(check_batches(listing, EDGE_BATCH_BYTES), 1);
        assert_true(check_batches(listing, 8 * listing->list.count) >= 4);
    }
    threads_use(0);
}

/* Adjusted bicor gives no test to the edges of a very skewed feature. */
TEST(edges_with_no_test_are_listed_after_the_rest)
{
    static const struct {
        const char *line;
        size_t rows;
    } cases[] = { { "--show all", 40 * 39 / 2 },
                  { "--show all --sort estimate", 40 * 39 / 2 },
                  { "--show all --filter f0", 39 },
                  { "--show kept --threshold top:300", 300 },
                  { "--show kept --threshold top:300 --sort pair", 300 } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line =
            g_strconcat("--edge bicor --adjust z --transform none ", cases[i].line, NULL);
        g_autoptr(Listing) listing = listing_of(line, 40, 60, 5);
        const Edge *edges = listing->list.edges;
        assert_int_equal(listing->list.count, cases[i].rows);
        size_t untested = 0;
        for (size_t row = 0; row < cases[i].rows; row++) {
            if (listing->view.sort == SORT_P && untested > 0)
                assert_true(isnan(edges[row].key) &&
                            fabs(edges[row].estimate) <= fabs(edges[row - 1].estimate));
            untested += isnan(edges[row].key) != 0;
        }
        assert_true(untested > 0);
        assert_true(check_batches(listing, 8 * cases[i].rows) >= 4);
    }
}

static char *contents_of(const char *path)
{
    char *contents = NULL;
    require(g_file_get_contents(path, &contents, NULL, NULL));
    return contents;
}

TEST(a_long_table_is_the_one_that_its_listing_gives)
{
    static const char *const lines[] = {
        "--sort size",
        "--threshold top:100001 --show kept --sort estimate --filter f1",
        "--threshold top:100001 --show kept --format graphml --isolated drop --filter f17",
    };
    const char *path = temporary_file("", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Listing) listing = listing_of(lines[i], 450, 20, 0);
        require(edge_table_write_listing(listing, path, NULL, NULL));
        g_autofree char *expected = contents_of(path);
        require(edge_table_write_all(listing, path, NULL, NULL));
        g_autofree char *actual = contents_of(path);
        assert_true(strlen(expected) > 10000 && text_equal(actual, expected));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_of_any_size_make_up_the_listing),
        cmocka_unit_test(edges_with_no_test_are_listed_after_the_rest),
        cmocka_unit_test(a_long_table_is_the_one_that_its_listing_gives),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
