/* A libFuzzer target: any bytes, as a table and a sheet, through the reader and the data checks.
 * tests/fuzz/run.sh builds and runs it. */
#include "prepare/checks.h"
#include "prepare/missing_costs.h"
#include "prepare/sparkline.h"
#include "read/load.h"

#include <gsl/gsl_errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_file(const char *path, const uint8_t *data, size_t size)
{
    remove(path); /* some versions of GLib would leave the end of a longer file */
    if (!g_file_set_contents_full(path, (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0600, NULL))
        abort();
}

/* Whatever may reach the terminal is valid UTF-8 with no control characters. */
static void require_printable(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        abort();
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_iscntrl(g_utf8_get_char(text)))
            abort();
}

static void require_distinct(const Names *names)
{
    for (size_t i = 0; names && i < names_count(names); i++) {
        require_printable(names_at(names, i));
        if (names_exact(names, names_at(names, i)) != i)
            abort();
    }
}

static void examine(const Dataset *dataset)
{
    require_distinct(dataset->samples);
    require_distinct(dataset->names);
    for (size_t i = 0; i < dataset->notes->len; i++)
        require_printable(dataset->notes->pdata[i]);
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        require_distinct(dataset->variables[v].levels);
        require_printable(sparkline_of(dataset, v, NULL, 8).bars);
    }
    Error err;
    const ScopeOptions options = { .group =
                                       names_exact(dataset->names, "g") != NOT_FOUND ? "g" : NULL };
    g_autoptr(Scope) scope = scope_new(dataset, &options, &err);
    if (!scope)
        return;
    missing_costs(dataset, scope);
    g_ptr_array_unref(
        checks_run(&(CheckSubject){ .dataset = dataset, .scope = scope }, NULL, &err));
}

/* The first byte chooses the settings, and a form feed starts the sheet. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size-- == 0)
        return 0;
    gsl_set_error_handler_off();
    const unsigned flags = *data++;
    const uint8_t *sheet = memchr(data, '\f', size);
    write_file("table", data, sheet ? (size_t)(sheet - data) : size);
    if (sheet)
        write_file("sheet", sheet + 1, size - (size_t)(sheet + 1 - data));
    const ReadOptions options = { .path = "table",
                                  .sheet_path = sheet ? "sheet" : NULL,
                                  .orientation = (Orientation)((flags & 3) % 3),
                                  .na = flags & 4 ? "0,x" : NULL,
                                  .ignore = flags & 8 ? "a*" : NULL,
                                  .long_columns = flags % 64 / 16 == 1 ? "id,b,value" : NULL,
                                  .header = flags % 64 / 16 == 2 ? "2-3" : NULL,
                                  .codes = flags % 64 == 63 ? "u,v|x;1\\,2" : NULL,
                                  .labels = flags & 64 ? "b" : NULL,
                                  .id = flags & 128 ? "id" : NULL };
    Error err;
    g_autoptr(Dataset) dataset = dataset_load(&options, NULL, &err);
    if (dataset)
        examine(dataset);
    else
        require_printable(err.message);
    return 0;
}
