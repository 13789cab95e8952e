/* Saved analyses: whatever is saved opens as the same settings. */
#include "settings/command_line.h"
#include "settings/saved.h"
#include "support.h"

#include <glib/gstdio.h>
#include <string.h>

static char *folder;

static const char *write_saved(const char *text, gssize length)
{
    g_autofree char *path = g_build_filename(folder, "a.corrlens", NULL);
    g_remove(path);
    require(g_file_set_contents_full(path, text, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return g_intern_string(path);
}

static Settings open_text(const char *text)
{
    Settings settings = settings_initial();
    Error err;
    if (!settings_set(&settings, SET_FILE, write_saved(text, -1), &err))
        fail_msg("%s, in:\n%s", err.message, text);
    return settings;
}

static void check_round_trip(const Settings *settings)
{
    Error err;
    g_autoptr(GString) text = saved_text(settings, write_saved("", 0), &err);
    if (!text)
        print_error("%s\n", err.message);
    require(text);
    assert_true(g_utf8_validate(text->str, -1, NULL));
    const Settings opened = open_text(text->str);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (id != SET_CHECKSUM && setting_text(&opened, id) != setting_text(settings, id))
            fail_msg("%s was '%s' and is '%s'", setting_table[id].name, setting_text(settings, id),
                     setting_text(&opened, id));
    assert_memory_equal(opened.analysis.knobs, settings->analysis.knobs,
                        sizeof opened.analysis.knobs);
}

static size_t count_choices(SettingId id)
{
    size_t count = 0;
    while (setting_table[id].choice && setting_table[id].choice(count).name)
        count++;
    return count;
}

static void choose_any(Settings *settings, SettingId id, Random *random)
{
    if (count_choices(id) == 0)
        return;
    const Choice choice = setting_table[id].choice(random_index(random, count_choices(id)));
    g_autofree char *text = choice_text(&choice, true);
    settings_set(settings, id, text, NULL);
}

TEST(any_choices_come_back)
{
    Random random;
    random_seed(&random, 7);
    size_t valid = 0;
    for (int trial = 0; trial < 300; trial++) {
        Settings settings = settings_initial();
        choose_any(&settings, trial % 10 ? SET_DEMO : SET_EXAMPLE, &random);
        for (int change = 0; change < 12; change++) {
            const SettingId id = (SettingId)random_index(&random, SETTING_COUNT);
            if (id > SET_DEMO && id != SET_FORMAT && id != SET_GRAPHICS)
                choose_any(&settings, id, &random);
        }
        if (!settings_check(&settings.analysis, NULL))
            continue;
        valid++;
        check_round_trip(&settings);
    }
    assert_true(valid > 100);
}

TEST(any_text_comes_back)
{
    static const char *const pieces[] = { " ", "=", "\"", "\\", "#",    "\t",   "\n", "\r",
                                          "a", "é", "'",  ",",  "\xff", "\033", "1",  "%s" };
    Random random;
    random_seed(&random, 8);
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t n = random_index(&random, 5) + 1; n > 0; n--)
            g_string_append(text, pieces[random_index(&random, G_N_ELEMENTS(pieces))]);
        Settings settings = settings_from("--demo shared-driver");
        Error err;
        require(settings_set(&settings, SET_FILTER, text->str, &err));
        check_round_trip(&settings);
    }
}

TEST(an_example_brings_nothing_of_its_own)
{
    const Settings settings = open_text("corrlens-analysis 2\nexample pbcseq\n");
    assert_null(settings.analysis.cluster);
    assert_null(settings.analysis.adjust);
    assert_string_equal(settings.analysis.transform->name, "auto");
}

TEST(version_1_keeps_the_defaults_of_its_release)
{
    const Settings old = open_text("corrlens-analysis 1\nexample crabs\n");
    assert_string_equal(setting_text(&old, SET_TRANSFORM), "none");
    assert_string_equal(setting_text(&old, SET_MISSING), "common");
    assert_string_equal(setting_text(&old, SET_BASIS), "linear");
    check_round_trip(&old);
    const Settings own =
        open_text("corrlens-analysis 1\nexample crabs\ntransform log2\nmissing pairwise\n");
    assert_string_equal(setting_text(&own, SET_TRANSFORM), "log2");
    assert_string_equal(setting_text(&own, SET_MISSING), "pairwise");
}

TEST(a_list_of_transforms_is_saved)
{
    const Settings settings = settings_from("--example crabs --transform PQN,log2 --min-present 0");
    assert_string_equal(setting_text(&settings, SET_TRANSFORM), "pqn,log2");
    assert_string_equal(setting_text(&settings, SET_MIN_PRESENT), "0");
    check_round_trip(&settings);
}

TEST(defaults_and_knobs_are_written_out)
{
    const Settings settings = settings_from("--demo shared-driver");
    Error err;
    g_autoptr(GString) text = saved_text(&settings, write_saved("", 0), &err);
    require(text);
    static const char *const lines[] = { "\nedge ",      "\ninference calibrated\n",
                                         "\nfolds ",     "\nlevel 0.95\n",
                                         "\nknob seed=", "\nknob n=" };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_non_null(strstr(text->str, lines[i]));
}

TEST(an_editor_may_change_its_form)
{
    const Settings settings = open_text("\xEF\xBB\xBF# mine\r\ncorrlens-analysis 1\r\n\r\n"
                                        "  lambda = 0.2 \r\npenalty\tglasso\r\nexample crabs\r\n"
                                        "seed 1\r\nseed 5");
    assert_string_equal(setting_text(&settings, SET_LAMBDA), "0.2");
    assert_ptr_equal(settings.analysis.penalty, &glasso_penalty);
    assert_int_equal(settings.analysis.seed, 5);
}

TEST(mistakes_are_placed)
{
#define START "corrlens-analysis 1\nexample crabs\n"
    static const char *const cases[][2] = {
        { "", "starts with 'corrlens-analysis 2'" },
        { "id,a,b\n1,2,3\n", "line 1: a saved analysis starts" },
        { "corrlens-analysis 3\nnew thing\n", "version 3, and this corrlens reads up to 2" },
        { "corrlens-analysis 1\nedge pearson\n", "names no file, example or demo" },
        { START "\n# note\nedge pearsonn\n", "line 5: --edge pearsonn: choose from" },
        { START "write x.tsv\n", "line 3: there is no setting 'write'" },
        { START "output x.tsv\n", "line 3: a saved analysis cannot hold 'output'" },
        { START "records x\n", "line 3: a saved analysis cannot hold 'records'" },
        { START "pin output=x\n", "line 3: a saved analysis cannot hold 'output'" },
        { START "pin \"seed=2\\nfile=a.corrlens\"\n", "line 3: give each pin a line" },
        { START "pin file=a.corrlens\n", "line 3: a saved analysis cannot open another" },
        { START "demo case-study\n", "line 3: there is a source already" },
        { START "filter \"a\n", "line 3: a value that starts with a quote" },
        { "corrlens-analysis 1\nfile a.corrlens\n", "line 2: a saved analysis cannot open" },
        { "corrlens-analysis 1\nfile -\n", "line 2: a saved analysis cannot refer to standard" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Settings settings = settings_initial();
        Error err;
        assert_false(settings_set(&settings, SET_FILE, write_saved(cases[i][0], -1), &err));
        if (!strstr(err.message, cases[i][1]))
            fail_msg("'%s' lacks '%s'", err.message, cases[i][1]);
        assert_false(settings_have_source(&settings.analysis));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_choices_come_back),
        cmocka_unit_test(any_text_comes_back),
        cmocka_unit_test(an_example_brings_nothing_of_its_own),
        cmocka_unit_test(version_1_keeps_the_defaults_of_its_release),
        cmocka_unit_test(a_list_of_transforms_is_saved),
        cmocka_unit_test(defaults_and_knobs_are_written_out),
        cmocka_unit_test(an_editor_may_change_its_form),
        cmocka_unit_test(mistakes_are_placed),
    };
    folder = g_dir_make_tmp("corrlens-XXXXXX", NULL);
    const int failures = cmocka_run_group_tests(tests, support_setup, NULL);
    g_remove(write_saved("", 0));
    g_rmdir(folder);
    g_free(folder);
    return failures;
}
