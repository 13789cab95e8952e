/* The table of stages, and its runner. */
#include "support.h"

#include "analysis/chosen.h"
#include "settings/command_line.h"

#include <string.h>

static bool lists(const SettingId *ids, SettingId id)
{
    while (ids && *ids != SETTING_COUNT && *ids != id)
        ids++;
    return ids && *ids == id;
}

TEST(every_setting_that_changes_the_edges_is_read_by_a_stage)
{
    const Settings settings = settings_initial();
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        bool is_read = false;
        for (const Stage *stage = analysis->stages; stage->stage; stage++)
            is_read |= lists(stage->reads, id);
        if (is_read != (setting_changes_edges(id) || id == SET_PIN))
            fail_msg("--%s is %sread by a stage", setting_table[id].name, is_read ? "" : "not ");
    }
}

TEST(a_stage_needs_only_earlier_ones)
{
    const Settings settings = settings_initial();
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    Stages earlier = 0;
    for (const Stage *stage = analysis->stages; stage->stage; earlier |= stage++->stage)
        assert_int_equal((stage->needs & ~earlier) | (stage->stage & earlier), 0);
}

static AnalysisSettings seen;

static bool look_at_settings(const StageInput *input, Error *err G_GNUC_UNUSED)
{
    seen = input->analysis->settings;
    return true;
}

TEST(a_stage_sees_only_the_settings_that_it_and_its_needs_name)
{
    static const SettingId seed[] = { SET_SEED, SETTING_COUNT };
    static const SettingId level[] = { SET_LEVEL, SETTING_COUNT };
    static const SettingId bins[] = { SET_BINS, SETTING_COUNT };
    static const Stage table[] = {
        { STAGE_DATASET, 0, seed, .result = offsetof(Analysis, dataset),
          .compute = look_at_settings },
        { STAGE_COHORT, 0, bins, .result = offsetof(Analysis, cohort),
          .compute = look_at_settings },
        { STAGE_FIT, STAGE_DATASET, level, .result = offsetof(Analysis, fit),
          .compute = look_at_settings },
        { 0 },
    };
    const Settings settings = settings_from("--seed 7 --level 0.5 --bins 9 --adjust age");
    g_autoptr(Analysis) analysis =
        analysis_derive(&(Analysis){ .stages = table }, &settings.analysis, (Demand){ 0 });
    require(analysis_run(analysis, STAGE_COHORT | STAGE_FIT, NULL, NULL));
    assert_int_equal(seen.seed, 7);
    assert_close(seen.level, 0.5, 0);
    assert_int_equal(seen.bins, 0);
    assert_null(seen.adjust);
}

TEST(a_change_redoes_only_the_stages_that_read_it)
{
    g_autoptr(Analysis) first = analyse("--example crabs", NULL);
    AnalysisSettings settings = first->settings;
    settings.level = 0.9;
    g_autoptr(Analysis) wider = analysis_derive(first, &settings, first->demand);
    analysis_reuse(wider, first);
    assert_ptr_equal(wider->network, first->network);
    assert_null(wider->verdict);

    settings_choose_measure(&settings, &spearman_measure);
    g_autoptr(Analysis) ranked = analysis_derive(first, &settings, first->demand);
    analysis_reuse(ranked, first);
    assert_ptr_equal(ranked->fit, first->fit);
    assert_null(ranked->network);
}

TEST(the_record_tells_a_chosen_power_from_a_given_one)
{
    g_autoptr(Analysis) chosen = analyse("--example bladder --threshold soft:auto", NULL);
    const Chosen power = analysis_chosen(chosen, SET_THRESHOLD);
    assert_non_null(power.reason);
    assert_string_not_equal(power.value, "soft:auto");

    g_autofree char *line = g_strconcat("--example bladder --threshold ", power.value, NULL);
    g_autoptr(Analysis) given = analyse(line, NULL);
    assert_null(analysis_chosen(given, SET_THRESHOLD).reason);
    assert_close(given->verdict->decision.power, chosen->verdict->decision.power, 0);
}

/* Each choice, spelt as the help spells it, is stored and spelt the same again. */
TEST(every_choice_reads_back)
{
    size_t tried = 0;
    for (SettingId id = SET_KNOB; id < SETTING_COUNT; id++) {
        for (size_t i = 0; setting_table[id].choice && setting_table[id].choice(i).name; i++) {
            const Choice choice = setting_table[id].choice(i);
            g_autofree char *text = choice_text(&choice, true);
            Settings settings = settings_from(id == SET_MEAN ? "--demo collider" : "");
            require(settings_set(&settings, id, text, NULL));
            assert_string_equal(setting_text(&settings, id), text);
            tried++;
        }
    }
    assert_true(tried > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_that_changes_the_edges_is_read_by_a_stage),
        cmocka_unit_test(a_stage_needs_only_earlier_ones),
        cmocka_unit_test(a_stage_sees_only_the_settings_that_it_and_its_needs_name),
        cmocka_unit_test(a_change_redoes_only_the_stages_that_read_it),
        cmocka_unit_test(the_record_tells_a_chosen_power_from_a_given_one),
        cmocka_unit_test(every_choice_reads_back),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
