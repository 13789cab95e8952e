#include "support.h"
#include "settings/command_line.h"

#include "analysis/stages.h"
#include "base/numeric.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static GPtrArray *temporary_files;

void give_up(const char *what, const char *file, int line)
{
    print_error("%s\n", what);
    _fail(file, line);
    abort();
}

void check_close(double actual, double expected, double tolerance, const char *file, int line)
{
    if (isnan(expected)
            ? isnan(actual)
            : actual == expected || fabs(actual - expected) <= tolerance * fabs(expected))
        return;
    g_autofree char *what = g_strdup_printf("%.17g is not %.17g", actual, expected);
    give_up(what, file, line);
}

static void remove_temporary_files(void)
{
    for (size_t i = 0; i < temporary_files->len; i++)
        unlink(temporary_files->pdata[i]);
}

int support_setup(void **state G_GNUC_UNUSED)
{
    numeric_init();
    signal(SIGPIPE, SIG_IGN);
    examples_locate("./corrlens");
    temporary_files = strings_new();
    return atexit(remove_temporary_files);
}

Settings settings_from(const char *line)
{
    Settings settings = settings_initial();
    g_auto(GStrv) arguments = NULL;
    Error err;
    if (g_shell_parse_argv(line, NULL, &arguments, NULL) &&
        !settings_parse(&settings, arguments, &err))
        give_up(err.message, __FILE__, __LINE__);
    return settings;
}

Analysis *test_analysis_new(const Settings *settings)
{
    Analysis *analysis = analysis_new(
        &settings->analysis, (Demand){ .listed = 100000, .filter = settings->view.filter });
    return analysis;
}

Analysis *analyse(const char *line, Dataset *dataset)
{
    const Settings settings = settings_from(line);
    Analysis *analysis = test_analysis_new(&settings);
    analysis->dataset = dataset ? dataset_ref(dataset) : NULL;
    Error err;
    if (!analysis_run(analysis, STAGES_OF_EDGES, NULL, &err))
        give_up(err.message, __FILE__, __LINE__);
    return analysis;
}

Dataset *random_dataset(Random *random, size_t features, size_t samples, size_t in_first_group)
{
    g_autoptr(Names) names = names_new();
    for (size_t f = 0; f < features; f++) {
        g_autofree char *name = g_strdup_printf("f%zu", f);
        names_add(names, name);
    }
    names_add(names, "g");
    names_add(names, "z");
    Error err;
    Dataset *dataset = demo_dataset(names, features, samples, &err);
    require(dataset);
    for (size_t v = 0; v < features + 2; v++)
        for (size_t i = 0; i < samples; i++)
            matrix_row(dataset->values, v)[i] =
                v == features ? (double)(i >= in_first_group) : random_normal(random);
    return dataset;
}

EdgeReport report_of(const Analysis *analysis, size_t from, size_t to)
{
    const Edge edge = source_edge(analysis_source(analysis), from, to);
    return analysis_report(analysis, analysis->verdict->correction, &edge);
}

const char *temporary_file(const char *contents, gssize length)
{
    char *path = NULL;
    close(g_file_open_tmp("corrlens-XXXXXX", &path, NULL));
    require(path &&
            g_file_set_contents_full(path, contents, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_ptr_array_add(temporary_files, path);
    return path;
}
