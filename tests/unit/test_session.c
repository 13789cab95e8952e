/* The explorer's state, driven by its command language with no screen. */
#include "support.h"

#include "state/command.h"
#include "topic/pair/pair_numbers.h"
#include "words/wording.h"

#include <string.h>
#include <unistd.h>

static int wake[2];

static void await(Session *session)
{
    for (char byte = 0; session_progress(session);)
        if (!session_poll(session))
            require(read(wake[0], &byte, 1) == 1);
}

static Session *open_session(const char *line)
{
    require(wake[1] || pipe(wake) == 0);
    const Settings settings = settings_from(line);
    Session *session = session_new(&settings, wake[1]);
    await(session);
    require(session->shown);
    return session;
}

static const Analysis *run(Session *session, const char *line)
{
    Error err;
    if (!command_run(session, line, &err))
        give_up(err.message, __FILE__, __LINE__);
    await(session);
    return session->shown->analysis;
}

static void assert_selected(const Session *session, const char *expected)
{
    g_autofree char *name = wording_edge(session->shown->analysis->cohort, &session->edge);
    assert_string_equal(name, expected);
}

TEST(only_stale_stages_are_recomputed)
{
    g_autoptr(Session) session = open_session("--example case-study");
    g_autoptr(Analysis) first = analysis_ref(session_analysis(session));
    assert_ptr_equal(run(session, "sort size")->verdict, first->verdict);
    assert_ptr_equal(run(session, "threshold holm:0.01")->network, first->network);
    assert_ptr_equal(run(session, "edge pearson")->fit, first->fit);
    const Analysis *refitted = run(session, "basis cubic");
    assert_ptr_equal(refitted->cohort, first->cohort);
    assert_ptr_not_equal(refitted->fit, first->fit);
}

TEST(a_step_along_lambda_keeps_the_path_and_matches_a_cold_start)
{
    g_autoptr(Session) session =
        open_session("--example bladder --top-variance 25 --penalty glasso --view path");
    const TuningPath *tuning_path = session_analysis(session)->tuning_path;
    for (size_t step = 0; step < 6; step++) {
        const Analysis *warm = run(session, step < 4 ? "step +" : "step -");
        assert_ptr_equal(warm->tuning_path, tuning_path);
        assert_non_null(strstr(session->message, " entered, "));
        g_autofree char *line = session_command_line(session);
        g_autoptr(Analysis) cold = analyse(line + strlen("corrlens "), NULL);
        for (size_t to = 1; to < 25; to++)
            assert_close(1 + report_of(warm, 0, to).edge.estimate,
                         1 + report_of(cold, 0, to).edge.estimate, 1e-4);
    }
}

TEST(a_filter_gives_way_to_the_analysis)
{
    g_autoptr(Session) session = open_session("--example crabs --filter depth");
    assert_string_equal(run(session, "adjust depth")->settings.adjust, "depth");
    assert_int_equal(session->shown->list.count, 6);
}

TEST(undo_redo_and_previews)
{
    g_autoptr(Session) session = open_session("--demo case-study");
    run(session, "basis intercept");
    Error err;
    require(command_change(session, &session->wanted, "basis cubic", INTENT_PREVIEW, &err));
    await(session);
    assert_string_equal(analysis_setting_text(&session_analysis(session)->settings, SET_BASIS),
                        "cubic");
    session_cancel(session);
    assert_string_equal(analysis_setting_text(&session_analysis(session)->settings, SET_BASIS),
                        "intercept");
    assert_string_equal(analysis_setting_text(&run(session, "undo")->settings, SET_BASIS),
                        "quadratic");
    assert_false(command_run(session, "undo", &err));
    assert_string_equal(analysis_setting_text(&run(session, "redo")->settings, SET_BASIS),
                        "intercept");
    assert_string_equal(analysis_setting_text(&run(session, "step +")->settings, SET_BASIS),
                        "linear");
    assert_false(command_run(session, "redo", &err));
}

TEST(a_failed_change_leaves_the_result_and_gives_the_reason)
{
    g_autoptr(Session) session = open_session("--example crabs");
    const Listing *before = session->shown;
    run(session, "adjust weight");
    assert_ptr_equal(session->shown, before);
    require(session->tone == MESSAGE_ERROR);
    assert_non_null(strstr(session->message, "no column is named 'weight'"));
    assert_string_equal(run(session, "edge covariance")->settings.adjust, "length");
}

TEST(the_selection_follows_its_edge)
{
    g_autoptr(Session) session = open_session("--demo case-study");
    run(session, "find f6 f5");
    assert_selected(session, "F5–F6");
    run(session, "sort pair");
    assert_int_equal(session->row, 14);
    run(session, "features F6,F5,F1");
    assert_selected(session, "F5–F6");
}

TEST(a_filter_reaches_edges_that_are_not_held)
{
    g_autoptr(GString) table = g_string_new("gene,a,b,c,d,e,f,g,h");
    Random random;
    random_seed(&random, 1);
    for (size_t cell = 0; cell < (size_t)600 * 8; cell++) {
        if (cell % 8 == 0)
            g_string_append_printf(table, "\nx%zu", cell / 8);
        g_string_append_printf(table, ",%g", random_normal(&random));
    }
    g_autoptr(Session) session = open_session(temporary_file(table->str, -1));
    assert_true(session->shown->cut_short);
    assert_int_equal(key_histogram_total(run(session, "filter x7")->scan->histogram),
                     pair_count(600));
    assert_int_equal(session->shown->list.count, 599);
}

/* Whatever the path taken, the cache must give what the command line gives afresh. */
TEST(any_screen_equals_its_command_line)
{
    static const char *const steps[] = {
        "edge pearson",
        "edge covariance",
        "adjust none",
        "adjust z",
        "adjust z,F6",
        "basis spline:3",
        "basis linear",
        "folds loo",
        "folds 3",
        "seed 9",
        "group none",
        "group a=1,0",
        "where a=1",
        "where none",
        "top-variance 4",
        "features F*",
        "transform rank-normal",
        "transform none",
        "inference calibrated",
        "threshold top:3",
        "threshold bh:0.3",
        "knob n=90",
        "fresh",
        "undo",
        "redo",
        "step -",
        "step +",
        "mean true",
        "mean fitted",
        "show kept",
        "show all",
        "sort size",
        "edge kendall",
        "edge mi",
        "penalty shrinkage",
        "penalty none",
        "adjust pc:1",
        "threshold soft:3",
        "signed yes",
        "missing pairwise",
        "missing common",
        "view path",
        "view edges",
    };
    g_autoptr(Session) session = open_session("--demo case-study");
    Random random;
    random_seed(&random, 2);
    for (size_t round = 0; round < 300; round++) {
        Error err;
        command_run(session, steps[random_index(&random, G_N_ELEMENTS(steps))], &err);
        await(session);
        g_autofree char *line = session_command_line(session);
        g_autoptr(Analysis) afresh = analyse(line + strlen("corrlens "), NULL);
        g_autoptr(Listing) listing =
            listing_new(afresh, &(Settings){ .view = afresh->view }, EDGES_HELD, NULL, &err);
        require(listing && listing->list.count == session->shown->list.count);
        for (size_t row = 0; row < listing->list.count; row++) {
            const EdgeReport expected = listing_report(listing, row);
            const EdgeReport actual = listing_report(session->shown, row);
            assert_close(actual.edge.estimate, expected.edge.estimate, 0);
            assert_close(actual.p_adjusted, expected.p_adjusted, 0);
            assert_close(actual.kept, expected.kept, 0);
        }
    }
}

TEST(an_empty_list_keeps_no_edge_of_features_that_are_gone)
{
    g_autoptr(Session) session = open_session("--example case-study --show kept");
    assert_selected(session, "F3–F4");
    run(session, "features F5,F6");
    assert_false(session->has_edge);
    assert_true(session_subject(session).edge.to < 2);
}

TEST(the_slider_takes_the_knob_that_was_typed_in_any_case)
{
    g_autoptr(Session) session = open_session("--demo shared-driver");
    run(session, "knob SEED=7");
    assert_true(run(session, "step +")->settings.knobs[KNOB_SEED] == 8);
}

TEST(dropping_a_preview_stops_nothing_else)
{
    g_autoptr(Session) session = open_session("--example case-study");
    Error err;
    require(command_run(session, "basis cubic", &err));
    session_drop_preview(session);
    await(session);
    require(command_run(session, "view drivers", &err));
    session_inquire(session);
    require(command_change(session, &session->wanted, "basis linear", INTENT_PREVIEW, &err));
    session_drop_preview(session);
    await(session);
    assert_string_equal(analysis_setting_text(&session_analysis(session)->settings, SET_BASIS),
                        "cubic");
    assert_non_null(inquirer_answer(session->inquirer));
}

TEST(the_numbers_under_a_plot_show_progress_and_can_be_cancelled)
{
    g_autoptr(Session) session = open_session("--demo cancellation");
    const Query query = { session->shown, .edge = session->edge };
    inquirer_ask(session->numbers, &pair_numbers_inquiry, &query);
    assert_non_null(session_progress(session));
    session_cancel(session);
    assert_null(session_progress(session));
    assert_null(inquirer_answer(session->numbers));
    /* The view is left, and opened again. */
    inquirer_ask(session->numbers, NULL, NULL);
    inquirer_ask(session->numbers, &pair_numbers_inquiry, &query);
    await(session);
    const PairNumbers *numbers = (const PairNumbers *)inquirer_answer(session->numbers);
    require(numbers && numbers->strata);
    assert_true(numbers->edges.raw[0].edge.estimate * numbers->edges.raw[1].edge.estimate < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_stale_stages_are_recomputed),
        cmocka_unit_test(a_step_along_lambda_keeps_the_path_and_matches_a_cold_start),
        cmocka_unit_test(a_filter_gives_way_to_the_analysis),
        cmocka_unit_test(undo_redo_and_previews),
        cmocka_unit_test(the_numbers_under_a_plot_show_progress_and_can_be_cancelled),
        cmocka_unit_test(dropping_a_preview_stops_nothing_else),
        cmocka_unit_test(the_slider_takes_the_knob_that_was_typed_in_any_case),
        cmocka_unit_test(a_failed_change_leaves_the_result_and_gives_the_reason),
        cmocka_unit_test(the_selection_follows_its_edge),
        cmocka_unit_test(a_filter_reaches_edges_that_are_not_held),
        cmocka_unit_test(any_screen_equals_its_command_line),
        cmocka_unit_test(an_empty_list_keeps_no_edge_of_features_that_are_gone),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
