#include "read/table.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { CORNER_ROWS = 12, CORNER_COLUMNS = 12, CORNER_CELL_WIDTH = 60 };

static void clear_declared(gpointer column)
{
    g_clear_pointer(&((DeclaredColumn *)column)->value_labels, g_hash_table_unref);
}

Table *table_new(const char *name)
{
    Table *table = NEW(Table, 1);
    table->name = text_clean(name);
    table->declared = g_array_new(FALSE, TRUE, sizeof(DeclaredColumn));
    g_array_set_clear_func(table->declared, clear_declared);
    table->batches = g_ptr_array_new();
    table->blocks = g_ptr_array_new_with_free_func(g_free);
    table->strings = g_string_chunk_new(1024);
    return table;
}

void table_free(Table *table)
{
    if (!table)
        return;
    g_array_unref(table->declared);
    g_ptr_array_unref(table->batches);
    g_ptr_array_unref(table->blocks);
    g_string_chunk_free(table->strings);
    g_free(table->rows);
    g_free(table->name);
    g_free(table);
}

const char *table_keep_text(Table *table, const char *text)
{
    g_autofree char *clean = text_clean(text);
    return g_string_chunk_insert(table->strings, clean);
}

TableRow *table_make_row(Table *table, size_t line, char *const *texts, size_t count, size_t width)
{
    TableRow *row = NEW(TableRow, 1);
    *row = (TableRow){ line, width, NEW(double, width), count, NEW(char *, count) };
    g_ptr_array_add(table->blocks, row);
    g_ptr_array_add(table->blocks, row->numbers);
    g_ptr_array_add(table->blocks, row->texts);
    for (size_t c = 0; c < width; c++) {
        char *text = c < count && texts[c]
                         ? g_strstrip(g_string_chunk_insert(table->strings, texts[c]))
                         : NULL;
        row->numbers[c] = text ? dialect_number(text, table->decimal) : NAN;
        if (text && *text)
            row->texts[c] = text;
    }
    return row;
}

static size_t count_empty_columns(const Table *table)
{
    size_t empty = G_MAXSIZE;
    for (size_t r = 0; r < table->count && empty > 0; r++) {
        size_t c = 0;
        while (c < MIN(empty, table->rows[r].width) && row_is_blank(&table->rows[r], c))
            c++;
        empty = c;
    }
    return empty;
}

void table_drop_empty_columns(Table *table)
{
    const size_t empty = table->empty_columns = count_empty_columns(table);
    for (size_t r = 0; r < table->count && empty > 0; r++) {
        TableRow *row = &table->rows[r];
        row->numbers += empty;
        row->width -= empty;
        row->texts = row->spelled > empty ? row->texts + empty : NULL;
        row->spelled -= MIN(row->spelled, empty);
    }
}

static int compare_line(const void *line, const void *row)
{
    const size_t a = *(const size_t *)line;
    const size_t b = ((const TableRow *)row)->line;
    return (a > b) - (a < b);
}

static void keep_every_spelling(Table *table, TableRow *row)
{
    char **texts = NEW(char *, row->width);
    g_ptr_array_add(table->blocks, texts);
    for (size_t c = 0; c < row->spelled; c++)
        texts[c] = row->texts[c];
    row->texts = texts;
    row->spelled = row->width;
}

static bool has_a_number(const TableRow *row)
{
    for (size_t c = 0; c < MIN(row->width, TABLE_HEAD_ROWS); c++)
        if (!isnan(row->numbers[c]))
            return true;
    return false;
}

void table_fill_merged(Table *table, MergedCells merged)
{
    TableRow *top =
        bsearch(&merged.first_line, table->rows, table->count, sizeof *top, compare_line);
    const size_t c = merged.column - 1;
    if (!top || row_is_blank(top, c) || !has_a_number(top))
        return;
    for (TableRow *row = top + 1;
         row < table->rows + table->count && row->line <= merged.last_line && row_is_blank(row, c);
         row++) {
        row->numbers[c] = top->numbers[c];
        if (*row_text(top, c) && row->spelled <= c)
            keep_every_spelling(table, row);
        if (*row_text(top, c))
            row->texts[c] = top->texts[c];
    }
}

DeclaredColumn *table_declare(Table *table, size_t column)
{
    if (column >= table->declared->len)
        g_array_set_size(table->declared, (guint)column + 1);
    return &g_array_index(table->declared, DeclaredColumn, column);
}

const DeclaredColumn *table_declared(const Table *table, size_t column)
{
    static const DeclaredColumn nothing;
    return column < table->declared->len ? &g_array_index(table->declared, DeclaredColumn, column)
                                         : &nothing;
}

void table_show_corner(const Table *table, Error *err)
{
    if (!err->ask || err->corner)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t r = 0; r < MIN(table->count, CORNER_ROWS); r++) {
        const TableRow *row = &table->rows[r];
        g_string_append_printf(text, "%s%zu", r > 0 ? "\n" : "", row->line);
        for (size_t c = 0; c < MIN(row->width, CORNER_COLUMNS); c++) {
            g_autofree char *label = row_label(row, c);
            g_autofree char *start = text_shorten(label, CORNER_CELL_WIDTH);
            g_string_append_printf(text, "\t%s", start);
        }
    }
    err->corner = g_intern_string(text->str);
}

const char *row_label_in(const TableRow *row, size_t column, char **made)
{
    const char *text = row_text(row, column);
    if (!*text && !row_is_blank(row, column))
        return *made = g_strdup(text_exact(row->numbers[column]).text);
    if (text_is_plain(text))
        return text;
    /* An accent may be a character of its own, so that names which look the same would differ. */
    g_autofree char *clean = text_clean(text);
    return *made = g_utf8_normalize(clean, -1, G_NORMALIZE_NFC);
}

char *row_label(const TableRow *row, size_t column)
{
    char *made = NULL;
    const char *label = row_label_in(row, column, &made);
    return made ? made : g_strdup(label);
}

bool row_is_blank(const TableRow *row, size_t column)
{
    return column >= row->width || (isnan(row->numbers[column]) && !*row_text(row, column));
}

size_t row_filled(const TableRow *row)
{
    size_t filled = 0;
    for (size_t c = 0; c < row->width; c++)
        filled += !row_is_blank(row, c);
    return filled;
}

size_t row_numbers(const TableRow *row)
{
    size_t numbers = 0;
    for (size_t c = 0; c < row->width; c++)
        numbers += isnan(row->numbers[c]) ? 0 : 1;
    return numbers;
}

size_t row_used_width(const TableRow *row)
{
    size_t width = row->width;
    while (width > 0 && row_is_blank(row, width - 1))
        width--;
    return width;
}

bool row_repeats_a_cell(const TableRow *row)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t c = 0; c < row->spelled; c++)
        if (row->texts[c] && !g_hash_table_add(seen, row->texts[c]))
            return true;
    return false;
}
