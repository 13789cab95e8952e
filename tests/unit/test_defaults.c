/* What --transform, --missing and --min-present choose, on seeded tables of known kinds. */
#include "support.h"

#include "analysis/chosen.h"
#include "lesson/parse.h"
#include "settings/command_line.h"
#include "settings/setting_text.h"
#include "topic/pair/refit.h"

#include <math.h>

/* From a standard normal value, the feature's number, and a standard normal value of the sample. */
typedef double Shape(double z, size_t feature, double size);

static double normal(double z, size_t feature G_GNUC_UNUSED, double size G_GNUC_UNUSED)
{
    return z;
}

static double logged_array(double z, size_t feature, double size)
{
    return 4 + (double)(feature % 9) + 0.2 * size + exp(0.4 * z);
}

static double log_normal(double z, size_t feature G_GNUC_UNUSED, double size G_GNUC_UNUSED)
{
    return exp(z);
}

static double rating(double z, size_t feature G_GNUC_UNUSED, double size)
{
    return fmin(7, 1 + floor(exp(z + 0.5 * size)));
}

static double reaction_time(double z, size_t feature G_GNUC_UNUSED, double size)
{
    return round(600 + 60 * z + 50 * size);
}

static double survey_with_income(double z, size_t feature, double size)
{
    return feature == 0 ? round(30000 * exp(0.5 * size)) : rating(z, feature, size) - 1;
}

static double gene(double z, size_t feature, double size)
{
    return round(exp(3 + (double)(feature % 6) + 0.3 * z + 0.5 * size));
}

static double gene_with_one_dominant(double z, size_t feature, double size)
{
    return feature == 0 ? round(exp(11.5 + 0.7 * z + 0.5 * size)) : gene(z, feature, size);
}

static double taxon(double z, size_t feature, double size)
{
    return floor(exp((double)(feature % 4) - 0.5 + 2 * z + 0.6 * size));
}

static double *row_of(const Dataset *dataset, size_t feature)
{
    return matrix_row(dataset->values, feature);
}

static Dataset *table_of(Shape *shape, size_t p, size_t n, uint32_t seed)
{
    Random random;
    random_seed(&random, seed);
    Dataset *dataset = random_dataset(&random, p, n, n / 2);
    for (size_t i = 0; i < n; i++) {
        const double size = random_normal(&random);
        for (size_t f = 0; f < p; f++)
            row_of(dataset, f)[i] = shape(row_of(dataset, f)[i], f, size);
    }
    return dataset;
}

static void close_to_100(Dataset *dataset, size_t p)
{
    for (size_t i = 0; i < dataset_samples(dataset); i++) {
        double total = 0;
        for (size_t f = 0; f < p; f++)
            total += row_of(dataset, f)[i];
        for (size_t f = 0; f < p; f++)
            row_of(dataset, f)[i] *= 100 / total;
    }
}

static Analysis *prepare(const char *line, Dataset *dataset, const Analysis *earlier)
{
    const Settings settings = settings_from(line);
    Analysis *analysis = test_analysis_new(&settings);
    analysis->dataset = dataset_ref(dataset);
    analysis_reuse(analysis, earlier);
    require(analysis_run(analysis, STAGE_COHORT, NULL, NULL));
    return analysis;
}

static const char *choice(const char *line, Dataset *dataset, SettingId id)
{
    g_autoptr(Analysis) analysis = prepare(line, dataset, NULL);
    return analysis_chosen(analysis, id).value;
}

TEST(each_kind_of_table_gets_its_transform)
{
    static const struct {
        Shape *shape;
        size_t p, n;
        const char *transform;
    } cases[] = {
        { normal, 3, 8, "none" },
        { normal, 200, 10, "none" },
        { normal, 5, 25, "none" },
        { logged_array, 200, 40, "none" },
        { rating, 120, 60, "none" },
        { reaction_time, 120, 30, "none" },
        { survey_with_income, 30, 80, "none" },
        { log_normal, 200, 20, "rank-normal" },
        { log_normal, 6, 80, "rank-normal" },
        { gene, 150, 6, "tmm" },
        { taxon, 40, 50, "clr-adjusted" },
        { taxon, 150, 50, "clr-adjusted" },
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        for (uint32_t seed = 1; seed <= 10; seed++) {
            g_autoptr(Dataset) dataset = table_of(cases[c].shape, cases[c].p, cases[c].n, seed);
            assert_string_equal(choice("", dataset, SET_TRANSFORM), cases[c].transform);
            assert_string_equal(choice("--transform none", dataset, SET_TRANSFORM), "none");
            assert_string_equal(choice("--inference classical", dataset, SET_TRANSFORM), "none");
        }
    }
}

/* Whole numbers that rise together, as lipids do. */
TEST(measurements_with_gaps_of_their_own_are_not_counts)
{
    g_autoptr(Dataset) dataset = table_of(gene, 16, 200, 14);
    row_of(dataset, 0)[0] = NAN;
    assert_string_equal(choice("", dataset, SET_TRANSFORM), "clr");
    for (size_t f = 1; f < 8; f++)
        row_of(dataset, f)[f] = NAN;
    g_autoptr(Analysis) analysis = prepare("", dataset, NULL);
    assert_int_equal(analysis->cohort->choices.missing, MISSING_DROP_SAMPLES);
    assert_int_equal(analysis->cohort->choices.assay, ASSAY_OTHER);
}

TEST(one_wild_sample_is_not_skew)
{
    g_autoptr(Dataset) dataset = table_of(normal, 30, 20, 2);
    for (size_t f = 0; f < 30; f++)
        row_of(dataset, f)[3] = 50;
    assert_string_equal(choice("", dataset, SET_TRANSFORM), "none");
}

TEST(independent_counts_keep_no_edge)
{
    g_autoptr(Dataset) dataset = table_of(gene_with_one_dominant, 150, 60, 3);
    g_autoptr(Analysis) chosen = analyse("", dataset);
    g_autoptr(Analysis) plain = analyse("--transform logcpm", dataset);
    assert_int_equal(chosen->verdict->decision.kept, 0);
    assert_true(plain->verdict->decision.kept > 1000);
    assert_non_null(strstr(plain->cohort->notes->pdata[0], "--transform tmm"));
}

TEST(a_closure_is_named_even_beside_a_covariate)
{
    g_autoptr(Dataset) dataset = table_of(log_normal, 7, 40, 4);
    close_to_100(dataset, 6);
    g_autoptr(Analysis) analysis = prepare("--adjust f6", dataset, NULL);
    assert_non_null(strstr(analysis_chosen(analysis, SET_TRANSFORM).reason, "closed"));
    assert_close(analysis->cohort->closure, 1.0 / 5, 1e-12);
    assert_null(analysis->cohort->transformed->pdata[0]);
}

TEST(a_trait_is_not_normalised)
{
    static const char *const lines[] = { "", "--transform logcpm", "--transform pqn" };
    for (size_t k = 0; k < 2 * G_N_ELEMENTS(lines); k++) {
        g_autoptr(Dataset) dataset = table_of(gene, 150, 12, 5);
        /* The reader marks it, or its fractions give it away. */
        dataset->variables[0].is_trait = k % 2;
        for (size_t i = 0; i < 12; i++)
            row_of(dataset, 0)[i] = (double)i + (k % 2 ? 20 : 20.5);
        g_autoptr(Analysis) analysis = prepare(lines[k / 2], dataset, NULL);
        assert_non_null(analysis->cohort->transform->find_sizes);
        assert_memory_equal(matrix_row(analysis->cohort->values, 0), row_of(dataset, 0),
                            12 * sizeof(double));
    }
}

TEST(a_pair_alone_keeps_the_transform)
{
    g_autoptr(Dataset) dataset = table_of(log_normal, 12, 60, 6);
    for (size_t i = 0; i < 60; i++)
        for (size_t f = 0; f < 2; f++)
            row_of(dataset, f)[i] = log(row_of(dataset, f)[i]);
    assert_string_equal(choice("--features f0,f1", dataset, SET_TRANSFORM), "none");
    g_autoptr(Analysis) analysis = analyse("", dataset);
    const EdgeReport whole = report_of(analysis, 0, 1);
    const BaseEdge base = base_edge_of(analysis, &whole.edge);
    EdgeReport alone;
    require(refit_edge(&base, &base.settings, &alone, NULL, NULL));
    assert_close(alone.edge.estimate, whole.edge.estimate, 1e-12);
}

TEST(normal_scores_leave_the_most_variable_features_the_same)
{
    g_autoptr(Dataset) dataset = table_of(log_normal, 40, 50, 7);
    g_autoptr(Analysis) scored = prepare("--top-variance 5", dataset, NULL);
    g_autoptr(Analysis) raw = prepare("--top-variance 5 --transform none", dataset, NULL);
    assert_string_equal(scored->cohort->transform->name, "rank-normal");
    assert_memory_equal(scored->cohort->scope->features->data, raw->cohort->scope->features->data,
                        5 * sizeof(size_t));
}

TEST(bad_lists_of_transforms_are_refused)
{
    static const char *const cases[][2] = { { "log2,tmm", "must come first" },
                                            { "auto,log2", "cannot be part of a list" },
                                            { "log2,", "choose from" },
                                            { "log2,log2,log2,log2,log2", "from 1 to 4" } };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        Error err;
        assert_null(transform_find(cases[c][0], &err));
        assert_non_null(strstr(err.message, cases[c][1]));
    }
}

TEST(gaps_cost_little_or_nothing)
{
    g_autoptr(Dataset) dataset = table_of(normal, 200, 40, 8);
    for (size_t i = 0; i < 2; i++)
        row_of(dataset, 0)[i] = NAN;
    assert_string_equal(choice("", dataset, SET_MISSING), "drop-samples");
    row_of(dataset, 1)[2] = NAN;
    assert_string_equal(choice("", dataset, SET_MISSING), "drop-features");
    row_of(dataset, 2)[3] = NAN;
    assert_string_equal(choice("", dataset, SET_MISSING), "pairwise");
    assert_string_equal(choice("--edge partial", dataset, SET_MISSING), "common");
    assert_string_equal(choice("--inference classical", dataset, SET_MISSING), "common");
}

TEST(a_mostly_missing_feature_goes_with_its_reason)
{
    g_autoptr(Dataset) dataset = table_of(normal, 6, 30, 9);
    for (size_t i = 0; i < 16; i++)
        row_of(dataset, 5)[i] = NAN;
    g_autoptr(Analysis) analysis = prepare("", dataset, NULL);
    assert_int_equal(analysis->cohort->values->size1, 5);
    assert_int_equal(analysis->cohort->values->size2, 30);
    assert_non_null(strstr(cohort_why_gone(analysis->cohort, 5), "under 50%"));
    assert_null(cohort_why_gone(analysis->cohort, 4));
    assert_string_equal(analysis_chosen(analysis, SET_MIN_PRESENT).value, "0.5");
    g_autoptr(Analysis) lenient = prepare("--min-present 0.4", dataset, NULL);
    assert_int_equal(lenient->cohort->values->size1, 6);
}

TEST(a_value_below_a_limit_is_low_not_missing)
{
    g_autoptr(Dataset) dataset = table_of(normal, 3, 10, 10);
    for (size_t i = 0; i < 10; i++)
        row_of(dataset, 1)[i] = i == 4 ? NAN : 6 + (double)i;
    const size_t cell = 10 + 4;
    dataset->below_limit = indices_new();
    g_array_append_val(dataset->below_limit, cell);
    g_autoptr(Analysis) analysis = prepare("", dataset, NULL);
    assert_false(analysis->cohort->has_gaps);
    assert_close(matrix_row(analysis->cohort->values, 1)[4], 3, 0);
}

static bool is_reused(const char *before, const char *after, Dataset *dataset)
{
    g_autoptr(Analysis) first = prepare(before, dataset, NULL);
    g_autoptr(Analysis) second = prepare(after, dataset, first);
    return first->cohort == second->cohort;
}

TEST(a_cohort_is_made_again_only_if_a_choice_changes)
{
    g_autoptr(Dataset) plain = table_of(normal, 8, 50, 11);
    assert_true(is_reused("", "--inference classical --edge partial", plain));
    assert_true(is_reused("--inference classical", "", plain));
    g_autoptr(Dataset) skewed = table_of(log_normal, 8, 50, 11);
    assert_true(is_reused("", "--inference bootstrap --edge partial", skewed));
    assert_false(is_reused("", "--inference classical", skewed));
    assert_false(is_reused("--inference classical", "", skewed));
    for (size_t f = 0; f < 8; f++)
        row_of(plain, f)[f] = NAN;
    assert_true(is_reused("", "--edge spearman", plain));
    assert_false(is_reused("", "--edge partial", plain));
    assert_false(is_reused("--edge partial", "", plain));
}

TEST(the_basis_bends_unless_the_inference_is_classical)
{
    g_autoptr(Dataset) dataset = table_of(normal, 30, 200, 12);
    const double *z = row_of(dataset, names_find(dataset->names, "z"));
    for (size_t f = 0; f < 30; f++)
        for (size_t i = 0; i < 200; i++)
            row_of(dataset, f)[i] += 0.7 * z[i] * z[i];
    g_autoptr(Analysis) bent = analyse("--adjust z", dataset);
    assert_true(g_str_has_prefix(analysis_chosen(bent, SET_BASIS).value, "spline"));
    assert_non_null(analysis_chosen(bent, SET_BASIS).reason);
    g_autoptr(Analysis) classical = prepare("--adjust z --inference classical", dataset, bent);
    require(analysis_run(classical, STAGE_FIT, NULL, NULL));
    assert_string_equal(analysis_chosen(classical, SET_BASIS).value, "linear");
}

TEST(a_few_closed_parts_keep_no_edge)
{
    g_autoptr(Dataset) dataset = table_of(log_normal, 6, 200, 13);
    close_to_100(dataset, 6);
    g_autoptr(Analysis) analysis = analyse("", dataset);
    assert_non_null(analysis->network->untested);
    assert_int_equal(analysis->verdict->decision.kept, 0);
}

static const char *transform_in_lesson(int version)
{
    g_autofree char *text = g_strdup_printf(
        "corrlens-lesson %d\ntitle: T\nstep: One\nset: --example crabs\nsay: Look.\n", version);
    g_autoptr(Lesson) lesson = lesson_read(temporary_file(text, -1), 0, NULL);
    require(lesson);
    return setting_text(&lesson_step(lesson, 0)->settings, SET_TRANSFORM);
}

TEST(a_lesson_of_version_1_keeps_the_defaults_of_its_release)
{
    assert_string_equal(transform_in_lesson(1), "none");
    assert_string_equal(transform_in_lesson(2), "auto");
}

TEST(a_sample_that_is_low_throughout_stays)
{
    g_autoptr(Dataset) dataset = table_of(log_normal, 3, 10, 10);
    dataset->below_limit = indices_new();
    for (size_t f = 0; f < 3; f++) {
        const size_t cell = 10 * f + 4;
        row_of(dataset, f)[4] = row_of(dataset, f)[5] = NAN;
        g_array_append_val(dataset->below_limit, cell);
    }
    g_autoptr(Analysis) analysis = prepare("", dataset, NULL);
    assert_int_equal(analysis->cohort->values->size2, 9);
    assert_int_equal(indices_at(analysis->cohort->scope->samples, 4), 4);
}

TEST(typing_the_share_that_auto_chose_keeps_the_same_genes)
{
    g_autoptr(Dataset) dataset = table_of(gene, 200, 20, 13);
    for (size_t i = 0; i < 20; i++)
        row_of(dataset, 7)[i] = (double)(1 + i % 2);
    g_autoptr(Analysis) chosen = prepare("--transform tmm", dataset, NULL);
    g_autoptr(Analysis) typed = prepare("--transform tmm --min-present 0.25", dataset, NULL);
    g_autoptr(Analysis) all = prepare("--transform tmm --min-present 0", dataset, NULL);
    assert_string_equal(analysis_chosen(chosen, SET_MIN_PRESENT).value, "0.25");
    assert_int_equal(cohort_features(typed->cohort), cohort_features(chosen->cohort));
    assert_non_null(cohort_why_gone(typed->cohort, 7));
    assert_null(cohort_why_gone(all->cohort, 7));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_table_gets_its_transform),
        cmocka_unit_test(measurements_with_gaps_of_their_own_are_not_counts),
        cmocka_unit_test(one_wild_sample_is_not_skew),
        cmocka_unit_test(independent_counts_keep_no_edge),
        cmocka_unit_test(a_closure_is_named_even_beside_a_covariate),
        cmocka_unit_test(a_trait_is_not_normalised),
        cmocka_unit_test(a_pair_alone_keeps_the_transform),
        cmocka_unit_test(normal_scores_leave_the_most_variable_features_the_same),
        cmocka_unit_test(bad_lists_of_transforms_are_refused),
        cmocka_unit_test(gaps_cost_little_or_nothing),
        cmocka_unit_test(a_mostly_missing_feature_goes_with_its_reason),
        cmocka_unit_test(a_value_below_a_limit_is_low_not_missing),
        cmocka_unit_test(a_cohort_is_made_again_only_if_a_choice_changes),
        cmocka_unit_test(the_basis_bends_unless_the_inference_is_classical),
        cmocka_unit_test(a_few_closed_parts_keep_no_edge),
        cmocka_unit_test(a_lesson_of_version_1_keeps_the_defaults_of_its_release),
        cmocka_unit_test(a_sample_that_is_low_throughout_stays),
        cmocka_unit_test(typing_the_share_that_auto_chose_keeps_the_same_genes),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
