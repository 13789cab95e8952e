/* The data checks find what was planted in normal noise, and seldom anything else. */
#include "reading.h"

#include "prepare/missing_costs.h"
#include "prepare/sparkline.h"
#include "topic/data/describe.h"

#include <string.h>

static GPtrArray *findings_of(Dataset *dataset, const char *line)
{
    const Settings settings = settings_from(line);
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    analysis->dataset = dataset ? dataset_ref(dataset) : NULL;
    Error err;
    analysis_run(analysis, STAGE_FIT, NULL, &err);
    g_autoptr(DataReview) review = data_review_new(analysis, NULL, &err);
    GPtrArray *findings = review ? g_ptr_array_ref(review->findings) : NULL;
    require(findings);
    return findings;
}

static const Finding *find_kind(const GPtrArray *findings, FindingKind kind)
{
    for (size_t i = 0; i < findings->len; i++)
        if (((const Finding *)findings->pdata[i])->kind == kind)
            return findings->pdata[i];
    return NULL;
}

/* The finding is made with this mend, and is gone once that is applied if it needs no new read. */
static void assert_found(Dataset *dataset, const char *line, FindingKind kind, const char *mend)
{
    g_autoptr(GPtrArray) findings = findings_of(dataset, line);
    const Finding *finding = find_kind(findings, kind);
    require(finding && finding->mend);
    assert_string_equal(finding->mend, mend);
    if (g_str_has_prefix(mend, "ignore") || g_str_has_prefix(mend, "na"))
        return;
    g_autofree char *mended = g_strdup_printf("%s --%s", line, mend);
    g_autoptr(GPtrArray) after = findings_of(dataset, mended);
    assert_null(find_kind(after, kind));
}

static Dataset *noise(size_t features, size_t samples)
{
    Random random;
    random_seed(&random, 5);
    return random_dataset(&random, features, samples, samples / 2);
}

static double *cell(const Dataset *dataset, size_t variable, size_t sample)
{
    return &matrix_row(dataset->values, variable)[sample];
}

TEST(noise_seldom_has_findings)
{
    Random random;
    random_seed(&random, 1);
    size_t alarms = 0;
    for (size_t round = 0; round < 400; round++) {
        const size_t n = 8 + random_index(&random, round % 2 ? 30 : 300);
        g_autoptr(Dataset) dataset =
            random_dataset(&random, 2 + random_index(&random, 30), n, n / 2);
        g_autoptr(GPtrArray) findings = findings_of(dataset, "--group g");
        alarms += findings->len > 0;
    }
    /* Two checks test at 0.5% each; 12 of 400 is beyond the 99.9th percentile of a rate of 1%. */
    assert_in_range(alarms, 0, 12);
}

TEST(skew_and_counts)
{
    g_autoptr(Dataset) skewed = noise(10, 100);
    for (size_t at = 0; at < (size_t)10 * 100; at++)
        skewed->values->data[at] = exp(1.5 * skewed->values->data[at]);
    assert_found(skewed, "--transform none", FINDING_SCALE, "transform log2");

    g_autoptr(Dataset) counts = noise(200, 8);
    for (size_t f = 0; f < 200; f++)
        for (size_t i = 0; i < 8; i++)
            *cell(counts, f, i) = floor(exp((double)f / 20 + 0.4 * *cell(counts, f, i)));
    assert_found(counts, "--transform none", FINDING_SCALE, "transform tmm");

    /* Counts of one size are known by rising together with the library size. */
    g_autoptr(Dataset) level = noise(200, 8);
    for (size_t f = 0; f < 200; f++)
        for (size_t i = 0; i < 8; i++)
            *cell(level, f, i) = floor(fabs(50 * (double)(i + 1) * *cell(level, f, i)));
    assert_found(level, "--transform none", FINDING_SCALE, "transform tmm");

    /* What the default has mended is no finding. */
    g_autoptr(GPtrArray) of_skewed = findings_of(skewed, "");
    g_autoptr(GPtrArray) of_counts = findings_of(counts, "");
    assert_null(find_kind(of_skewed, FINDING_SCALE));
    assert_null(find_kind(of_counts, FINDING_SCALE));
}

TEST(a_code_for_missing)
{
    g_autoptr(Dataset) dataset = noise(4, 30);
    for (size_t i = 0; i < 8; i++) {
        *cell(dataset, 2, 3 * i) = -999;
        assert_found(dataset, "", FINDING_MISSING_CODE, "na -999");
        g_autoptr(GPtrArray) findings = findings_of(dataset, "");
        assert_null(find_kind(findings, FINDING_FLOOR));
    }
}

TEST(floors_but_not_ratings)
{
    g_autoptr(Dataset) floored = noise(5, 100);
    g_autoptr(Dataset) rated = noise(5, 100);
    g_autoptr(Dataset) gapped = noise(5, 100);
    for (size_t i = 0; i < 100; i++) {
        *cell(floored, 3, i) = fmax(*cell(floored, 3, i), 0);
        *cell(rated, 3, i) = fmax(round(2 * *cell(rated, 3, i)), 0);
        for (size_t f = 0; f < 5; f++)
            *cell(gapped, f, i) = (i + f) % 3 ? 1000 + *cell(gapped, f, i) : 0;
    }
    assert_found(floored, "", FINDING_FLOOR, "ignore f3");
    assert_found(gapped, "", FINDING_FLOOR, "na 0");
    g_autoptr(GPtrArray) findings = findings_of(rated, "");
    assert_null(find_kind(findings, FINDING_FLOOR));
}

TEST(constant_and_duplicate_features)
{
    g_autoptr(Dataset) dataset = noise(6, 30);
    for (size_t i = 0; i < 30; i++) {
        *cell(dataset, 1, i) = 0.1;
        *cell(dataset, 4, i) = 32 - 1.8 * *cell(dataset, 2, i);
    }
    assert_found(dataset, "", FINDING_CONSTANT, "ignore f1");
    assert_found(dataset, "--ignore old", FINDING_DUPLICATE, "ignore old,f4");
}

TEST(an_outlying_sample)
{
    g_autoptr(Dataset) dataset = noise(50, 40);
    for (size_t f = 0; f < 50; f++)
        *cell(dataset, f, 11) *= 5;
    assert_found(dataset, "--exclude person_0001", FINDING_OUTLIER,
                 "exclude person_0001,person_0012");
}

TEST(repeated_ids)
{
    Error err;
    g_autoptr(Dataset) dataset =
        read_text("sample,x,y\na,1,2\nb,3,1\na,4,4\nc,2,9\n", NULL, "", &err);
    require(dataset);
    assert_found(dataset, "", FINDING_REPEATED_IDS, "exclude a#2");
}

TEST(a_confounder_has_its_cross_table)
{
    g_autoptr(Dataset) dataset = noise(4, 60);
    for (size_t i = 0; i < 60; i++)
        *cell(dataset, 5, i) = (i >= 30) != (i % 6 == 0);
    assert_found(dataset, "--group g", FINDING_CONFOUNDED, "adjust z");
    g_autoptr(GPtrArray) findings = findings_of(dataset, "--group g");
    const Finding *finding = find_kind(findings, FINDING_CONFOUNDED);
    require(finding && finding->details->len == 3);
    assert_true(g_regex_match_simple("^0 +25 +5$", finding->details->pdata[1], 0, 0));
    /* φ = (25² − 5²) / 30² = 2/3 */
    assert_non_null(strstr(finding->sentence, "R² 0.44"));
}

TEST(a_component_follows_a_covariate_as_in_r)
{
    g_autoptr(GPtrArray) bladder = findings_of(NULL, "--example bladder --adjust none");
    const Finding *finding = find_kind(bladder, FINDING_COMPONENT);
    require(finding);
    /* pca <- prcomp(t(expression), scale. = TRUE); summary(pca); summary(lm(pca$x[, 2] ~
     * diagnosis)) */
    assert_non_null(
        strstr(finding->sentence, "2 (13% of the variance) follows diagnosis (R² 0.50)"));
    assert_string_equal(finding->mend, "adjust diagnosis");
}

TEST(one_factor_behind_all_features)
{
    g_autoptr(Dataset) dataset = noise(41, 60);
    for (size_t f = 0; f < 40; f++)
        for (size_t i = 0; i < 60; i++)
            *cell(dataset, f, i) += 1.5 * *cell(dataset, 40, i);
    assert_found(dataset, "", FINDING_FACTOR, "adjust pc:1");
}

TEST(a_curve_that_a_line_leaves)
{
    g_autoptr(Dataset) dataset = noise(30, 200);
    for (size_t f = 0; f < 30; f++)
        for (size_t i = 0; i < 200; i++)
            *cell(dataset, f, i) += 0.5 * pow(*cell(dataset, 31, i), 2);
    assert_found(dataset, "--adjust z --basis linear --transform none", FINDING_CURVE,
                 "basis spline:5");
}

TEST(a_large_loss)
{
    g_autoptr(Dataset) dataset = noise(10, 50);
    for (size_t f = 0; f < 10; f++)
        for (size_t i = 0; i < 2; i++)
            *cell(dataset, f, 2 * f + i) = NAN;
    assert_found(dataset, "--missing drop-samples", FINDING_LOSS, "missing pairwise");
    assert_found(dataset, "--missing drop-samples --adjust z", FINDING_LOSS, "missing pairwise");
}

/* Whether the analysis asks about z, which has 20 values in 80 samples. Each value shifts each
 * feature by an amount of its own, and there is also a trend along z. */
static bool asks_about_people(Random *random, double own_sd, double trend)
{
    g_autoptr(Dataset) dataset = random_dataset(random, 12, 80, 40);
    g_autoptr(Dataset) own = random_dataset(random, 12, 20, 10);
    for (size_t i = 0; i < 80; i++) {
        const size_t person = i / 4;
        *cell(dataset, 13, i) = (double)person;
        for (size_t f = 0; f < 12; f++)
            *cell(dataset, f, i) += own_sd * *cell(own, f, person) + trend * (double)person;
    }
    const Settings settings = settings_from("");
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    analysis->dataset = dataset_ref(dataset);
    Error err;
    return !analysis_run(analysis, STAGE_COHORT, NULL, &err) && text_equal(err.ask, "cluster");
}

TEST(people_are_recognised_but_not_ages)
{
    Random random;
    random_seed(&random, 3);
    size_t found = 0;
    size_t alarms = 0;
    for (size_t round = 0; round < 100; round++) {
        found += asks_about_people(&random, 1, 0);
        alarms += asks_about_people(&random, 0, 0);
        alarms += asks_about_people(&random, 0, 0.2);
    }
    assert_in_range(found, 95, 100);
    assert_in_range(alarms, 0, 2);
}

TEST(histograms)
{
    const double values[] = { 0, 0, 0, 0, 1, 1, NAN, 4 };
    const Sparkline sparkline = sparkline_of_values(values, G_N_ELEMENTS(values), 4);
    assert_string_equal(sparkline.bars, "▇▄ ▂");
    assert_int_equal(sparkline.missing, 1);
    assert_string_equal(sparkline_of_values(values + 6, 1, 2).bars, "  ");
}

TEST(advice_quotes_a_name_for_the_shell)
{
    Error err;
    g_autoptr(Dataset) dataset =
        read_text("Sample Name,x,y\na,1,2\na,2,1\nb,3,5\nc,4,4\n", NULL, "", &err);
    require(dataset);
    assert_null(cohort_new(dataset, &(CohortOptions){ .transform = transforms }, &err));
    assert_non_null(strstr(err.message, "say --cluster 'Sample Name', or --adjust 'Sample Name' "));
    assert_string_equal(err.answers, "Sample Name\n--adjust Sample Name\nnone");
}

TEST(costs)
{
    Error err;
    g_autoptr(Dataset) dataset = read_text(
        "x,y,z,none,age\n1,,3,,1\n1,2,3,,1\n1,2,3,,1\n1,2,3,,1\n,,,,1\n,2,3,,\n", NULL, "", &err);
    require(dataset);
    g_autoptr(Scope) scope = scope_new(dataset, &(ScopeOptions){ .adjust = "age" }, &err);
    require(scope);
    const MissingCosts found = missing_costs(dataset, scope);
    const MissingCosts expected = { { 3, 3, 2 }, { 4, 2, 3 }, { 4, 3, 0 } };
    assert_memory_equal(&found, &expected, sizeof found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_seldom_has_findings),
        cmocka_unit_test(skew_and_counts),
        cmocka_unit_test(a_code_for_missing),
        cmocka_unit_test(floors_but_not_ratings),
        cmocka_unit_test(constant_and_duplicate_features),
        cmocka_unit_test(an_outlying_sample),
        cmocka_unit_test(repeated_ids),
        cmocka_unit_test(a_confounder_has_its_cross_table),
        cmocka_unit_test(a_component_follows_a_covariate_as_in_r),
        cmocka_unit_test(one_factor_behind_all_features),
        cmocka_unit_test(a_curve_that_a_line_leaves),
        cmocka_unit_test(a_large_loss),
        cmocka_unit_test(people_are_recognised_but_not_ages),
        cmocka_unit_test(histograms),
        cmocka_unit_test(advice_quotes_a_name_for_the_shell),
        cmocka_unit_test(costs),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
