/* Modules against planted truths, and the error rates of the edges between their eigengenes. */
#include "support.h"

#include "analysis/module_search.h"

enum { BLOCKS = 4 };

/* The first BLOCKS × `size` features are in blocks, and every third of them is reversed. */
typedef struct {
    size_t samples, size, noise;
    double loading;
    double shared; /* the correlation between the blocks' factors */
    double of_z;   /* the slope of every feature on z */
} Planted;

static size_t variable_named(const Dataset *dataset, const char *name)
{
    return names_exact(dataset->names, name);
}

static double *feature_values(const Dataset *dataset, size_t feature)
{
    g_autofree char *name = g_strdup_printf("f%zu", feature);
    return matrix_row(dataset->values, variable_named(dataset, name));
}

static Dataset *plant(Planted plan, uint32_t seed)
{
    Random random;
    random_seed(&random, seed);
    const size_t planted = BLOCKS * plan.size;
    Dataset *dataset =
        random_dataset(&random, planted + plan.noise, plan.samples, plan.samples / 2);
    const double *z = matrix_row(dataset->values, variable_named(dataset, "z"));
    for (size_t j = 0; j < plan.samples; j++) {
        const double common = sqrt(plan.shared) * random_normal(&random);
        double factor = 0;
        for (size_t f = 0; f < planted + plan.noise; f++) {
            if (f % plan.size == 0)
                factor = common + sqrt(1 - plan.shared) * random_normal(&random);
            const double loading = f >= planted ? 0 : (f % 3 ? plan.loading : -plan.loading);
            double *x = feature_values(dataset, f) + j;
            *x = loading * factor + sqrt(1 - loading * loading) * *x + plan.of_z * z[j];
        }
    }
    return dataset;
}

/* The dataset stands for the file, so a collapsed analysis takes it from an earlier one. */
static Analysis *run(const char *line, Dataset *dataset, Stages wanted)
{
    const Settings settings = settings_from(line);
    g_autoptr(Analysis) whole = test_analysis_new(&settings);
    whole->settings.collapses = false;
    whole->dataset = dataset_ref(dataset);
    require(analysis_run(whole, STAGE_DATASET, NULL, NULL));
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    g_ptr_array_add(earlier, whole);
    g_autoptr(Analysis) analysis = analysis_derive(whole, &settings.analysis, whole->demand);
    return analysis_run_after(analysis, earlier, wanted, NULL, NULL) ? g_steal_pointer(&analysis)
                                                                     : NULL;
}

static void check_blocks(const char *line, Planted plan)
{
    g_autoptr(Dataset) dataset = plant(plan, 1);
    g_autoptr(Analysis) analysis = run(line, dataset, STAGE_MODULES);
    require(analysis);
    if (analysis->modules->count != BLOCKS)
        fail_msg("%s: %zu modules", line, analysis->modules->count);
    size_t strays = 0;
    for (size_t f = 0; f < BLOCKS * plan.size + plan.noise; f++) {
        const size_t module = analysis_module_of(analysis, f);
        if (f >= BLOCKS * plan.size)
            strays += module != 0;
        else if (!module || module != analysis_module_of(analysis, f - f % plan.size))
            fail_msg("%s: f%zu is in module %zu, and not with its block", line, f, module);
    }
    assert_true(strays <= plan.noise / 20);
}

TEST(every_kind_of_edge_finds_the_planted_blocks)
{
    static const char *const lines[] = { "",
                                         "--edge covariance",
                                         "--edge spearman",
                                         "--edge kendall",
                                         "--edge bicor",
                                         "--edge dcor",
                                         "--edge mi",
                                         "--penalty shrinkage",
                                         "--penalty glasso --lambda 0.3",
                                         "--group g" };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        check_blocks(lines[i], (Planted){ 120, 12, 40, 0.8, 0.3, 0 });
}

TEST(adjusting_uncovers_the_blocks_that_a_covariate_hides)
{
    const Planted plan = { 120, 12, 40, 0.8, 0, 3 };
    check_blocks("--adjust z", plan);
    g_autoptr(Dataset) dataset = plant(plan, 1);
    g_autoptr(Analysis) raw = run("", dataset, STAGE_MODULES);
    require(raw);
    assert_int_equal(raw->modules->count, 1);
}

TEST(signed_modules_keep_reversed_features_apart)
{
    g_autoptr(Dataset) dataset = plant((Planted){ 120, 12, 0, 0.8, 0, 0 }, 2);
    g_autoptr(Analysis) analysis = run("--signed", dataset, STAGE_MODULES);
    require(analysis);
    assert_int_equal(analysis->modules->count, 2 * BLOCKS);
    assert_int_equal(analysis_module_of(analysis, 0), analysis_module_of(analysis, 3));
    assert_int_not_equal(analysis_module_of(analysis, 0), analysis_module_of(analysis, 1));
}

TEST(the_modules_of_bfi_are_its_five_scales)
{
    const Settings settings = settings_from("--example bfi");
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    require(analysis_run(analysis, STAGE_MODULES, NULL, NULL));
    assert_int_equal(cohort_features(analysis->cohort), 25);
    for (size_t a = 0; a < 25; a++)
        for (size_t b = 0; b < 25; b++)
            assert_int_equal(analysis_module_of(analysis, a) == analysis_module_of(analysis, b),
                             a / 5 == b / 5);
    assert_int_equal(analysis->modules->count, 5);
}

static double reshape(double x, size_t kind, size_t sample)
{
    const double shapes[] = { x, exp(1.5 * x), x > 0, x > 1.3 ? x : 0, sample % 4 ? x : 3 * x };
    return shapes[kind];
}

/* Normal, log-normal, binary and mostly zero features, and samples that differ in noise. */
TEST(noise_has_no_modules)
{
    static const size_t sizes[] = { 8, 20, 100 };
    for (size_t kind = 0; kind < 5; kind++)
        for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
            const Planted plan = { sizes[s], 1, 400, 0, 0, 0 };
            g_autoptr(Dataset) dataset = plant(plan, (uint32_t)(10 * kind + s));
            for (size_t f = 0; f < BLOCKS + plan.noise; f++)
                for (size_t j = 0; j < plan.samples; j++)
                    feature_values(dataset, f)[j] = reshape(feature_values(dataset, f)[j], kind, j);
            g_autoptr(Analysis) analysis =
                run("--transform none --cluster none", dataset, STAGE_MODULES);
            require(analysis);
            assert_int_equal(analysis->modules->count, 0);
        }
}

TEST(modules_do_not_depend_on_the_threads)
{
    g_autoptr(Dataset) dataset = plant((Planted){ 50, 100, 400, 0.6, 0.3, 0 }, 3);
    g_autoptr(Analysis) one = run("--threads 1", dataset, STAGE_MODULES);
    g_autoptr(Analysis) four = run("--threads 4", dataset, STAGE_MODULES);
    require(one && four && one->modules->count > 0);
    const size_t count = dataset_variables(dataset);
    assert_memory_equal(one->modules->number, four->modules->number, count * sizeof(size_t));
    assert_memory_equal(one->modules->membership, four->modules->membership,
                        count * sizeof(double));
}

TEST(eigengenes_last_until_the_modules_could_change)
{
    g_autoptr(Dataset) dataset = plant((Planted){ 60, 12, 10, 0.8, 0, 0 }, 4);
    g_autoptr(Analysis) first = run("--collapse modules", dataset, STAGE_VERDICT);
    require(first);
    AnalysisSettings settings = first->settings;
    settings.ends.from = g_intern_string("z");
    g_autoptr(Analysis) against = analysis_derive(first, &settings, first->demand);
    analysis_reuse(against, first);
    assert_ptr_equal(against->dataset, first->dataset);
    settings.adjust = g_intern_string("g");
    g_autoptr(Analysis) adjusted = analysis_derive(first, &settings, first->demand);
    analysis_reuse(adjusted, first);
    assert_null(adjusted->dataset);
}

typedef struct {
    double tests, below_05, below_001, runs, runs_that_keep;
} Rates;

/* A weak block is now and then split in two, and the edge between its halves is real. */
static bool are_of_one_block(const Analysis *analysis, FamilyPair pair, size_t size)
{
    const Modules *modules = analysis->uncollapsed->modules;
    const size_t a = modules_of_feature(modules, analysis->cohort, pair.from);
    const size_t b = modules_of_feature(modules, analysis->cohort, pair.to);
    return a && b && !analysis->settings.group &&
           indices_at(modules->list[a - 1].members, 0) / size ==
               indices_at(modules->list[b - 1].members, 0) / size;
}

static void add_rates(Rates *rates, const Analysis *analysis, size_t size)
{
    bool keeps = false;
    for (FamilyPair pair = { 0 }; family_next(family_of(analysis->cohort), &pair);) {
        if (are_of_one_block(analysis, pair, size))
            continue;
        const EdgeReport report = report_of(analysis, pair.from, pair.to);
        rates->tests++;
        rates->below_05 += report.uncertainty.p < 0.05;
        rates->below_001 += report.uncertainty.p < 0.001;
        keeps |= report.kept == 1;
    }
    rates->runs++;
    rates->runs_that_keep += keeps;
}

/* The rate is at most `limit`, to within three standard errors. */
static void check_rate(double count, double among, double limit)
{
    assert_true(count <= among * limit + 3 * sqrt(among * limit * (1 - limit)));
}

/* Every edge is null: between independent blocks, with the trait z, or a contrast of like groups.
 * CORRLENS_CASES sets the runs of each. */
TEST(eigengenes_chosen_from_the_data_keep_the_error_rates)
{
    static const struct {
        const char *line;
        Planted plan;
    } designs[] = {
        { "--collapse modules", { 15, 20, 100, 0.9, 0, 0 } },
        { "--collapse modules", { 30, 20, 100, 0.7, 0, 0 } },
        { "--collapse modules", { 100, 20, 100, 0.5, 0, 0 } },
        { "--collapse modules --adjust z", { 40, 20, 100, 0.7, 0, 1 } },
        { "--collapse modules --from z", { 30, 20, 100, 0.7, 0.3, 0 } },
        { "--collapse modules --group g", { 30, 20, 100, 0.8, 0.4, 0 } },
        { "--collapse modules --group g", { 100, 20, 100, 0.6, 0.4, 0 } },
    };
    const char *cases = g_getenv("CORRLENS_CASES");
    const uint32_t runs = cases ? (uint32_t)g_ascii_strtoull(cases, NULL, 10) : 30;
    for (size_t d = 0; d < G_N_ELEMENTS(designs); d++) {
        Rates rates = { 0 };
        for (uint32_t seed = 1; seed <= runs; seed++) {
            g_autoptr(Dataset) dataset = plant(designs[d].plan, seed);
            g_autoptr(Analysis) analysis = run(designs[d].line, dataset, STAGE_VERDICT);
            if (analysis)
                add_rates(&rates, analysis, designs[d].plan.size);
        }
        print_message("%s, n = %zu: of %.0f tests %.2f%% < 0.05, %.2f%% < 0.001; %.1f%% of %.0f "
                      "runs keep an edge\n",
                      designs[d].line, designs[d].plan.samples, rates.tests,
                      100 * rates.below_05 / rates.tests, 100 * rates.below_001 / rates.tests,
                      100 * rates.runs_that_keep / rates.runs, rates.runs);
        assert_true(2 * rates.runs > runs);
        check_rate(rates.below_05, rates.tests, 0.065);
        check_rate(rates.below_001, rates.tests, 0.003);
        check_rate(rates.runs_that_keep, rates.runs, 0.07);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_edge_finds_the_planted_blocks),
        cmocka_unit_test(adjusting_uncovers_the_blocks_that_a_covariate_hides),
        cmocka_unit_test(signed_modules_keep_reversed_features_apart),
        cmocka_unit_test(the_modules_of_bfi_are_its_five_scales),
        cmocka_unit_test(noise_has_no_modules),
        cmocka_unit_test(modules_do_not_depend_on_the_threads),
        cmocka_unit_test(eigengenes_last_until_the_modules_could_change),
        cmocka_unit_test(eigengenes_chosen_from_the_data_keep_the_error_rates),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
