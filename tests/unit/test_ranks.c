/* Where ranks would mislead: a tilted slope, a handful of samples, and sparse features. */
#include "support.h"

enum { FEATURES = 100 };

static size_t kept(const char *measure, const char *options, Dataset *dataset)
{
    g_autofree char *line = g_strconcat("--threads 1 --edge ", measure, " ", options, NULL);
    g_autoptr(Analysis) analysis = analyse(line, dataset);
    return analysis->verdict->decision.kept;
}

/* Independent features: the exponentials of twice a normal, and zero below a cut. */
static Dataset *skewed(size_t samples, double cut)
{
    Random random;
    random_seed(&random, 1);
    Dataset *dataset = random_dataset(&random, FEATURES, samples, 0);
    for (size_t f = 0; f < FEATURES; f++)
        for (double *x = matrix_row(dataset->values, f), *end = x + samples; x < end; x++)
            *x = *x < cut ? 0 : exp(2 * *x);
    return dataset;
}

TEST(adjusting_skewed_features_makes_no_edges)
{
    g_autoptr(Dataset) dataset = skewed(200, -INFINITY);
    static const char *const edges[] = { "kendall", "bicor", "mi" };
    for (size_t m = 0; m < G_N_ELEMENTS(edges); m++) {
        assert_int_equal(kept(edges[m], "--adjust z", dataset), 0);
        assert_true(kept(edges[m], "--adjust z --inference classical", dataset) > 100);
    }
}

TEST(sparse_features_make_no_edges)
{
    g_autoptr(Dataset) dataset = skewed(50, 1.645);
    static const char *const edges[] = { "spearman", "kendall", "dcor" };
    for (size_t m = 0; m < G_N_ELEMENTS(edges); m++) {
        assert_int_equal(kept(edges[m], "", dataset), 0);
        assert_true(kept(edges[m], "--inference classical", dataset) > 0);
    }
}

/* Two of the 24 orders of four samples agree or disagree perfectly. */
TEST(perfect_agreement_has_its_exact_p_value)
{
    g_autofree char *line =
        g_strconcat(temporary_file("sample,x,y\na,1,10\nb,2,30\nc,3,31\nd,4,90\n", -1),
                    " --edge spearman", NULL);
    g_autoptr(Analysis) analysis = analyse(line, NULL);
    const EdgeReport report = report_of(analysis, 0, 1);
    assert_close(report.uncertainty.p, 2.0 / 24, 1e-9);
    assert_true(isnan(report.uncertainty.lower));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adjusting_skewed_features_makes_no_edges),
        cmocka_unit_test(sparse_features_make_no_edges),
        cmocka_unit_test(perfect_agreement_has_its_exact_p_value),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
