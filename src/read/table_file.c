#include "read/table_file.h"

#include "base/path.h"
#include "read/delimited.h"
#include "read/package_file.h"
#include "read/xls.h"
#include "read/xlsx.h"

#include <stdio.h>

enum { START_BYTES = 32 };

#define SIGNATURE(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *signature;
    size_t length;
    TableParser *parse;
} formats[] = {
    { SIGNATURE("PK\3\4"), xlsx_parse },
    { SIGNATURE("\xD0\xCF\x11\xE0"), xls_parse },
    { SIGNATURE("$FL2"), package_parse_spss },
    { SIGNATURE("$FL3"), package_parse_spss },
    { SIGNATURE("<stata_dta>"), package_parse_stata },
    { SIGNATURE("\0\0\0\0\0\0\0\0\0\0\0\0\xC2\xEA\x81\x60"), package_parse_sas },
    { SIGNATURE("HEADER RECORD*******LIB"), package_parse_sas_transport },
};

/* Before Stata 13, a file starts with its format's number, its byte order, and a 1. */
static bool is_early_stata(const unsigned char *start)
{
    return start[0] >= 104 && start[0] <= 115 && (start[1] == 1 || start[1] == 2) && start[2] == 1;
}

/* Leaves `start` as it is for a pipe, whose bytes can be read only once. */
static size_t read_start(const char *path, unsigned char start[START_BYTES])
{
    const bool is_file = !text_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    FILE *file = is_file ? fopen(path, "rb") : NULL;
    if (!file)
        return 0;
    const size_t length = fread(start, 1, START_BYTES, file);
    fclose(file);
    return length;
}

static TableParser *parser_for(const char *path)
{
    unsigned char start[START_BYTES] = { 0 };
    const size_t length = read_start(path, start);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (memcmp(start, formats[i].signature, formats[i].length) == 0)
            return formats[i].parse;
    if (is_early_stata(start))
        return package_parse_stata;
    return length > 0 && path_ends(path, ".por") ? package_parse_spss_portable : delimited_parse;
}

Table *table_read(const TableOptions *options, Progress *progress, Error *err)
{
    return table_build(parser_for(options->path), options, progress, err);
}
