/* Comparisons and scores against a plain count of every pair, and the pin under changes. */
#include "settings/command_line.h"
#include "support.h"

#include "analysis/comparison.h"
#include "analysis/score.h"
#include "analysis/stages.h"
#include "settings/pin.h"

#include <string.h>

enum { FEATURES = 210, SAMPLES = 24, FEW_HELD = 40 };

/* Every edge of an analysis by the dataset's variables: NaN where there is none to judge. */
typedef struct {
    double estimate[FEATURES][FEATURES];
    bool kept[FEATURES][FEATURES];
} Plain;

static Plain *plain_edges(const Analysis *analysis)
{
    Plain *plain = NEW(Plain, 1);
    for (size_t i = 0; i < (size_t)FEATURES * FEATURES; i++)
        plain->estimate[i / FEATURES][i % FEATURES] = NAN;
    const Selection all = { .ranking = BY_KEY, .most = family_size(family_all(FEATURES)) };
    const GArray *variables = analysis->cohort->scope->features;
    EdgeList list;
    Error err;
    require(strongest_find(analysis_source(analysis), &all, NULL, &list, NULL, &err));
    for (const Edge *edge = list.edges; edge < list.edges + list.count; edge++) {
        const size_t a = indices_at(variables, edge->from);
        const size_t b = indices_at(variables, edge->to);
        plain->estimate[a][b] = edge->estimate;
        plain->kept[a][b] = cut_keeps(&analysis->verdict->decision.cut, edge);
    }
    g_free(list.edges);
    return plain;
}

static ChangeKind plain_fate(const Plain *then, const Plain *now, size_t a, size_t b,
                             bool has_signs)
{
    if (isnan(now->estimate[a][b]))
        return then->kept[a][b] ? CHANGE_ONLY_BEFORE : CHANGE_KINDS;
    if (isnan(then->estimate[a][b]))
        return now->kept[a][b] ? CHANGE_ONLY_AFTER : CHANGE_KINDS;
    if (then->kept[a][b] && now->kept[a][b])
        return has_signs && (then->estimate[a][b] < 0) != (now->estimate[a][b] < 0) ? CHANGE_FLIPPED
                                                                                    : CHANGE_KEPT;
    if (then->kept[a][b])
        return CHANGE_LOST;
    return now->kept[a][b] ? CHANGE_GAINED : CHANGE_NEITHER;
}

static Analysis *run_on(Dataset *dataset, const char *line, Demand demand)
{
    const Settings settings = settings_from(line);
    Analysis *analysis = test_analysis_new(&settings);
    analysis->demand = demand;
    analysis->dataset = dataset_ref(dataset);
    Error err;
    if (!analysis_run(analysis, STAGES_SHOWN, NULL, &err))
        give_up(err.message, __FILE__, __LINE__);
    return analysis;
}

static void check_turnover(const Analysis *analysis, bool has_signs, double tolerance)
{
    const Comparison *comparison = analysis->comparison;
    g_autofree Plain *then = plain_edges(analysis->pinned);
    g_autofree Plain *now = plain_edges(analysis);
    size_t counts[CHANGE_KINDS + 1] = { 0 };
    for (size_t a = 0; a < FEATURES; a++)
        for (size_t b = a + 1; b < FEATURES; b++)
            counts[plain_fate(then, now, a, b, has_signs)]++;
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        assert_int_equal(comparison->counts[kind], counts[kind]);
    require(comparison->list->len > 0);
    for (size_t row = 0; row < comparison->list->len; row++) {
        const Change *change = comparison_at(comparison, row);
        const size_t x =
            names_exact(analysis->dataset->names, comparison->matching->names[change->from]);
        const size_t y =
            names_exact(analysis->dataset->names, comparison->matching->names[change->to]);
        const size_t a = MIN(x, y);
        const size_t b = MAX(x, y);
        assert_int_equal(change->kind, plain_fate(then, now, a, b, has_signs));
        assert_close(change->estimate[BEFORE], then->estimate[a][b], tolerance);
        assert_close(change->estimate[AFTER], now->estimate[a][b], tolerance);
    }
}

TEST(turnover_matches_a_plain_count_however_the_grids_lie)
{
    static const char *const lines[] = {
        "--threshold abs:0.1 --adjust z --pin adjust=none",
        "--threshold top:500 --top-variance 120 --pin features=f1*,f2*,f7* --pin top-variance=all",
        "--threshold top:900 --edge kendall --pin edge=pearson --pin top-variance=33",
        "--threshold top:30 --pin threshold=top:10",
        "--threshold top:10 --pin threshold=abs:0.2",
        "--threshold abs:0.3 --pin same",
        "--threshold top:700 --group g --pin group=g=1,0 --pin top-variance=101",
        "--threshold top:300 --edge dcor --features f1* --pin edge=pearson --pin features=",
    };
    Random random;
    random_seed(&random, 7);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, SAMPLES / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Analysis) analysis = run_on(dataset, lines[i], (Demand){ .listed = FEW_HELD });
        check_turnover(analysis, !strstr(lines[i], "dcor"), 0);
    }
}

TEST(turnover_from_the_kept_edges_alone_matches_a_plain_count)
{
    static const char *const lines[] = {
        "--threshold abs:0.5 --adjust z --pin adjust=none",
        "--threshold top:900 --edge covariance --pin edge=pearson",
        "--threshold abs:0.9 --group g --pin group=g=1,0",
        "--threshold bh:0.99 --inference classical --pin threshold=top:100 --pin adjust=z",
    };
    Random random;
    random_seed(&random, 11);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, SAMPLES / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Analysis) analysis =
            run_on(dataset, lines[i], (Demand){ READS_DECISIONS, .is_shown = true });
        const Comparison *comparison = analysis->comparison;
        /* A pass would have sampled some edges that neither keeps. */
        for (size_t s = 0; s < comparison->sample->len; s++)
            assert_int_not_equal(g_array_index(comparison->sample, Change, s).kind, CHANGE_NEITHER);
        check_turnover(analysis, true, 1e-9);
    }
}

TEST(a_score_is_the_same_from_held_edges_and_from_a_pass)
{
    Random random;
    random_seed(&random, 8);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, SAMPLES / 2);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t a = 0; a < FEATURES; a++)
        for (size_t b = a + 7; b < FEATURES; b += 7)
            g_string_append_printf(text, "f%zu,f%zu\n", b, a);
    g_autofree char *line = g_strconcat("--threshold abs:0.3 --top-variance 170 --reference ",
                                        temporary_file(text->str, -1), NULL);
    for (size_t hold = 0; hold <= MOST_EDGES_LISTED; hold += MOST_EDGES_LISTED) {
        g_autoptr(Analysis) analysis = run_on(dataset, line, (Demand){ .listed = hold });
        g_autofree Plain *plain = plain_edges(analysis);
        size_t counts[2][2] = { 0 };
        for (size_t a = 0; a < FEATURES; a++)
            for (size_t b = a + 1; b < FEATURES; b++)
                counts[(b - a) % 7 == 0][plain->kept[a][b]] += isnan(plain->estimate[a][b]) ? 0 : 1;
        assert_int_equal(analysis->score->true_kept, counts[1][1]);
        assert_int_equal(analysis->score->false_kept, counts[0][1]);
        assert_int_equal(analysis->score->missed, counts[1][0]);
    }
}

TEST(the_pin_stands_for_one_analysis_through_any_changes)
{
    static const Assignment changes[] = {
        { SET_EDGE, "kendall" },  { SET_PENALTY, "glasso" }, { SET_PENALTY, "nodewise" },
        { SET_LAMBDA, "0.2" },    { SET_WHERE, "a=1" },      { SET_WHERE, "none" },
        { SET_WHERE, "z=1,2" },   { SET_KNOB, "n=100" },     { SET_KNOB, "seed=5" },
        { SET_EXCLUDE, "s1,s2" }, { SET_EXCLUDE, "" },       { SET_GROUP, "none" },
        { SET_CLUSTER, "none" },  { SET_ADJUST, "pc:2" },    { SET_THRESHOLD, "top:3" },
        { SET_SIGNED, "yes" },    { SET_SORT, "size" },      { SET_ADJUST, "none" },
    };
    Random random;
    random_seed(&random, 9);
    Error err;
    for (size_t walk = 0; walk < 100; walk++) {
        Settings settings = settings_from("--demo case-study");
        Settings original = settings;
        for (size_t step = 0; step < 12; step++) {
            if (step == 5) {
                require(settings_set(&settings, SET_PIN, "same", &err));
                original = settings;
            }
            const Settings before = settings;
            const Assignment *change = &changes[random_index(&random, G_N_ELEMENTS(changes))];
            require(settings_set(&settings, change->id, change->text, &err));
            pin_hold(&settings.analysis, &before.analysis);
            AnalysisSettings pinned;
            assert_int_equal(pin_settings(&settings.analysis, &pinned, &err), step >= 5);
            assert_true(step < 5 || !(stages_stale(&pinned, &original.analysis) & STAGE_SCORE));
        }
    }
}

static Analysis *change_to(Analysis *earlier, SettingId id, const char *text)
{
    Settings settings = settings_around(&earlier->settings);
    Error err;
    require(settings_set(&settings, id, text, &err));
    pin_hold(&settings.analysis, &earlier->settings);
    Analysis *analysis = test_analysis_new(&settings);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_ptr_array_add(before, earlier);
    require(analysis_run_after(analysis, before, STAGES_SHOWN, NULL, &err));
    return analysis;
}

TEST(the_pinned_analysis_is_computed_once)
{
    g_autoptr(Analysis) first = analyse("--example bladder --pin same", NULL);
    g_autoptr(Analysis) second = change_to(first, SET_ADJUST, "none");
    g_autoptr(Analysis) third = change_to(second, SET_EDGE, "spearman");
    g_autoptr(Analysis) sorted = change_to(third, SET_SORT, "size");
    assert_ptr_equal(sorted->pinned->verdict, first->verdict);
    assert_ptr_equal(sorted->comparison, third->comparison);
    g_autoptr(Analysis) back = change_to(second, SET_ADJUST, "batch,diagnosis");
    assert_ptr_equal(back->verdict, first->verdict);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turnover_matches_a_plain_count_however_the_grids_lie),
        cmocka_unit_test(turnover_from_the_kept_edges_alone_matches_a_plain_count),
        cmocka_unit_test(a_score_is_the_same_from_held_edges_and_from_a_pass),
        cmocka_unit_test(the_pin_stands_for_one_analysis_through_any_changes),
        cmocka_unit_test(the_pinned_analysis_is_computed_once),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
