/* The explorer's state, driven by its command language with no screen. */
#include "awkward.h"

#include "state/command.h"
#include "topic/pair/pair_numbers.h"
#include "words/wording.h"

#include <string.h>
#include <unistd.h>

enum { USUAL_SESSIONS = 24, COMMANDS_PER_SESSION = 30 };

static int wake[2];

static void await(Session *session)
{
    for (char byte = 0; session_progress(session);)
        if (!session_poll(session))
            require(read(wake[0], &byte, 1) == 1);
}

static Session *try_session(const char *line)
{
    require(wake[1] || pipe(wake) == 0);
    const Settings settings = settings_from(line);
    Session *session = session_new(&settings, wake[1]);
    await(session);
    return session;
}

static Session *open_session(const char *line)
{
    Session *session = try_session(line);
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

/* 4,600 features of 12 samples, which share a factor. */
static const char *large_table(void)
{
    Random random;
    random_seed(&random, 3);
    g_autoptr(GString) text = g_string_new("gene,a,b,c,d,e,f,g,h,i,j,k,l");
    for (size_t f = 0; f < 4600; f++) {
        g_string_append_printf(text, "\nf%zu", f);
        for (size_t i = 0; i < 12; i++)
            g_string_append_printf(text, ",%.5f",
                                   random_normal(&random) + (f < 50 ? 9.0 * (double)i : 0));
    }
    return temporary_file(text->str, -1);
}

TEST(a_large_network_shows_its_strongest_edges_before_the_count)
{
    require(wake[1] || pipe(wake) == 0);
    g_autofree char *line = g_strconcat(large_table(), " --samples-in columns", NULL);
    const Settings settings = settings_from(line);
    g_autoptr(Session) session = session_new(&settings, wake[1]);
    for (char byte = 0; !session_poll(session);)
        require(read(wake[0], &byte, 1) == 1);
    require(session->shown && session_is_changing(session));
    g_autoptr(Listing) first = listing_ref(session->shown);
    assert_false(first->analysis->verdict->decision.decides);
    assert_true(isnan(listing_report(first, 0).p_adjusted));

    await(session);
    const Analysis *whole = session_analysis(session);
    assert_ptr_equal(whole->network, first->analysis->network);
    assert_int_equal(session->history->len, 1);
    for (size_t row = 0; row < first->list.count; row++)
        assert_int_equal(edge_pair(&first->list.edges[row]),
                         edge_pair(&session->shown->list.edges[row]));
    g_autoptr(Analysis) direct = analyse(line, NULL);
    assert_true(direct->verdict->decision.kept > 0);
    assert_int_equal(whole->verdict->decision.kept, direct->verdict->decision.kept);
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
    require(command_change(session, &session->wanted, "basis cubic", REQUEST_PREVIEW, &err));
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
    assert_int_equal(analysis_family_size(run(session, "filter x7")), 600 * 599 / 2);
    assert_int_equal(session->shown->list.count, 599);
}

static bool is_near(double a, double b, double tolerance)
{
    return a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= tolerance * MAX(1, fabs(a));
}

static bool is_same_row(const Listing *shown, const Listing *other, size_t row)
{
    /* A lasso that starts from an earlier fit stops at another point within its tolerance, so
     * edges that are nearly equal may change places. */
    const bool is_lasso = penalty_has_lambda(shown->analysis->network->penalty);
    const EdgeReport a = listing_report(shown, row);
    const size_t match = is_lasso ? listing_find(other, a.edge.from, a.edge.to) : row;
    if (match == NOT_FOUND)
        return false;
    const EdgeReport b = listing_report(other, match);
    g_autofree char *name = wording_edge(shown->analysis->cohort, &a.edge);
    g_autofree char *other_name = wording_edge(other->analysis->cohort, &b.edge);
    return text_equal(name, other_name) && is_near(a.kept, b.kept, 0) &&
           is_near(a.edge.estimate, b.edge.estimate, is_lasso ? 1e-4 : 0) &&
           is_near(a.uncertainty.lower, b.uncertainty.lower, is_lasso ? 1e-4 : 0) &&
           is_near(a.p_adjusted, b.p_adjusted, 0);
}

/* Runs a command line afresh. NULL if it gives the session's table, and else what is wrong. */
static const char *difference_from(const Session *session, const char *arguments, Error *err)
{
    const Listing *shown = session->shown;
    const Settings settings = settings_from(arguments);
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    g_autoptr(Listing) listing =
        analysis_run(analysis, STAGES_SHOWN, NULL, err)
            ? listing_new(analysis, &settings, MOST_EDGES_LISTED, NULL, err)
            : NULL;
    if (!listing)
        return err->message;
    if (settings.view.view != session->view || !analysis->pinned != !shown->analysis->pinned)
        return "another view or pin";
    if (listing->list.count != shown->list.count ||
        fit_samples(analysis->fit) != fit_samples(shown->analysis->fit))
        return "another number of edges or samples";
    for (size_t row = 0; row < shown->list.count; row++)
        if (!is_same_row(shown, listing, row))
            return "other edges";
    return NULL;
}

/* Both the command that y prints and the saved analysis must give the table on screen. */
static void assert_reopens(Session *session, const char *history)
{
    g_autofree char *line = session_command_line(session);
    run(session, "write! screen.corrlens");
    require(g_str_has_prefix(session->message, "Wrote screen.corrlens"));
    const char *const ways[] = { line + strlen("corrlens "), "screen.corrlens" };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        Error err;
        const char *difference = difference_from(session, ways[i], &err);
        if (difference)
            fail_msg("after %s\n'%s' gives: %s", history, ways[i], difference);
    }
}

/* Only its adjustment for P7 shows that this table has its samples in rows. */
static void copy_items(void)
{
    g_autofree char *text = NULL;
    g_autofree char *path =
        g_build_filename(g_getenv("top_srcdir"), "tests/reference/items-p1-to-p7.csv", NULL);
    require(g_file_get_contents(path, &text, NULL, NULL) &&
            g_file_set_contents("items.csv", text, -1, NULL));
}

TEST(a_table_stays_the_way_round_that_it_was_opened)
{
    static const char *const lines[] = { "adjust none", "na -99", "pin same", "edge spearman",
                                         "undo" };
    copy_items();
    g_autoptr(Session) session = open_session("items.csv --adjust P7");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        const Analysis *analysis = run(session, lines[i]);
        assert_null(session->failed);
        assert_int_equal(fit_samples(analysis->fit), 60);
        assert_int_equal(cohort_features(analysis->cohort), 7);
        assert_reopens(session, lines[i]);
    }
}

TEST(stating_the_orientation_does_not_read_the_table_again)
{
    copy_items();
    g_autoptr(Session) session =
        open_session("items.csv --adjust P7 --pin ignore=P1 --pin adjust=none");
    g_autoptr(Analysis) first = analysis_ref(session_analysis(session));
    assert_int_equal(fit_samples(first->pinned->fit), 60);
    assert_ptr_equal(run(session, "level 0.9")->network, first->network);
}

/* A column of the dataset on screen, where the setting takes one. */
static char *random_value(Random *random, SettingId id, const Dataset *dataset)
{
    const char *argument = setting_table[id].argument;
    if (argument && g_str_has_prefix(argument, "COL") && !one_in(random, 4))
        return g_strdup(names_at(dataset->names, random_index(random, dataset_variables(dataset))));
    return one_in(random, 8) ? g_strdup("") : awkward_value(random, id);
}

static char *random_command(Random *random, const Dataset *dataset)
{
    static const char *const others[] = { "undo",   "undo",   "redo",  "pin same",    "pin none",
                                          "step +", "step -", "fresh", "adjust none", "find 2" };
    if (one_in(random, 4))
        return g_strdup(others[random_index(random, G_N_ELEMENTS(others))]);
    const SettingId id = one_in(random, 10) ? SET_VIEW : awkward_setting(random);
    g_autofree char *value = random_value(random, id, dataset);
    return g_strconcat(setting_table[id].name, " ", value, NULL);
}

static char *random_source(Random *random, uint32_t seed)
{
    static const char *const fixed[] = { "data.csv", "items.csv --adjust P7", "--example crabs",
                                         "--example case-study", "data.csv --adjust z --group g" };
    const Awkward data = awkward_data(random);
    awkward_write(&data, AS_DRAWN, "data.csv");
    const size_t place = seed % (G_N_ELEMENTS(fixed) + 1);
    return place < G_N_ELEMENTS(fixed) ? g_strdup(fixed[place]) : awkward_demo(random);
}

/* Returns how many of the commands changed what is shown. */
static size_t change_at_random(uint32_t seed)
{
    Random random;
    random_seed(&random, seed);
    g_autofree char *source = random_source(&random, seed);
    g_autoptr(GString) history = g_string_new(source);
    g_string_append(history, " --resamples 20 --replicates 2 --threads 1");
    g_autoptr(Session) session = try_session(history->str);
    size_t changes = 0;
    for (size_t i = 0; session->shown && i < COMMANDS_PER_SESSION; i++) {
        g_autoptr(Listing) before = listing_ref(session->shown);
        g_autofree char *line = random_command(&random, session_dataset(session));
        Error err;
        if (!command_run(session, line, &err))
            continue;
        await(session);
        g_string_append_printf(history, "\n:%s", line);
        changes += session->shown != before;
        assert_reopens(session, history->str);
    }
    return changes;
}

/* CORRLENS_SEED is the first session, and CORRLENS_CASES their number. */
TEST(any_screen_reopens_from_its_command_line_and_its_saved_analysis)
{
    const uint32_t first = number_from("CORRLENS_SEED", 1);
    const uint32_t sessions = number_from("CORRLENS_CASES", USUAL_SESSIONS);
    size_t changes = 0;
    copy_items();
    for (uint32_t seed = first; seed < first + sessions; seed++)
        changes += change_at_random(seed);
    print_message("%zu changes\n", changes);
    assert_true(changes >= sessions * COMMANDS_PER_SESSION / 5);
}

/* For ThreadSanitizer: four workers start from the same results before any is waited for. */
TEST(an_analysis_a_write_and_two_inquiries_run_at_once)
{
    static const char *const changes[] = { "threshold bh:0.2", "edge spearman", "sort size",
                                           "basis linear" };
    g_autoptr(Session) session = open_session("--example case-study --view drivers");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Listing) before = listing_ref(session->shown);
        Error err;
        require(command_run(session, i % 2 ? "write! out.graphml" : "write! out.html", &err));
        session_inquire(session);
        inquirer_ask(session->numbers, &pair_numbers_inquiry,
                     &(Query){ session->shown, .edge = session->edge });
        require(command_run(session, changes[i], &err));
        assert_true(worker_progress(session->worker) && worker_progress(session->writer) &&
                    inquirer_progress(session->inquirer) && inquirer_progress(session->numbers));
        await(session);
        assert_ptr_not_equal(session->shown, before);
        assert_true(g_str_has_prefix(session->message, "Wrote out."));
        assert_true(inquirer_answer(session->inquirer) && inquirer_answer(session->numbers));
    }
}

TEST(an_empty_list_keeps_no_edge_of_features_that_are_gone)
{
    g_autoptr(Session) session = open_session("--example case-study --show kept");
    assert_selected(session, "F3–F4");
    run(session, "features F5,F6");
    assert_false(session->has_edge);
    assert_true(session_figure_input(session).edge.to < 2);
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
    require(command_change(session, &session->wanted, "basis linear", REQUEST_PREVIEW, &err));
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

static int set_up(void **state)
{
    const int status = support_setup(state);
    scratch_enter();
    return status;
}

TEST(overtaken_changes_are_steps_and_outlast_a_failure)
{
    g_autoptr(Session) session = open_session("--example crabs");
    require(command_run(session, "edge spearman", NULL));
    require(command_run(session, "edge kendall", NULL));
    require(command_run(session, "adjust nosuch", NULL));
    await(session);
    assert_int_equal(session->tone, MESSAGE_ERROR);
    assert_string_equal(session_analysis(session)->settings.measure->name, "kendall");
    assert_string_equal(run(session, "undo")->settings.measure->name, "spearman");
    assert_string_equal(run(session, "undo")->settings.measure->name, "pearson");
    assert_false(command_run(session, "undo", NULL));
}

TEST(a_view_that_is_opened_during_a_change_cannot_fail_it)
{
    g_autoptr(Session) session = open_session("--example crabs --adjust none --resamples 50");
    require(command_run(session, "inference permutation", NULL));
    session_set_view(session, VIEW_SHUFFLE);
    await(session);
    assert_non_null(strstr(session->message, "a shuffle already"));
    assert_int_equal(session_analysis(session)->settings.method, METHOD_PERMUTATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overtaken_changes_are_steps_and_outlast_a_failure),
        cmocka_unit_test(a_view_that_is_opened_during_a_change_cannot_fail_it),
        cmocka_unit_test(a_large_network_shows_its_strongest_edges_before_the_count),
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
        cmocka_unit_test(a_table_stays_the_way_round_that_it_was_opened),
        cmocka_unit_test(stating_the_orientation_does_not_read_the_table_again),
        cmocka_unit_test(any_screen_reopens_from_its_command_line_and_its_saved_analysis),
        cmocka_unit_test(an_analysis_a_write_and_two_inquiries_run_at_once),
        cmocka_unit_test(an_empty_list_keeps_no_edge_of_features_that_are_gone),
    };
    const int failures = cmocka_run_group_tests(tests, set_up, NULL);
    scratch_remove();
    return failures;
}
