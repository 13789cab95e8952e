#include "read/row_batch.h"

#include "base/memory.h"
#include "read/dialect.h"
#include "read/fast_number.h"

#include <math.h>
#include <string.h>

enum { NAME_COLUMNS = 2, EXACT_DIGITS = 15 };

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

/* Reads a cell that is not just a plain number, and moves `*cell` past what is no part of it. */
static double read_unusual(char **cell, size_t length, DecimalMark mark)
{
    if (length > 0 && (g_ascii_isspace(**cell) || g_ascii_isspace((*cell)[length - 1])))
        g_strstrip(*cell);
    *cell += is_formula_guard(*cell);
    return **cell ? dialect_number(*cell, mark) : NAN;
}

static void keep_spelling(RowBatch *batch, TableRow *row, size_t column, const char *cell)
{
    for (; row->spelled < column; row->spelled++)
        g_ptr_array_add(batch->texts, NULL);
    g_ptr_array_add(batch->texts, g_string_chunk_insert(batch->spellings, cell));
    row->spelled++;
}

/* Converts the cells at `*next`, and moves it to the row after. Returns the size of the texts. */
static size_t convert_row(RowBatch *batch, TableRow *row, char **next, bool keep_all)
{
    const char *end = batch->cells->str + batch->cells->len;
    const char mark = dialect_mark_character(batch->decimal);
    size_t bytes = 0;
    char *at = *next;
    for (size_t c = 0; c < row->width; c++) {
        char *cell = at;
        size_t length = fast_number(cell, end, mark, &row->numbers[c]);
        if (length == 0) {
            length = strlen(cell);
            row->numbers[c] = read_unusual(&cell, length, batch->decimal);
        }
        at += length + 1;
        if (*cell &&
            (keep_all || c < NAME_COLUMNS || needs_spelling(cell, length, row->numbers[c]))) {
            keep_spelling(batch, row, c, cell);
            bytes += length + 1;
        }
    }
    *next = at;
    return bytes + row->spelled * sizeof(char *);
}

/* The array of texts moves as it grows, so the rows are pointed into it last. */
static void point_to_texts(const RowBatch *batch)
{
    char **texts = (char **)batch->texts->pdata;
    for (size_t i = 0, first = 0; i < batch->rows->len; i++) {
        TableRow *row = &g_array_index(batch->rows, TableRow, i);
        row->texts = row->spelled > 0 ? texts + first : NULL;
        first += row->spelled;
    }
}

static void convert(QueuedTask *task)
{
    RowBatch *batch = (RowBatch *)task;
    char *next = batch->cells->str;
    double *numbers = batch->numbers;
    size_t bytes = 0;
    for (size_t i = 0; i < batch->rows->len; i++) {
        TableRow *row = &g_array_index(batch->rows, TableRow, i);
        row->numbers = numbers;
        numbers += row->width;
        bytes += convert_row(batch, row, &next, i < batch->spelled_rows);
    }
    point_to_texts(batch);
    g_string_free(g_steal_pointer(&batch->cells), TRUE);
    *batch->held += bytes;
}

RowBatch *row_batch_new(size_t bytes, atomic_size_t *held)
{
    RowBatch *batch = NEW(RowBatch, 1);
    *batch = (RowBatch){ .task.run = convert,
                         .cells = g_string_sized_new(bytes),
                         .rows = g_array_new(FALSE, FALSE, sizeof(TableRow)),
                         .spellings = g_string_chunk_new(1024),
                         .texts = g_ptr_array_new(),
                         .held = held };
    return batch;
}

void row_batch_free(RowBatch *batch)
{
    if (batch->cells)
        g_string_free(batch->cells, TRUE);
    g_array_unref(batch->rows);
    g_string_chunk_free(batch->spellings);
    g_ptr_array_unref(batch->texts);
    g_free(batch);
}
