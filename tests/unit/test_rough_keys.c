/* Keys in single precision, against the test's own in double. */
#include "support.h"

#include "analysis/replicates.h"
#include "base/numeric.h"
#include "infer/rough_keys.h"

enum { P = 610, N = 60, BASELINE = 17 };

/* Heavy tails, a strong factor, one outlier in some features, and units far apart. */
static Dataset *draw_dataset(void)
{
    Random random;
    random_seed(&random, 5);
    Dataset *dataset = random_dataset(&random, P, N, BASELINE);
    for (size_t i = 0; i < N; i++) {
        const double factor = random_normal(&random) * (i < BASELINE ? 1 : 5);
        for (size_t f = 0; f < P; f++) {
            double *x = &matrix_row(dataset->values, f)[i];
            *x = (f % 2 ? sinh(2 * *x) : *x) + (f % 3 ? 0 : factor) + (f % 7 || i != 30 ? 0 : 1e3);
            *x *= pow(10, (double)(f % 5) - 2);
        }
    }
    return dataset;
}

static double *keys_of(const EdgeSource *source)
{
    double *keys = NEW(double, family_size(source->family));
    EdgeCollector collector = collector_of(source, BY_KEY, 0, keys);
    require(sweep(source, &collector.consumer, NULL, "", NULL, NULL));
    return keys;
}

static Network *network_for(const char *line, Dataset *dataset)
{
    g_autoptr(Analysis) analysis = analyse(line, dataset);
    return network_new(analysis->fit, &analysis->settings, false, NULL, NULL, NULL);
}

/* Every tenth bar is too close to its key for single precision. */
static void check_keys(const Test *test)
{
    const size_t pairs = family_size(test->source.family);
    g_autofree double *exact = keys_of(&test->source);
    g_autofree double *bars = NEW(double, pairs);
    for (size_t i = 0; i < pairs; i++)
        bars[i] = i % 10 ? exact[i * 7919 % pairs] + 1e-8 : exact[i] + (i % 20 ? 1e-8 : -1e-8);
    g_autoptr(RoughKeys) rough = rough_keys_new(test, bars);
    require(rough);
    g_autofree double *found = keys_of(&rough->source);
    double largest[2] = { 0, 0 };
    size_t inexact = 0;
    for (size_t i = 0; i < pairs; i++) {
        require(fabs(found[i] - exact[i]) <= rough->absolute + rough->relative * found[i]);
        require((found[i] < bars[i]) == (exact[i] < bars[i]));
        inexact += fabs(found[i] - exact[i]) > 1e-11;
        largest[0] = fmax(largest[0], found[i]);
        largest[1] = fmax(largest[1], exact[i]);
    }
    assert_close(largest[0], largest[1], 1e-12);
    require(inexact > pairs / 2);
}

TEST(rough_keys_lie_on_the_same_side_of_their_bars)
{
    static const char *const lines[] = { "", "--adjust z --basis spline:3",
                                         "--from f1*,f2* --to f2*,f3*,f4*" };
    g_autoptr(Dataset) dataset = draw_dataset();
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autofree char *line = g_strconcat("--edge covariance --group g ", lines[l], NULL);
        g_autoptr(Network) network = network_for(line, dataset);
        check_keys(network->test);
    }
}

TEST(other_tests_have_no_rough_keys)
{
    static const char *const lines[] = { "--group g", "--edge covariance",
                                         "--edge covariance --group g --inference classical" };
    g_autoptr(Dataset) dataset = draw_dataset();
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Network) network = network_for(lines[l], dataset);
        assert_null(rough_keys_new(network->test, NULL));
    }
    vector_fill(matrix_row(dataset->values, 4), BASELINE, 1);
    g_autoptr(Network) with_constant = network_for("--edge covariance --group g", dataset);
    assert_null(rough_keys_new(with_constant->test, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rough_keys_lie_on_the_same_side_of_their_bars),
        cmocka_unit_test(other_tests_have_no_rough_keys),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
