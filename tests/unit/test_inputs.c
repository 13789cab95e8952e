/* Files that are edited while an analysis of them is open. */
#include "support.h"

#include "analysis/stages.h"
#include "settings/command_line.h"
#include "settings/inputs.h"

#include <glib/gstdio.h>

static char *list_path;

/* In place, so that two texts of one length differ only by their time. */
static void write_list(const char *text)
{
    g_usleep(20000);
    FILE *file = fopen(list_path, "we");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static Analysis *with_list(SettingId id, const char *before_path, const Analysis *earlier)
{
    Settings settings = settings_initial();
    g_autofree char *text = g_strconcat(before_path, list_path, NULL);
    require(settings_set(&settings, SET_EXAMPLE, "crabs", NULL) &&
            settings_set(&settings, id, text, NULL));
    Analysis *analysis = analysis_new(&settings.analysis, (Demand){ .listed = 10 });
    analysis_reuse(analysis, earlier);
    Error err;
    if (!analysis_run(analysis, STAGES_SHOWN, NULL, &err))
        fail_msg("%s", err.message);
    return analysis;
}

static bool is_recorded_as_changed(const Analysis *analysis)
{
    AnalysisSettings settings = analysis->settings;
    inputs_record_sums(&settings, analysis->dataset, analysis->list_stamps);
    return inputs_were_changed(&settings);
}

TEST(an_edited_list_is_read_again_and_until_then_has_no_checksum)
{
    write_list("BM01\nBM01\n");
    g_autoptr(Analysis) first = with_list(SET_EXCLUDE, "@", NULL);
    g_autoptr(Analysis) same = with_list(SET_EXCLUDE, "@", first);
    assert_ptr_equal(same->cohort, first->cohort);
    assert_false(is_recorded_as_changed(same));
    write_list("BM01\nBM02\n");
    assert_true(is_recorded_as_changed(same));
    g_autoptr(Analysis) edited = with_list(SET_EXCLUDE, "@", same);
    assert_ptr_equal(edited->dataset, first->dataset);
    assert_int_equal(edited->cohort->values->size2, 198);
    assert_false(is_recorded_as_changed(edited));
}

TEST(so_is_the_reference)
{
    write_list("from,to\nwidth,depth\n");
    g_autoptr(Analysis) first = with_list(SET_REFERENCE, "", NULL);
    write_list("from,to\nwidth,rear_width\n");
    assert_true(is_recorded_as_changed(first));
    g_autoptr(Analysis) edited = with_list(SET_REFERENCE, "", first);
    assert_ptr_equal(edited->verdict, first->verdict);
    assert_ptr_not_equal(edited->reference, first->reference);
    assert_ptr_not_equal(edited->score, first->score);
}

TEST(and_a_list_in_the_pin)
{
    write_list("BM01\n");
    g_autoptr(Analysis) first = with_list(SET_PIN, "exclude=@", NULL);
    write_list("BM01\nBM02\nBM03\n");
    assert_true(is_recorded_as_changed(first));
    g_autoptr(Analysis) edited = with_list(SET_PIN, "exclude=@", first);
    assert_ptr_equal(edited->verdict, first->verdict);
    assert_int_equal(edited->pinned->cohort->values->size2, 197);
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    list_path = g_build_filename(folder, "list.csv", NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_list_is_read_again_and_until_then_has_no_checksum),
        cmocka_unit_test(so_is_the_reference),
        cmocka_unit_test(and_a_list_in_the_pin),
    };
    const int failures = cmocka_run_group_tests(tests, support_setup, NULL);
    g_remove(list_path);
    g_rmdir(folder);
    g_free(list_path);
    return failures;
}
