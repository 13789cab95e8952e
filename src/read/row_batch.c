#include "read/row_batch.h"

#include "base/memory.h"
#include "read/dialect.h"
#include "read/fast_number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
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

static const char *append_digits(const char *text, uint64_t *number)
{
    for (unsigned digit = 0; (digit = (unsigned char)*text - (unsigned)'0') <= 9; text++)
        *number = 10 * *number + digit;
    return text;
}

/* Reads a cell such as -12.345, which needs no spelling kept, in half the time that fast_number
 * takes. Its digits and its power of ten are both exact as doubles, so one division rounds as
 * strtod does (Clinger 1990). Returns its length, or 0 for any other cell. */
static size_t read_short_decimal(const char *cell, char mark, double *number)
{
    static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                     1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18 };
    const char *first = G_UNLIKELY(*cell == '-') ? cell + 1 : cell;
    uint64_t digits = 0;
    const char *point = append_digits(first, &digits);
    const char *fraction = *point == mark ? point + 1 : point;
    const char *end = append_digits(fraction, &digits);
    if (*end || point == first || (*first == '0' && point > first + 1) ||
        (size_t)(end - first) > G_N_ELEMENTS(powers) || digits >= 1000000000000000U ||
        FLT_EVAL_METHOD != 0)
        return 0;
    const double size = (double)(int64_t)digits / powers[end - fraction];
    *number = first > cell ? -size : size;
    return (size_t)(end - cell);
}

/* Reads up to `most` such cells at `*next`, moves it past them, and returns how many they were. */
static size_t read_short_decimals(char **next, size_t most, char mark, double *numbers)
{
    char *cell = *next;
    size_t count = 0;
    for (size_t length = 0;
         count < most && (length = read_short_decimal(cell, mark, &numbers[count])) > 0; count++)
        cell += length + 1;
    *next = cell;
    return count;
}

/* Converts the cells at `*next`, and moves it to the row after. Returns the size of the texts. */
static size_t convert_row(RowBatch *batch, TableRow *row, char **next, bool keep_all)
{
    const char *end = batch->cells->str + batch->cells->len;
    const char mark = dialect_mark_character(batch->decimal);
    size_t bytes = 0;
    char *at = *next;
    for (size_t c = 0; c < row->width; c++) {
        const bool may_be_name = keep_all || c < NAME_COLUMNS;
        /* The row's last cell is left for the lines below. */
        if (!may_be_name)
            c += read_short_decimals(&at, row->width - 1 - c, mark, row->numbers + c);
        char *cell = at;
        size_t length = fast_number(cell, end, mark, &row->numbers[c]);
        if (length == 0) {
            length = strlen(cell);
            row->numbers[c] = read_unusual(&cell, length, batch->decimal);
        }
        at += length + 1;
        if (*cell && (may_be_name || needs_spelling(cell, length, row->numbers[c]))) {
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
