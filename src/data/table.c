#include "data/table.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/dialect.h"
#include "data/input.h"

#include <csv.h>
#include <math.h>
#include <string.h>

enum { BATCH_BYTES = 1 << 17, NAME_COLUMNS = 2, LONGEST_CELL = 1 << 20 };
#define MOST_CELLS ((size_t)1000000000)

/* Whole rows that one thread has split into cells and another turns into numbers. */
typedef struct {
    GString *cells; /* each ended by a NUL; freed once converted */
    size_t count;
    GArray *rows; /* TableRow */
    size_t first_row;
    double *numbers;
    GStringChunk *spellings;
} Batch;

typedef struct {
    Table *table;
    bool keep_spelling;
    Batch *batch;
    size_t rows, cells; /* so far */
    size_t line;        /* where the parser is */
    TableRow row;       /* the one being split */
    size_t row_start;   /* its offset in batch->cells */
    int last_end;       /* the character that ended the previous line */
    bool failed;
    Error *err;
} Reader;

static void batch_free(gpointer item)
{
    Batch *batch = item;
    for (size_t i = 0; i < batch->rows->len; i++)
        g_free(g_array_index(batch->rows, TableRow, i).texts);
    if (batch->cells)
        g_string_free(batch->cells, TRUE);
    g_array_unref(batch->rows);
    g_string_chunk_free(batch->spellings);
    g_free(batch->numbers);
    g_free(batch);
}

static void begin_batch(Reader *reader)
{
    Batch *batch = NEW(Batch, 1);
    batch->cells = g_string_sized_new(BATCH_BYTES + BATCH_BYTES / 2);
    batch->rows = g_array_new(FALSE, FALSE, sizeof(TableRow));
    batch->first_row = reader->rows;
    batch->spellings = g_string_chunk_new(1024);
    g_ptr_array_add(reader->table->storage, batch);
    reader->batch = batch;
    reader->row_start = 0;
}

/* Converts the cells at `cell` and returns the first cell of the next row. */
static const char *convert_row(Batch *batch, TableRow *row, const char *cell, bool keep_all,
                               bool decimal_comma, GPtrArray *texts)
{
    g_ptr_array_set_size(texts, 0);
    for (size_t c = 0; c < row->width; c++, cell += strlen(cell) + 1) {
        row->numbers[c] = dialect_number(cell, decimal_comma);
        if (*cell && (keep_all || c < NAME_COLUMNS || isnan(row->numbers[c]))) {
            g_ptr_array_set_size(texts, (gint)c + 1);
            texts->pdata[c] = g_string_chunk_insert_const(batch->spellings, cell);
        }
    }
    row->spelled = texts->len;
    row->texts = NEW(char *, texts->len);
    for (size_t c = 0; c < texts->len; c++)
        row->texts[c] = texts->pdata[c];
    return cell;
}

static void convert_batch(Batch *batch, bool keep_spelling, bool decimal_comma)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    const char *cell = batch->cells->str;
    double *numbers = batch->numbers;
    for (size_t i = 0; i < batch->rows->len; i++) {
        TableRow *row = &g_array_index(batch->rows, TableRow, i);
        row->numbers = numbers;
        numbers += row->width;
        const bool keep_all = keep_spelling || batch->first_row + i < TABLE_HEAD_ROWS;
        cell = convert_row(batch, row, cell, keep_all, decimal_comma, texts);
    }
    g_string_free(g_steal_pointer(&batch->cells), TRUE);
}

static void end_batch(Reader *reader)
{
    Batch *batch = reader->batch;
    Table *table = reader->table;
    if (batch->first_row == 0)
        table->decimal_comma =
            dialect_has_decimal_comma(batch->cells->str, batch->count, table->separator);
    batch->numbers = NEW_LARGE(double, batch->count, reader->err);
    if (!batch->numbers) {
        reader->failed = true;
        return;
    }
    const bool keep_spelling = reader->keep_spelling;
    const bool decimal_comma = table->decimal_comma;
#pragma omp task firstprivate(batch, keep_spelling, decimal_comma)
    convert_batch(batch, keep_spelling, decimal_comma);
}

static void on_cell(void *cell, size_t length, void *context)
{
    Reader *reader = context;
    if (reader->failed || (!cell && reader->table->separator == ' '))
        return;
    if (reader->row.width++ == 0)
        reader->row.line = reader->line;
    const char *text = cell ? cell : "";
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n'))
        reader->line++;
    g_string_append_len(reader->batch->cells, text, (gssize)length + 1);
}

static void on_line_end(int end, void *context)
{
    Reader *reader = context;
    Batch *batch = reader->batch;
    const size_t width = reader->row.width;
    reader->line += !(end == '\n' && reader->last_end == '\r' && width == 0);
    reader->last_end = end;
    if (batch->cells->len - reader->row_start > width) {
        g_array_append_val(batch->rows, reader->row);
        batch->count += width;
        reader->cells += width;
        reader->rows++;
        reader->row_start = batch->cells->len;
    }
    g_string_truncate(batch->cells, reader->row_start);
    reader->row.width = 0;
    /* The first batch settles the decimal mark, so it must reach past a long header. */
    if (batch->cells->len >= BATCH_BYTES && reader->rows > 1 && !reader->failed) {
        end_batch(reader);
        begin_batch(reader);
    }
}

static bool fail_unclosed(const Reader *reader)
{
    return fail(reader->err, "line %zu: a quote (\") opens here and is never closed", reader->line);
}

static bool within_limits(const Reader *reader, struct csv_parser *parser)
{
    if (csv_get_buffer_size(parser) > LONGEST_CELL)
        return fail(reader->err, "line %zu: a cell is longer than 1 MB; is a quote (\") left open?",
                    reader->line);
    if (reader->row.width > TABLE_MOST_COLUMNS)
        return fail(reader->err, "line %zu: more than the limit of %s columns", reader->line,
                    text_count(TABLE_MOST_COLUMNS).text);
    if (reader->cells > MOST_CELLS)
        return fail(reader->err, "more than the limit of %s cells", text_count(MOST_CELLS).text);
    return !reader->failed;
}

static bool split_input(Reader *reader, Input *input, struct csv_parser *parser)
{
    const char *text = NULL;
    size_t length = 0;
    if (!input_read(input, &text, &length, reader->err))
        return false;
    reader->table->separator = dialect_separator(text, length);
    csv_set_delim(parser, (unsigned char)reader->table->separator);
    while (length > 0) {
        if (csv_parse(parser, text, length, on_cell, on_line_end, reader) != length)
            return fail(reader->err, "line %zu: %s", reader->line, csv_strerror(csv_error(parser)));
        if (!within_limits(reader, parser) || !input_read(input, &text, &length, reader->err))
            return false;
    }
    /* Strict mode would refuse 5" inside a cell, so it is on only to find a quote left open. */
    csv_set_opts(parser, (unsigned char)(csv_get_opts(parser) | CSV_STRICT | CSV_STRICT_FINI));
    if (csv_fini(parser, on_cell, on_line_end, reader) != 0)
        return fail_unclosed(reader);
    end_batch(reader);
    return !reader->failed;
}

static bool read_batches(Reader *reader, Input *input)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL | CSV_EMPTY_IS_NULL);
    begin_batch(reader);
    bool ok = false;
#pragma omp parallel
#pragma omp single
    ok = split_input(reader, input, &parser);
    csv_free(&parser);
    return ok;
}

static bool collect_rows(Table *table, size_t count, Error *err)
{
    if (count == 0)
        return fail(err, "the file is empty");
    table->rows = NEW_LARGE(TableRow, count, err);
    if (!table->rows)
        return false;
    for (size_t b = 0; b < table->storage->len; b++) {
        const Batch *batch = table->storage->pdata[b];
        for (size_t i = 0; i < batch->rows->len; i++)
            table->rows[table->count++] = g_array_index(batch->rows, TableRow, i);
    }
    return true;
}

Table *table_read(const char *path, bool keep_spelling, Progress *progress, Error *err)
{
    g_autoptr(Table) table = NEW(Table, 1);
    table->name = text_clean(text_equal(path, "-") ? "standard input" : path);
    table->storage = g_ptr_array_new_with_free_func(batch_free);
    Reader reader = { .table = table, .keep_spelling = keep_spelling, .line = 1, .err = err };
    g_autoptr(Input) input = input_open(path, progress, err);
    if (input && read_batches(&reader, input) && collect_rows(table, reader.rows, err))
        return g_steal_pointer(&table);
    error_prefix(err, table->name);
    return NULL;
}

void table_free(Table *table)
{
    if (!table)
        return;
    g_ptr_array_unref(table->storage);
    g_free(table->rows);
    g_free(table->name);
    g_free(table);
}

bool row_is_blank(const TableRow *row, size_t column)
{
    return column >= row->width || (isnan(row->numbers[column]) && !*row_text(row, column));
}
