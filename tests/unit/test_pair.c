/* What is said of one pair, against the whole analysis run afresh with the same settings. */
#include "support.h"

#include "analysis/chosen.h"
#include "base/numeric.h"
#include "prepare/strata.h"
#include "topic/pair/definitions.h"
#include "topic/pair/drivers.h"
#include "topic/pair/influence.h"
#include "topic/pair/means.h"
#include "topic/pair/pair.h"

static const char *const cases[] = {
    "--demo case-study --knob n=120",
    "--demo case-study --knob n=120 --group none --folds loo --inference calibrated",
    "--example crabs",
    "--example crabs --transform logcpm --adjust pc:1,sex",
    "--example crabs --penalty glasso --lambda 0.1",
    "--example leukaemia --top-variance 12 --transform rank-normal",
    "--example pbcseq --where sex=m",
    "--example pbcseq --where sex=m --cluster none --adjust none --missing pairwise",
};

static Answer *ask_against(const InquiryKind *kind, Analysis *analysis, size_t from, size_t to,
                           const char *against)
{
    Error err;
    Settings settings = settings_initial();
    settings.view.against = against;
    g_autoptr(Listing) listing = listing_new(analysis, &settings, MOST_EDGES_LISTED, NULL, &err);
    require(listing);
    const Query query = { listing, .edge = source_edge(analysis_source(analysis), from, to) };
    Answer *answer = inquiry_complete(kind, &query, NULL, &err);
    require(answer);
    return answer;
}

static Answer *ask(const InquiryKind *kind, Analysis *analysis, size_t from, size_t to)
{
    return ask_against(kind, analysis, from, to, NULL);
}

/* The inquiry's edge in a whole analysis with more options. */
static EdgeReport rerun_freely(const Answer *inquiry, const char *line, const char *more)
{
    const Analysis *base = inquiry->query.listing->analysis;
    g_autofree char *whole = g_strconcat(line, " ", more, NULL);
    g_autoptr(Analysis) analysis = analyse(whole, NULL);
    g_autofree char *pair =
        g_strconcat(cohort_feature_name(base->cohort, inquiry->query.edge.from), ",",
                    cohort_feature_name(base->cohort, inquiry->query.edge.to), NULL);
    size_t from = 0;
    size_t to = 0;
    Error err;
    require(analysis_find_pair(analysis, pair, &from, &to, &err));
    return report_of(analysis, from, to);
}

/* The same with the basis that was chosen, which every refit but a driver's keeps. */
static EdgeReport rerun(const Answer *inquiry, const char *line, const char *more)
{
    const char *basis = analysis_chosen(inquiry->query.listing->analysis, SET_BASIS).value;
    g_autofree char *fixed = g_strconcat(line, " --basis ", basis, NULL);
    return rerun_freely(inquiry, fixed, more);
}

static void assert_same(const EdgeReport *actual, const EdgeReport *expected)
{
    assert_close(actual->edge.estimate, expected->edge.estimate, 1e-9);
    assert_close(actual->uncertainty.lower, expected->uncertainty.lower, 1e-8);
    assert_close(actual->uncertainty.p, expected->uncertainty.p, 1e-7);
    assert_close(actual->samples, expected->samples, 0);
}

TEST(each_definition_is_what_its_settings_give)
{
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(Analysis) analysis = analyse(cases[c], NULL);
        g_autoptr(Answer) answer = ask(&definitions_inquiry, analysis, 0, 3);
        const Definitions *definitions = (const Definitions *)answer;
        size_t present = 0;
        for (size_t i = 0; i < definitions->rows->len; i++) {
            const Definition *row = definitions_at(definitions, i);
            if (row->obstacle)
                continue;
            const bool drops_penalty = analysis->settings.penalty && row->given != GIVEN_ALL;
            g_autofree char *more =
                g_strdup_printf("--edge %s --adjust %s%s", row->measure->name,
                                row->adjustment ? row->adjustment : "none",
                                drops_penalty ? " --penalty auto --lambda auto" : "");
            const EdgeReport expected =
                rerun(answer, drops_penalty ? "--example crabs" : cases[c], more);
            assert_same(&row->report, &expected);
            assert_close(row->report.truth, expected.truth, 1e-9);
            present += row->is_present;
        }
        assert_int_equal(present, 1);
    }
}

TEST(each_driver_is_what_adjusting_gives)
{
    for (size_t c = 0; c + 1 < G_N_ELEMENTS(cases); c++) {
        g_autoptr(Analysis) analysis = analyse(cases[c], NULL);
        g_autoptr(Answer) answer = ask(&drivers_inquiry, analysis, 0, 3);
        const Drivers *drivers = (const Drivers *)answer;
        require(!drivers_at(drivers, 0)->obstacle);
        for (size_t i = 0; i < MIN(drivers->rows->len, 5); i++) {
            const Driver *row = drivers_at(drivers, i);
            g_autofree char *more = g_strdup_printf("--adjust '%s'", row->adjustment);
            if (row->obstacle)
                continue;
            const EdgeReport expected = rerun_freely(answer, cases[c], more);
            assert_same(&row->report, &expected);
        }
    }
}

TEST(each_influence_is_what_excluding_gives)
{
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(Analysis) analysis = analyse(cases[c], NULL);
        g_autoptr(Answer) answer = ask(&influence_inquiry, analysis, 0, 3);
        for (size_t i = 0; i < 3; i++) {
            g_autofree char *ids = influence_ids((const Influence *)answer, i);
            g_autofree char *more = g_strdup_printf("--exclude '%s'", ids);
            const EdgeReport expected = rerun(answer, cases[c], more);
            assert_same(&influence_at((const Influence *)answer, i)->report, &expected);
        }
    }
}

static double *values_of(Dataset *dataset, size_t variable)
{
    return matrix_row(dataset->values, variable);
}

/* Feature 137 drives the pair, along a parabola under the second basis and in one group only under
 * the third setting. */
TEST(the_screen_finds_a_planted_driver)
{
    static const char *const lines[] = { "--adjust z", "--adjust z --basis quadratic", "--group g",
                                         "--edge spearman", "--edge covariance" };
    for (uint32_t c = 0; c < G_N_ELEMENTS(lines); c++) {
        Random random;
        random_seed(&random, c + 1);
        g_autoptr(Dataset) dataset = random_dataset(&random, 200, 100, 50);
        for (size_t i = c == 2 ? 50 : 0; i < 100; i++)
            for (size_t end = 0; end < 2; end++)
                values_of(dataset, end)[i] += 2 * pow(values_of(dataset, 137)[i], c == 1 ? 2 : 1);
        g_autoptr(Analysis) analysis = analyse(lines[c], dataset);
        g_autoptr(Answer) answer = ask(&drivers_inquiry, analysis, 0, 1);
        const Driver *first = drivers_at((const Drivers *)answer, 0);
        while (first->kind != DRIVER_FEATURE)
            first++;
        assert_string_equal(first->name, "f137");
    }
}

/* Fewer are refitted there, so the screen must order even the moves that are noise. */
TEST(with_many_samples_the_screen_still_finds_the_strongest_drivers)
{
    enum { FEATURES = 30 };
    Random random;
    random_seed(&random, 6);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, 10000, 5000);
    g_autoptr(Analysis) analysis = analyse("--adjust z", dataset);
    g_autoptr(Answer) answer = ask(&drivers_inquiry, analysis, 0, 1);
    double moves[FEATURES - 2];
    for (size_t f = 2; f < FEATURES; f++) {
        g_autofree char *line =
            g_strdup_printf("--features f0,f1 --adjust z,f%zu --basis linear", f);
        g_autoptr(Analysis) adjusted = analyse(line, dataset);
        moves[f - 2] = fabs(report_of(adjusted, 0, 1).edge.estimate - answer->query.edge.estimate);
    }
    vector_sort(moves, FEATURES - 2);
    const Drivers *drivers = (const Drivers *)answer;
    assert_int_equal(drivers->features, 6);
    for (size_t row = 0, place = FEATURES - 2; row < drivers->rows->len; row++)
        if (drivers_at(drivers, row)->kind == DRIVER_FEATURE)
            assert_close(fabs(drivers_at(drivers, row)->change), moves[--place], 1e-8);
}

TEST(the_screen_finds_a_planted_sample_and_is_close_for_the_rest)
{
    static const char *const lines[] = { "", "--adjust z --group g",
                                         "--edge covariance --adjust z" };
    for (uint32_t c = 0; c < G_N_ELEMENTS(lines); c++) {
        Random random;
        random_seed(&random, c + 1);
        g_autoptr(Dataset) dataset = random_dataset(&random, 3, 1000, 400);
        values_of(dataset, 0)[777] = values_of(dataset, 1)[777] = 6;
        g_autoptr(Analysis) analysis = analyse(lines[c], dataset);
        g_autoptr(Answer) answer = ask(&influence_inquiry, analysis, 0, 1);
        const Influence *influence = (const Influence *)answer;
        assert_int_equal(indices_at(influence->samples, influence_at(influence, 0)->first), 777);
        const LeftOut *guessed = influence_at(influence, influence->refitted);
        assert_false(guessed->is_refitted);
        g_autofree char *ids = influence_ids(influence, influence->refitted);
        g_autofree char *line = g_strdup_printf("%s --exclude %s", lines[c], ids);
        g_autoptr(Analysis) without = analyse(line, dataset);
        assert_close(guessed->change,
                     report_of(without, 0, 1).edge.estimate - answer->query.edge.estimate, 0.03);
    }
}

TEST(a_factor_that_is_not_adjusted_for_has_its_levels_means)
{
    Random random;
    random_seed(&random, 4);
    g_autoptr(Dataset) dataset = random_dataset(&random, 3, 60, 25);
    values_of(dataset, 2)[40] = 9;
    double sums[2] = { 0, 0 };
    for (size_t i = 0; i < 60; i++)
        sums[i >= 25] += values_of(dataset, 2)[i];
    g_autoptr(Analysis) analysis = analyse("", dataset);
    g_autoptr(Answer) answer = ask_against(&means_inquiry, analysis, 0, 2, "g");
    const Means *means = (const Means *)answer;
    assert_close(means->curves[1][0]->mean[0], sums[0] / 25, 1e-10);
    assert_close(means->curves[1][0]->mean[1], sums[1] / 35, 1e-10);
    assert_int_equal(means_at(means, 0)->sample, 40);
}

TEST(strata_share_out_the_samples_in_order_and_keep_ties_together)
{
    for (uint32_t seed = 1; seed <= 20; seed++) {
        Random random;
        random_seed(&random, seed);
        g_autoptr(Dataset) dataset = random_dataset(&random, 2, 50, 25);
        double *z = values_of(dataset, 3);
        for (size_t i = 0; i < 50; i++)
            z[i] = i < seed % 3 ? NAN : round(fmax(random_normal(&random), 0) * seed);
        g_autoptr(Analysis) analysis = analyse("", dataset);
        g_autoptr(GArray) samples = pair_samples(analysis->fit, 0, 1);
        Error err;
        g_autoptr(Strata) strata = strata_new(analysis->cohort, "z", samples, &err);
        require(strata && strata->count > 1);
        size_t total = 0;
        double below = -1;
        for (size_t s = 0; s < strata->count; s++) {
            const double bound = below;
            for (size_t k = 0; k < strata->samples[s]->len; k++, total++) {
                const double value = z[indices_at(strata->samples[s], k)];
                assert_true(text_equal(strata->labels[s], "missing") ? isnan(value)
                                                                     : value > bound);
                below = fmax(below, value);
            }
        }
        assert_int_equal(total, 50);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_definition_is_what_its_settings_give),
        cmocka_unit_test(each_driver_is_what_adjusting_gives),
        cmocka_unit_test(each_influence_is_what_excluding_gives),
        cmocka_unit_test(the_screen_finds_a_planted_driver),
        cmocka_unit_test(with_many_samples_the_screen_still_finds_the_strongest_drivers),
        cmocka_unit_test(the_screen_finds_a_planted_sample_and_is_close_for_the_rest),
        cmocka_unit_test(a_factor_that_is_not_adjusted_for_has_its_levels_means),
        cmocka_unit_test(strata_share_out_the_samples_in_order_and_keep_ties_together),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
