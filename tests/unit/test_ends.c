/* --from and --to against the analysis of all pairs, and on traits that are pure noise. */
#include "support.h"

#include "analysis/comparison.h"

enum { FEATURES = 60, SAMPLES = 40 };

static char *draw_names(Random *random, bool *is_named)
{
    GString *list = g_string_new(NULL);
    const size_t first = random_index(random, FEATURES);
    const size_t rarity = 1 + random_index(random, 8);
    for (size_t f = 0; f < FEATURES; f++) {
        is_named[f] = f == first || f == (first + 7) % FEATURES || !random_index(random, rarity);
        if (is_named[f])
            g_string_append_printf(list, "%sf%zu", list->len ? "," : "", f);
    }
    return g_string_free(list, FALSE);
}

static size_t count_pairs(const bool *from, const bool *to)
{
    size_t count = 0;
    for (size_t a = 0; a < FEATURES; a++)
        for (size_t b = a + 1; b < FEATURES; b++)
            count += (from[a] && to[b]) || (from[b] && to[a]);
    return count;
}

static void check_edges(const Analysis *some, const Analysis *all, const bool *from, const bool *to)
{
    const GArray *variables = some->cohort->scope->features;
    const EdgeList *list = &some->scan->strongest;
    assert_int_equal(list->count, count_pairs(from, to));
    for (const Edge *edge = list->edges; edge < list->edges + list->count;
         edge += 1 + list->count / 40) {
        const size_t a = indices_at(variables, edge->from);
        const size_t b = indices_at(variables, edge->to);
        const EdgeReport own = analysis_report(some, NULL, edge);
        const EdgeReport expected = report_of(all, MIN(a, b), MAX(a, b));
        assert_true(from[a] && to[b]);
        assert_close(1 + own.edge.estimate, 1 + expected.edge.estimate, 1e-9);
        assert_close(own.uncertainty.p, expected.uncertainty.p, 1e-7);
    }
}

/* The calibrated test judges the samples' noise from the features at the ends, so its p-values are
 * compared where every feature is at one. */
TEST(each_edge_is_that_of_all_pairs)
{
    static const struct {
        const char *line;
        bool takes_to;
    } cases[] = { { "--inference classical --adjust z", true },
                  { "--inference classical --edge spearman --group g", true },
                  { "--inference classical --adjust pc:1 --transform rank-normal", true },
                  { "--adjust z --basis linear", false },
                  { "--edge kendall --group g", false },
                  { "--edge partial --penalty shrinkage", false } };
    Random random;
    random_seed(&random, 16);
    for (size_t c = 0; c < 4 * G_N_ELEMENTS(cases); c++) {
        const size_t k = c % G_N_ELEMENTS(cases);
        g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, SAMPLES / 2);
        bool from[FEATURES];
        bool to[FEATURES];
        g_autofree char *from_list = draw_names(&random, from);
        g_autofree char *to_list = draw_names(&random, to);
        for (size_t f = 0; !cases[k].takes_to && f < FEATURES; f++)
            to[f] = true;
        g_autofree char *line = g_strdup_printf("%s --from %s --to %s", cases[k].line, from_list,
                                                cases[k].takes_to ? to_list : "none");
        g_autoptr(Analysis) all = analyse(cases[k].line, dataset);
        g_autoptr(Analysis) some = analyse(line, dataset);
        check_edges(some, all, from, to);
        g_autoptr(Comparison) comparison = comparison_new(all, some, NULL, NULL);
        assert_int_equal(comparison_shared(comparison), count_pairs(from, to));
    }
}

/* Genes in five tight modules, whose own edges would loosen a cut-off that they shared. */
static Dataset *genes_and_noise(Random *random, size_t genes, size_t samples)
{
    Dataset *dataset = random_dataset(random, genes, samples, 0);
    for (size_t m = 0; m < 5; m++)
        for (size_t i = 0; i < samples; i++) {
            const double factor = random_normal(random);
            for (size_t f = m; f < genes; f += 5)
                matrix_row(dataset->values, f)[i] += factor;
        }
    return dataset;
}

static bool keeps_an_edge_of(Analysis *analysis, const char *name)
{
    g_autofree char *line = g_strconcat("--show kept --filter ", name, NULL);
    const Settings settings = settings_from(line);
    g_autoptr(Listing) listing = listing_new(analysis, &settings, 1, NULL, NULL);
    return listing->list.count > 0;
}

/* BY at 0.05 keeps anything in at most 5% of null families: more than 6 of 40 has p < 0.004. */
TEST(a_trait_of_pure_noise_gets_no_kept_genes)
{
    Random random;
    random_seed(&random, 3);
    size_t alone = 0;
    size_t filtered = 0;
    for (size_t trial = 0; trial < 40; trial++) {
        g_autoptr(Dataset) dataset = genes_and_noise(&random, 500, 100);
        g_autoptr(Analysis) against = analyse("--from z", dataset);
        alone += against->verdict->decision.kept > 0;
        dataset->variables[names_exact(dataset->names, "z")].is_feature = true;
        g_autoptr(Analysis) all = analyse("", dataset);
        filtered += keeps_an_edge_of(all, "z");
    }
    print_message("with kept genes: %zu of 40 under --from, %zu under --filter\n", alone, filtered);
    assert_true(alone <= 6 && filtered > 6);
}

/* Dropping the one incomplete feature would be cheap, were it not the one that is asked about. */
TEST(gaps_never_cost_the_end_that_is_asked_about)
{
    static const char *const lines[] = { "--from z", "--from f1", "--from z --missing common",
                                         "--from f1 --inference classical" };
    Random random;
    random_seed(&random, 1);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Dataset) dataset = random_dataset(&random, 300, SAMPLES, 0);
        const size_t asked = names_exact(dataset->names, l % 2 ? "f1" : "z");
        for (size_t i = 0; i < 10; i++)
            matrix_row(dataset->values, asked)[i] = NAN;
        g_autoptr(Analysis) analysis = analyse(lines[l], dataset);
        assert_int_equal(cohort_feature_of(analysis->cohort, asked), 0);
        assert_close(report_of(analysis, 0, 1).samples, SAMPLES - 10, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edge_is_that_of_all_pairs),
        cmocka_unit_test(a_trait_of_pure_noise_gets_no_kept_genes),
        cmocka_unit_test(gaps_never_cost_the_end_that_is_asked_about),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
