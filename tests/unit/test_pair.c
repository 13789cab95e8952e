/* What is said of one pair, against the whole analysis run afresh with the same settings. */
#include "support.h"

#include "resample/definitions.h"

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

static Inquiry *ask(const InquiryKind *kind, Analysis *analysis, size_t from, size_t to)
{
    Error err;
    g_autoptr(Listing) listing = listing_new(analysis, EDGES_HELD, NULL, &err);
    require(listing);
    const Query query = { listing, source_edge(analysis_source(analysis), from, to), { 0 } };
    Inquiry *answer = inquiry_complete(kind, &query, NULL, &err);
    require(answer);
    return answer;
}

/* The inquiry's edge in a whole analysis with more options. */
static EdgeReport rerun(const Inquiry *inquiry, const char *line, const char *more)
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
        g_autoptr(Inquiry) answer = ask(&definitions_inquiry, analysis, 0, 3);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_definition_is_what_its_settings_give),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
