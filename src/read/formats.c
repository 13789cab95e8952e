#include "read/formats.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_CHARACTERISTICS = 1000, GCT_MISSING = -666 };

static size_t find_row(const Table *table, const char *start)
{
    for (size_t r = 0; r < table->count; r++)
        if (*row_text(&table->rows[r], 0) == *start &&
            g_str_has_prefix(row_text(&table->rows[r], 0), start))
            return r;
    return NOT_FOUND;
}

/* Covariates as they are gathered: for each key a row of cells, the first of which is the key. */
typedef struct {
    Names *keys;
    size_t width;
    size_t lines[MOST_CHARACTERISTICS];
    char **cells[MOST_CHARACTERISTICS];
} Characteristics;

static void set_characteristic(Characteristics *all, const char *key, const TableRow *row,
                               size_t column, const char *value)
{
    size_t k = names_find(all->keys, key);
    if (k == NOT_FOUND) {
        if (names_count(all->keys) == MOST_CHARACTERISTICS)
            return;
        k = names_add(all->keys, key);
        all->lines[k] = row->line;
        all->cells[k] = NEW(char *, all->width);
        all->cells[k][0] = g_strdup(key);
    }
    char *earlier = all->cells[k][column];
    all->cells[k][column] = earlier ? g_strconcat(earlier, ";", value, NULL) : g_strdup(value);
    g_free(earlier);
}

/* Files "key: value" under its key, and a cell with no colon under `field`. */
static void add_keyed(Characteristics *all, const TableRow *row, size_t column, const char *cell,
                      const char *field)
{
    const char *colon = strchr(cell, ':');
    const char *channel = g_str_has_suffix(field, "_ch2") ? "_ch2" : "";
    g_autofree char *key =
        colon ? g_strdup_printf("%.*s%s", (int)(colon - cell), cell, channel) : g_strdup(field);
    if (*cell)
        set_characteristic(all, key, row, column, colon ? colon + 1 : cell);
}

static GPtrArray *make_covariate_rows(Table *table, Characteristics *all)
{
    GPtrArray *rows = g_ptr_array_new();
    for (size_t k = 0; k < MOST_CHARACTERISTICS && all->cells[k]; k++) {
        g_ptr_array_add(
            rows, table_make_row(table, all->lines[k], all->cells[k], all->width, all->width));
        for (size_t c = 0; c < all->width; c++)
            g_free(all->cells[k][c]);
        g_free(all->cells[k]);
    }
    return rows;
}

/* Each cell is filed under its own key, because a sample that lacks one shifts the others up. */
static void read_geo_line(Characteristics *all, const TableRow *row, const char *field)
{
    for (size_t c = 1; c < all->width; c++) {
        if (g_str_has_prefix(field, "characteristics"))
            add_keyed(all, row, c, row_text(row, c), field);
        else if (text_among(field, "title source_name_ch1") && *row_text(row, c))
            set_characteristic(all, field, row, c, row_text(row, c));
    }
}

static bool read_geo_covariates(Table *table, KnownFormat *format, Error *err)
{
    g_autoptr(Names) keys = names_new();
    Characteristics all = { .keys = keys, .width = row_used_width(&table->rows[format->header]) };
    const TableRow *ragged = NULL;
    for (const TableRow *row = table->rows; row < table->rows + format->header; row++) {
        const char *title = row_text(row, 0);
        if (!g_str_has_prefix(title, "!Sample_"))
            continue;
        read_geo_line(&all, row, strchr(title, '_') + 1);
        if (g_str_has_prefix(row_text(row, 0), "!Sample_characteristics") &&
            (row->width < all.width || row_used_width(row) > all.width))
            ragged = row;
    }
    format->made_rows = make_covariate_rows(table, &all);
    return !ragged || fail(err,
                           "line %zu has %zu cells for %zu samples, so they cannot be matched; "
                           "fetch the file again, or leave the line out with --skip %zu",
                           ragged->line, ragged->width - 1, all.width - 1, ragged->line);
}

static KnownFormat matrix_format(const char *evidence, size_t header, size_t end)
{
    return (KnownFormat){ .evidence = evidence,
                          .orientation = SAMPLES_IN_COLUMNS,
                          .has_names_first = true,
                          .header = header,
                          .first_row = header + 1,
                          .end = end,
                          .first_sample = 1 };
}

static bool find_geo(Table *table, size_t begin, KnownFormat *format, Error *err)
{
    const size_t end = find_row(table, "!series_matrix_table_end");
    if (end == NOT_FOUND || end < begin)
        return fail(err, "this GEO series matrix is cut short; fetch it again");
    if (end <= begin + 2) {
        const size_t link = find_row(table, "!Series_supplementary_file");
        return fail(err,
                    "this GEO series matrix holds no values, as is usual for sequencing; they are "
                    "in the supplementary file %s",
                    link == NOT_FOUND ? "on its GEO page" : row_text(&table->rows[link], 1));
    }
    *format = matrix_format("it is a GEO series matrix", begin + 1, end);
    return read_geo_covariates(table, format, err);
}

/* A sample's cell is as "Diet:lean | Sex:F". */
static GPtrArray *read_workbench_factors(Table *table, const TableRow *row)
{
    g_autoptr(Names) keys = names_new();
    Characteristics all = { .keys = keys, .width = row_used_width(row - 1) };
    for (size_t c = 1; c < all.width; c++) {
        g_auto(GStrv) factors = g_strsplit(row_text(row, c), "|", -1);
        for (size_t i = 0; factors[i]; i++)
            add_keyed(&all, row, c, g_strstrip(factors[i]), "Factors");
    }
    return make_covariate_rows(table, &all);
}

static size_t find_marker(const Table *table, size_t from, const char *ending)
{
    for (size_t r = from; r < table->count; r++)
        if (g_str_has_suffix(row_text(&table->rows[r], 0), ending) &&
            row_used_width(&table->rows[r]) == 1)
            return r;
    return NOT_FOUND;
}

static bool find_workbench(Table *table, size_t begin, KnownFormat *format, Error *err)
{
    const size_t end = find_marker(table, begin + 2, "_DATA_END");
    if (end == NOT_FOUND)
        return fail(err, "this Metabolomics Workbench file is cut short; fetch it again");
    *format = matrix_format("it is a Metabolomics Workbench file", begin + 1, end);
    if (text_among(row_text(&table->rows[format->first_row], 0), "Factors"))
        format->made_rows = read_workbench_factors(table, &table->rows[format->first_row++]);
    return true;
}

/* cmapPy and cmapR write a number for what is missing among the facts about samples and features.
 */
static void blank_gct_missing(Table *table, const KnownFormat *format)
{
    for (size_t r = format->first_row; r < format->end; r++) {
        TableRow *row = &table->rows[r];
        const bool is_covariate = r < format->first_row + format->covariate_rows;
        for (size_t c = 1; c < row->width && (is_covariate || c < format->first_sample); c++) {
            if (row->numbers[c] != GCT_MISSING)
                continue;
            row->numbers[c] = NAN;
            if (c < row->spelled)
                row->texts[c] = NULL;
        }
    }
}

/* Line 2 counts the features, the samples, and in version 1.3 the facts about each. */
static bool find_gct(Table *table, KnownFormat *format, Error *err)
{
    double sizes[] = { NAN, NAN, 1, 0 };
    for (size_t i = 0; table->count > 2 && i < G_N_ELEMENTS(sizes); i++)
        if (!row_is_blank(&table->rows[1], i))
            sizes[i] = table->rows[1].numbers[i];
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (!(sizes[i] >= 0 && sizes[i] == floor(sizes[i])))
            return fail(err, "line 2 of a GCT file must give its numbers of rows and columns");
    const size_t rows = table->count - 3;
    const size_t columns = row_used_width(&table->rows[2]);
    if (sizes[0] + sizes[3] != (double)rows || 1 + sizes[1] + sizes[2] != (double)columns)
        return fail(err,
                    "line 2 of this GCT file promises %.0f rows of %.0f cells, but there are %zu "
                    "of %zu; fetch it again, or correct that line",
                    sizes[0] + sizes[3], 1 + sizes[1] + sizes[2], rows, columns);
    *format = matrix_format("it is a GCT file", 2, table->count);
    format->first_sample = 1 + (size_t)sizes[2];
    format->covariate_rows = (size_t)sizes[3];
    blank_gct_missing(table, format);
    return true;
}

bool format_find(Table *table, KnownFormat *format, Error *err)
{
    *format = (KnownFormat){ 0 };
    if (table->package) {
        *format = (KnownFormat){ .evidence = "those are the cases of a statistics package's file",
                                 .orientation = SAMPLES_IN_ROWS,
                                 .first_row = 1,
                                 .end = table->count };
        return true;
    }
    if (text_among(row_text(&table->rows[0], 0), "#1.2 #1.3"))
        return find_gct(table, format, err);
    const size_t geo = find_row(table, "!series_matrix_table_begin");
    if (geo != NOT_FOUND)
        return find_geo(table, geo, format, err);
    const size_t workbench = find_marker(table, 0, "_DATA_START");
    return workbench == NOT_FOUND || find_workbench(table, workbench, format, err);
}
