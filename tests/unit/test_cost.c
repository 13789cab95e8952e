/* What work is said to take, against what it takes. */
#include "support.h"

#include "topic/edges/edge_table.h"
#include "topic/edges/table_cost.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static Analysis *fitted(const char *line, size_t features)
{
    Random random;
    random_seed(&random, 1);
    const Settings settings = settings_from(line);
    Analysis *analysis = test_analysis_new(&settings);
    analysis->dataset = random_dataset(&random, features, 30, 15);
    require(analysis_run(analysis, STAGE_FIT, NULL, NULL));
    return analysis;
}

static Cost cost_of(const Analysis *analysis)
{
    Cost cost;
    require(cost_of_stages(analysis, STAGES_SHOWN, &cost, NULL));
    return cost;
}

/* The most that has been resident since the last call, as Linux counts it; NaN elsewhere. */
static double peak_bytes(void)
{
#ifdef __GLIBC__
    malloc_trim(0); /* freed memory that is still resident would be used again, and not counted */
#endif
    g_autofree char *status = NULL;
    FILE *marks = fopen("/proc/self/clear_refs", "w");
    if (!marks)
        return NAN;
    require(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    const bool is_reset = fputs("5", marks) >= 0;
    const char *peak = strstr(status, "VmHWM:");
    return fclose(marks) == 0 && is_reset && peak ? 1024 * strtod(peak + strlen("VmHWM:"), NULL)
                                                  : NAN;
}

TEST(resampling_takes_the_memory_that_it_says)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip();
#endif
    static const struct {
        const char *line;
        size_t features;
    } cases[] = { { "--inference permutation --resamples 6 --threads 2", 3000 },
                  { "--inference bootstrap --resamples 100 --level 0.5 --threads 2", 600 } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Analysis) analysis = fitted(cases[i].line, cases[i].features);
        analysis->demand.listed = 100; /* a long list would take memory of its own */
        const Cost cost = cost_of(analysis);
        if (isnan(peak_bytes()))
            skip();
        const double before = peak_bytes();
        require(analysis_run(analysis, STAGES_SHOWN, NULL, NULL));
        const double taken = peak_bytes() - before;
        print_message("%s: said %.0f MB, took %.0f MB\n", cases[i].line, cost.bytes / 1e6,
                      taken / 1e6);
        /* The scan and the tiles take some megabytes more. */
        assert_close(cost.bytes, taken, 0.3);
        assert_true(cost_of(analysis).bytes == 0);
    }
}

TEST(the_setting_that_takes_most_is_named)
{
    static const char *const cases[][2] = {
        { "--inference bootstrap --resamples 10000", "--resamples 10000 will" },
        { "--inference bootstrap", "--inference bootstrap will" },
        { "--inference permutation --resamples 10000", "--inference permutation will" },
        { "--edge partial --penalty glasso", "--penalty glasso will" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Analysis) analysis = fitted(cases[i][0], 1000);
        const Cost cost = cost_of(analysis);
        assert_non_null(strstr(cost.text, cases[i][1]));
    }
}

TEST(work_that_is_refused_costs_nothing)
{
    g_autoptr(Analysis) bootstrap = fitted("--inference bootstrap", 1001);
    g_autoptr(Analysis) permutation = fitted("--inference permutation", 5001);
    assert_true(cost_of(bootstrap).bytes == 0 && cost_of(permutation).bytes == 0);
    assert_false(analysis_run(bootstrap, STAGES_SHOWN, NULL, NULL));
    assert_false(analysis_run(permutation, STAGES_SHOWN, NULL, NULL));
}

TEST(a_table_has_the_size_that_it_says)
{
    static const char *const lines[] = { "", "--group g", "--format matrix",
                                         "--format graphml --threshold none",
                                         "--threshold top:60000 --show kept" };
    const char *path = temporary_file("", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        const Settings settings = settings_from(lines[i]);
        g_autoptr(Analysis) analysis = fitted(lines[i], 400);
        require(analysis_run(analysis, STAGES_SHOWN, NULL, NULL));
        g_autoptr(Listing) listing = listing_new(analysis, &settings, 0, NULL, NULL);
        GStatBuf status;
        require(edge_table_write_all(listing, path, NULL, NULL) && g_stat(path, &status) == 0);
        assert_close(edge_table_cost(listing, path).bytes, (double)status.st_size, 0.1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resampling_takes_the_memory_that_it_says),
        cmocka_unit_test(the_setting_that_takes_most_is_named),
        cmocka_unit_test(work_that_is_refused_costs_nothing),
        cmocka_unit_test(a_table_has_the_size_that_it_says),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
