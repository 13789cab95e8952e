#include "support.h"

#include "base/gram.h"
#include "base/numeric.h"
#include "base/tail.h"

#include <dlfcn.h>
#include <gsl/gsl_cdf.h>
#include <string.h>

TEST(gsl_multiplies_with_openblas)
{
    Dl_info library = { 0 };
    require(dladdr(dlsym(RTLD_NEXT, "cblas_dgemm"), &library));
    assert_null(strstr(library.dli_fname, "gslcblas"));
    assert_non_null(strstr(library.dli_fname, "openblas"));
}

/* R 4.2: set.seed(1), then runif(1), rnorm(1) or sample(10). */
TEST(draws_match_r)
{
    Random random;
    random_seed(&random, 1);
    assert_close(random_uniform(&random), 0.2655086631421, 1e-12);
    random_seed(&random, 1);
    assert_close(random_normal(&random), -0.626453810742332, 1e-14);
    random_seed(&random, 1);
    size_t items[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 };
    const size_t shuffled[] = { 9, 4, 7, 1, 2, 5, 3, 10, 6, 8 };
    random_shuffle(&random, items, G_N_ELEMENTS(items));
    assert_memory_equal(items, shuffled, sizeof items);
}

/* R 4.2: set.seed(5); sample.int(65536, 1); sample.int(1e6, 1). Both need two 16-bit chunks. */
TEST(large_indices_match_r)
{
    Random random;
    random_seed(&random, 5);
    assert_int_equal(random_index(&random, 65536) + 1, 44907);
    assert_int_equal(random_index(&random, 1000000) + 1, 542927);
}

/* R 4.2: 2 * pt(-t, df) and qt(0.975, df). */
TEST(tails_match_r)
{
    assert_close(tail_probability(0.001, 48), 0.999206260120865, 1e-12);
    assert_close(tail_probability(14.3, 48), 6.29153391594531e-19, 1e-11);
    assert_close(tail_probability(6, 250000), 1.97587457097284e-09, 1e-12);
    assert_close(tail_quantile(0.95, 40.5), 2.02029842818543, 1e-12);
}

/* Abramowitz and Stegun 1964, 26.7.1. The sizes lie on both sides of the series' limits. */
TEST(the_tail_of_t_is_the_incomplete_beta_function)
{
    for (int doubling = 0; doubling <= 12; doubling++) {
        enum { STEPS = 61 };
        double t[STEPS];
        double df[STEPS];
        double surprisals[STEPS];
        for (int step = 0; step < STEPS; step++) {
            t[step] = 0.01 * step * step;
            df[step] = doubling < 12 ? ldexp(5.1, doubling) + step % 3 : INFINITY;
        }
        tail_t_surprisals(STEPS, t, df, surprisals);
        for (int i = 0; i < STEPS; i++) {
            const double p = isinf(df[i])
                                 ? 2 * gsl_cdf_ugaussian_Q(t[i])
                                 : gsl_cdf_beta_P(df[i] / (df[i] + t[i] * t[i]), df[i] / 2, 0.5);
            assert_close(tail_probability(t[i], df[i]), p, 1e-9);
            assert_close(exp(-surprisals[i]), p, 1e-9);
            assert_close(surprisals[i], tail_t_surprisal(t[i], df[i]), 1e-9);
        }
    }
}

/* By the definition. The long shapes are cut into stretches, which do not divide them evenly. */
TEST(a_gram_matrix_has_the_dot_products_on_any_number_of_threads)
{
    static const size_t shapes[][2] = {
        { 1, 1 }, { 9, 9 }, { 30011, 7 }, { 7, 30011 }, { 90, 701 }
    };
    Random random;
    random_seed(&random, 1);
    for (size_t k = 0; k < G_N_ELEMENTS(shapes); k++) {
        g_autoptr(gsl_matrix) x = matrix_new(shapes[k][0], shapes[k][1], NULL);
        for (size_t i = 0; i < x->size1 * x->size2; i++)
            x->data[i] = random_uniform(&random);
        threads_use(1);
        g_autoptr(gsl_matrix) alone = gram_new(x, NULL);
        threads_use(3);
        g_autoptr(gsl_matrix) gram = gram_new(x, NULL);
        threads_use(0);
        assert_true(gsl_matrix_equal(alone, gram));
        const size_t side = MIN(x->size1, x->size2);
        const size_t step = x->size2 == side ? side : 1; /* along a column, or along a row */
        const size_t apart = x->size2 == side ? 1 : x->size2;
        double squares = 0;
        for (size_t i = 0; i < side; i++) {
            for (size_t j = 0; j < side; j++) {
                double dot = 0;
                for (size_t s = 0; s < MAX(x->size1, x->size2); s++)
                    dot += x->data[i * apart + s * step] * x->data[j * apart + s * step];
                assert_close(gsl_matrix_get(gram, i, j), j <= i ? dot : 0, 1e-12);
                squares += dot * dot;
            }
        }
        assert_close(gram_sum_of_squares(gram), squares, 1e-12);
    }
}

TEST(lists_of_names_allow_commas_case_and_globs)
{
    g_autoptr(Names) names = names_new();
    const char *const all[] = { "1,6-Anhydro", "IL6", "IL10", "Aa", "AA" };
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        names_add(names, all[i]);
    Error err;
    g_autoptr(GArray) chosen = names_select(names, " il10 ,1,6-Anhydro,IL*,AA", "feature", &err);
    require(chosen && chosen->len == 4);
    const size_t expected[] = { 2, 0, 1, 4 };
    assert_memory_equal(chosen->data, expected, sizeof expected);
    assert_null(names_select(names, "aa", "feature", &err));
    assert_string_equal(err.message, "no feature is named 'aa'; try Aa, AA");
}

TEST(control_characters_never_survive_cleaning)
{
    g_autofree char *clean = text_clean(" a\033[2Jb\xC2\x9B\xFF\n");
    assert_string_equal(clean, "a [2Jb \uFFFD");
}

TEST(a_long_lineage_keeps_its_last_rank)
{
    static const char lineage[] = "d__Bacteria;p__Firmicutes;g__Blautia;s__";
    g_autofree char *whole = text_shorten(lineage, 40);
    g_autofree char *last = text_shorten(lineage, 20);
    g_autofree char *other = text_shorten("a__long_name_of_a_gene", 8);
    assert_string_equal(whole, lineage);
    assert_string_equal(last, "g__Blautia;s__");
    assert_string_equal(other, "a__long…");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gsl_multiplies_with_openblas),
        cmocka_unit_test(draws_match_r),
        cmocka_unit_test(large_indices_match_r),
        cmocka_unit_test(tails_match_r),
        cmocka_unit_test(a_gram_matrix_has_the_dot_products_on_any_number_of_threads),
        cmocka_unit_test(the_tail_of_t_is_the_incomplete_beta_function),
        cmocka_unit_test(lists_of_names_allow_commas_case_and_globs),
        cmocka_unit_test(control_characters_never_survive_cleaning),
        cmocka_unit_test(a_long_lineage_keeps_its_last_rank),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
