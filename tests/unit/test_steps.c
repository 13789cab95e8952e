/* The steps of cross-fitting must arrive where the pipeline does. */
#include "support.h"

#include "topic/figures.h"
#include "topic/pair/steps.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

static const char *const lines[] = {
    "--demo case-study",
    "--demo case-study --folds loo --rescale F1=-10",
    "--demo case-study --folds none --group none --adjust a,z",
    "--demo case-study --adjust none",
    "--demo case-study --mean true",
    "--demo case-study --mean true --group none --adjust a,z",
    "--demo case-study --basis intercept",
    "--demo case-study --adjust z,pc:1 --threshold none",
    "--demo pairwise-deletion",
    "--example bladder --top-variance 5 --adjust batch",
    "--example pbcseq",
    "--example pbcseq --adjust none",
    "--example pbcseq --folds 4 --group sex --adjust age",
    "--example pbcseq --cluster none --adjust none --missing pairwise --group sex",
};

static const char *const ways[] = { "--edge covariance --inference classical",
                                    "--edge covariance --inference calibrated",
                                    "--edge pearson --inference classical",
                                    "--edge pearson --inference calibrated" };

static Steps *steps_of(const Analysis *analysis, size_t from, size_t to, size_t turn)
{
    const Edge edge = source_edge(analysis_source(analysis), from, to);
    Error err;
    Steps *steps = steps_new(analysis, &edge, turn, &err);
    require(steps != NULL);
    return steps;
}

TEST(the_products_average_to_the_edge)
{
    for (size_t i = 0; i < G_N_ELEMENTS(lines) * G_N_ELEMENTS(ways); i++) {
        g_autofree char *line =
            g_strconcat(lines[i / G_N_ELEMENTS(ways)], " ", ways[i % G_N_ELEMENTS(ways)], NULL);
        g_autoptr(Analysis) analysis = analyse(line, NULL);
        const size_t groups = MIN(analysis->cohort->group_count, MOST_GROUPS);
        for (size_t to = 1; to < cohort_features(analysis->cohort); to++) {
            g_autoptr(Steps) steps = steps_of(analysis, 0, to, i);
            const Edge *edge = &steps->report.edge;
            for (size_t g = 0; g < groups; g++)
                assert_close(steps->groups[g].mean,
                             design_part_edge(design_of(analysis->cohort), edge, g), 1e-9);
        }
    }
}

TEST(the_classical_se_is_the_one_that_is_described)
{
    g_autoptr(Analysis) analysis = analyse("--demo case-study", NULL);
    g_autoptr(Steps) steps = steps_of(analysis, 0, 1, 0);
    double variance = 0;
    for (size_t g = 0; g < 2; g++) {
        const GArray *products = steps->groups[g].products;
        variance += gsl_stats_variance(&g_array_index(products, double, 0), 1, products->len) /
                    products->len;
    }
    assert_close(sqrt(variance), steps->report.uncertainty.se, 1e-10);
}

TEST(every_sample_is_held_out_once)
{
    g_autoptr(Analysis) analysis = analyse("--example pbcseq --folds 4", NULL);
    size_t held = 0;
    for (size_t turn = 0; turn < 4; turn++) {
        g_autoptr(Steps) steps = steps_of(analysis, 0, 1, turn);
        assert_true(steps_holds_out(steps, 0, steps->example));
        held += steps->groups[0].held;
    }
    assert_int_equal(held, fit_samples(analysis->fit));
}

/* Returns the steps' notes. */
static char *draw_every_step(const char *line)
{
    g_autoptr(Analysis) analysis = analyse(line, NULL);
    const Settings settings = settings_initial();
    Error err;
    g_autoptr(Listing) listing = listing_new(analysis, &settings, MOST_EDGES_LISTED, NULL, &err);
    const FigureInput input = { .listing = listing,
                                .edge = source_edge(analysis_source(analysis), 0, 1) };
    GString *notes = g_string_new(NULL);
    for (Step step = 0; step < STEP_COUNT; step++) {
        listing->view.step = step;
        g_autoptr(Figure) figure = figure_make(&steps_kind, input, NULL, &err);
        require(figure != NULL);
        assert_true(figure->panels[0].x.least < figure->panels[0].x.most);
        g_string_append(notes, figure->note);
    }
    return g_string_free(notes, FALSE);
}

TEST(every_step_has_a_picture_and_numbers)
{
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autofree char *notes = draw_every_step(lines[l]);
        assert_null(strstr(notes, "NA"));
    }
}

TEST(other_measures_say_what_to_choose)
{
    static const char *const others[] = { "--demo case-study --edge kendall", "--demo sparse-graph",
                                          "--demo case-study --penalty difference --edge partial" };
    for (size_t l = 0; l < G_N_ELEMENTS(others); l++) {
        g_autofree char *notes = draw_every_step(others[l]);
        assert_non_null(strstr(notes, "Choose --edge covariance or pearson"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_products_average_to_the_edge),
        cmocka_unit_test(the_classical_se_is_the_one_that_is_described),
        cmocka_unit_test(every_sample_is_held_out_once),
        cmocka_unit_test(every_step_has_a_picture_and_numbers),
        cmocka_unit_test(other_measures_say_what_to_choose),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
