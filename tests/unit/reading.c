#include "reading.h"

#include <string.h>

Dataset *read_file(const char *path, const char *sheet_path, const char *settings, Error *err)
{
    g_autofree char *line =
        g_strdup_printf("'%s' --meta='%s' %s", path, sheet_path ? sheet_path : "", settings);
    const Settings parsed = settings_from(line);
    g_autoptr(Analysis) analysis = test_analysis_new(&parsed);
    return analysis_run(analysis, STAGE_DATASET, NULL, err) ? dataset_ref(analysis->dataset) : NULL;
}

Dataset *read_text(const char *table, const char *sheet, const char *settings, Error *err)
{
    return read_file(temporary_file(table, -1), sheet ? temporary_file(sheet, -1) : NULL, settings,
                     err);
}

void assert_dataset(const Dataset *dataset, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < dataset_samples(dataset); i++)
        g_string_append_printf(text, "%s ", names_at(dataset->samples, i));
    g_string_append_c(text, '|');
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        const bool is_feature = dataset->variables[v].is_feature;
        g_string_append_printf(text, " %s%s%s", is_feature ? "" : "(", names_at(dataset->names, v),
                               is_feature ? "" : ")");
        for (size_t i = 0; i < dataset_samples(dataset); i++) {
            g_autofree char *label = dataset_label(dataset, v, matrix_row(dataset->values, v)[i]);
            g_string_append_printf(text, "%c%s", i ? ',' : '=', label);
        }
    }
    assert_string_equal(text->str, expected);
}

void assert_reads(const char *table, const char *sheet, const char *settings, const char *expected)
{
    Error err;
    g_autoptr(Dataset) dataset = read_text(table, sheet, settings, &err);
    if (!dataset) {
        print_error("%s", table);
        give_up(err.message, __FILE__, __LINE__);
    }
    assert_dataset(dataset, expected);
}

static void assert_failure(const Dataset *dataset, const Error *err, const char *cause)
{
    if (dataset)
        give_up(cause, __FILE__, __LINE__);
    if (!strstr(err->message, cause))
        give_up(err->message, __FILE__, __LINE__);
}

void assert_refused(const char *table, const char *sheet, const char *settings, const char *cause)
{
    Error err;
    g_autoptr(Dataset) dataset = read_text(table, sheet, settings, &err);
    assert_failure(dataset, &err, cause);
}

void assert_file_refused(const char *path, const char *cause)
{
    Error err;
    g_autoptr(Dataset) dataset = read_file(path, NULL, "", &err);
    assert_failure(dataset, &err, cause);
    assert_non_null(strstr(err.message, path));
}

void assert_offers(const char *table, const char *settings, const char *setting,
                   const char *answers)
{
    Error err;
    g_autoptr(Dataset) dataset = read_text(table, NULL, settings, &err);
    if (dataset || !text_equal(err.ask, setting) || !err.answers)
        give_up(dataset ? table : err.message, __FILE__, __LINE__);
    assert_string_equal(err.answers, answers);
}
