#include "read/row_batch.h"

#include "base/memory.h"
#include "read/dialect.h"

#include <math.h>
#include <string.h>

enum { NAME_COLUMNS = 2, EXACT_DIGITS = 15, TEXT_OVERHEAD = 32 };

RowBatch *row_batch_new(size_t bytes)
{
    RowBatch *batch = NEW(RowBatch, 1);
    batch->cells = g_string_sized_new(bytes);
    batch->rows = g_array_new(FALSE, FALSE, sizeof(TableRow));
    batch->spellings = g_string_chunk_new(1024);
    return batch;
}

void row_batch_free(RowBatch *batch)
{
    for (size_t i = 0; i < batch->rows->len; i++)
        g_free(g_array_index(batch->rows, TableRow, i).texts);
    if (batch->cells)
        g_string_free(batch->cells, TRUE);
    g_array_unref(batch->rows);
    g_string_chunk_free(batch->spellings);
    g_free(batch->numbers);
    g_free(batch);
}

/* Whether the cell says more than its number does. */
static bool needs_spelling(const char *cell, size_t length, double number)
{
    if (isnan(number))
        return strcmp(cell, "NA") != 0;
    return (cell[0] == '0' && g_ascii_isdigit(cell[1])) ||
           (length > EXACT_DIGITS && fabs(number) >= 1e15);
}

/* The apostrophe with which a CSV file, ours too, keeps a spreadsheet from running a cell. */
static bool is_formula_guard(const char *cell)
{
    return cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]);
}

/* Converts the cells at `*next`, and moves it to the row after. Returns the size of the texts. */
static size_t convert_row(RowBatch *batch, TableRow *row, char **next, bool keep_all,
                          GPtrArray *texts)
{
    size_t bytes = 0;
    g_ptr_array_set_size(texts, 0);
    for (size_t c = 0; c < row->width; c++) {
        char *cell = *next;
        const size_t length = strlen(cell);
        *next += length + 1;
        if (length > 0 && (g_ascii_isspace(*cell) || g_ascii_isspace(cell[length - 1])))
            g_strstrip(cell);
        cell += is_formula_guard(cell);
        row->numbers[c] = *cell ? dialect_number(cell, batch->decimal) : NAN;
        if (*cell &&
            (keep_all || c < NAME_COLUMNS || needs_spelling(cell, length, row->numbers[c]))) {
            g_ptr_array_set_size(texts, (gint)c + 1);
            texts->pdata[c] = g_string_chunk_insert(batch->spellings, cell);
            bytes += length + 1;
        }
    }
    row->spelled = texts->len;
    row->texts = g_memdup2(texts->pdata, texts->len * sizeof(char *));
    return bytes + texts->len * sizeof(char *) + TEXT_OVERHEAD;
}

size_t row_batch_convert(RowBatch *batch)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    char *next = batch->cells->str;
    double *numbers = batch->numbers;
    size_t bytes = 0;
    for (size_t i = 0; i < batch->rows->len; i++) {
        TableRow *row = &g_array_index(batch->rows, TableRow, i);
        row->numbers = numbers;
        numbers += row->width;
        bytes += convert_row(batch, row, &next, i < batch->spelled_rows, texts);
    }
    g_string_free(g_steal_pointer(&batch->cells), TRUE);
    return bytes;
}
