#include "read/formats.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_CHARACTERISTICS = 1000 };

static size_t find_row(const Table *table, const char *start)
{
    for (size_t r = 0; r < table->count; r++)
        if (g_str_has_prefix(row_text(&table->rows[r], 0), start))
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

/* Each cell is filed under its own key, because a sample that lacks one shifts the others up. */
static void read_sample_line(Characteristics *all, const TableRow *row)
{
    const char *field = row_text(row, 0) + strlen("!Sample_");
    const bool has_keys = g_str_has_prefix(field, "characteristics");
    if (!has_keys && !text_among(field, "title source_name_ch1"))
        return;
    const char *channel = g_str_has_suffix(field, "_ch2") ? "_ch2" : "";
    for (size_t c = 1; c < all->width; c++) {
        const char *cell = row_text(row, c);
        const char *colon = has_keys ? strchr(cell, ':') : NULL;
        g_autofree char *key =
            colon ? g_strdup_printf("%.*s%s", (int)(colon - cell), cell, channel) : g_strdup(field);
        if (*cell)
            set_characteristic(all, key, row, c, colon ? colon + 1 : cell);
    }
}

static GPtrArray *make_covariate_rows(Table *table, size_t header)
{
    g_autoptr(Names) keys = names_new();
    Characteristics all = { .keys = keys, .width = row_used_width(&table->rows[header]) };
    for (size_t r = 0; r < header; r++)
        if (g_str_has_prefix(row_text(&table->rows[r], 0), "!Sample_"))
            read_sample_line(&all, &table->rows[r]);
    GPtrArray *rows = g_ptr_array_new();
    for (size_t k = 0; k < MOST_CHARACTERISTICS && all.cells[k]; k++) {
        g_ptr_array_add(rows, table_make_row(table, all.lines[k], all.cells[k], all.width));
        for (size_t c = 0; c < all.width; c++)
            g_free(all.cells[k][c]);
        g_free(all.cells[k]);
    }
    return rows;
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
    *format = (KnownFormat){ .evidence = "it is a GEO series matrix",
                             .header = begin + 1,
                             .end = end,
                             .first_sample = 1,
                             .made_rows = make_covariate_rows(table, begin + 1) };
    return true;
}

/* Line 2 counts the features, the samples, and in version 1.3 the facts about each. */
static bool find_gct(const Table *table, KnownFormat *format, Error *err)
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
    *format = (KnownFormat){ .evidence = "it is a GCT file",
                             .header = 2,
                             .end = table->count,
                             .first_sample = 1 + (size_t)sizes[2],
                             .label_rows = (size_t)sizes[3] };
    return true;
}

bool format_find(Table *table, KnownFormat *format, Error *err)
{
    *format = (KnownFormat){ 0 };
    if (text_among(row_text(&table->rows[0], 0), "#1.2 #1.3"))
        return find_gct(table, format, err);
    const size_t begin = find_row(table, "!series_matrix_table_begin");
    return begin == NOT_FOUND || find_geo(table, begin, format, err);
}
