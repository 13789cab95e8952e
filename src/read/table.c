#include "read/table.h"

#include "base/buffer.h"
#include "base/input.h"
#include "base/memory.h"
#include "base/text.h"
#include "read/dialect.h"
#include "read/row_batch.h"

#include <csv.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LONGEST_CELL = 1 << 20,
    LONGEST_LINE = 1 << 26,
    MOST_COLUMNS = 1000000,
    MOST_LINES = 10000000,
    MOST_CELLS = 1000000000
};
enum { BATCH_BYTES = 1 << 16, MOST_WAITING = 16, SAMPLE_BYTES = 1 << 23, HEAD_CELLS = 1 << 13 };

typedef struct {
    Table *table;
    bool keep_spelling;
    RowBatch *batch;
    GAsyncQueue *waiting; /* batches not yet converted, and after the last, the reader itself */
    atomic_size_t held;   /* bytes of memory */
    size_t memory;        /* how many it may hold */
    size_t rows, cells;   /* so far */
    size_t line;          /* where the parser is */
    size_t line_bytes;    /* about how far along it */
    TableRow row;         /* the one being split */
    size_t row_start;     /* its offset in batch->cells */
    size_t last_width;    /* of the row before */
    int last_end;         /* the character that ended the previous line */
    bool failed;
    Error *err;
} Reader;

/* A third of the memory that there is, since the dataset and the cohort are copies. */
static size_t memory_allowed(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = MIN(bytes, limit.rlim_cur);
    return bytes / 3;
}

static void free_stored(gpointer batch)
{
    row_batch_free(batch);
}

static void begin_batch(Reader *reader)
{
    reader->batch = row_batch_new(BATCH_BYTES + BATCH_BYTES / 2);
    g_ptr_array_add(reader->table->storage, reader->batch);
    reader->row_start = 0;
}

static bool end_batch(Reader *reader)
{
    RowBatch *batch = reader->batch;
    Table *table = reader->table;
    if (table->decimal == DECIMAL_AUTO &&
        !dialect_decimal_mark(batch->cells->str, batch->count, table->separator, &table->decimal,
                              reader->err))
        return false;
    batch->numbers = NEW_LARGE(double, batch->count, reader->err);
    if (!batch->numbers)
        return false;
    reader->held += batch->count * sizeof(double) + 2 * sizeof(TableRow) * batch->rows->len;
    batch->decimal = table->decimal;
    if (g_async_queue_length(reader->waiting) < MOST_WAITING)
        g_async_queue_push(reader->waiting, batch);
    else
        reader->held += row_batch_convert(batch);
    return true;
}

static bool fail_unclosed(const Reader *reader)
{
    return fail(reader->err, "line %zu: a quote (\") opens here and is never closed", reader->line);
}

/* A cell may have several lines. If it holds a whole row, its quote was closed by another's. */
static bool count_cell_lines(Reader *reader, const char *text)
{
    size_t lines = 0;
    size_t separators = 0;
    for (; *text; text++) {
        lines += *text == '\n' || (*text == '\r' && text[1] != '\n');
        separators += *text == reader->table->separator;
    }
    if (lines > 0 && reader->last_width > 1 && separators + 1 >= reader->last_width &&
        separators > 1)
        return fail_unclosed(reader);
    reader->line += lines;
    return true;
}

/* Counts the line breaks inside the cells of the row being split, which seldom has any. */
static bool count_inner_lines(Reader *reader)
{
    const GString *cells = reader->batch->cells;
    const char *cell = cells->str + reader->row_start;
    const size_t length = cells->len - reader->row_start;
    if (!memchr(cell, '\n', length) && !memchr(cell, '\r', length))
        return true;
    for (; cell < cells->str + cells->len; cell += strlen(cell) + 1)
        if (!count_cell_lines(reader, cell))
            return false;
    return true;
}

/* All that one thread must do for every cell, so it does no more than copy. */
static void on_cell(void *cell, size_t length, void *context)
{
    Reader *reader = context;
    if (!cell && reader->table->separator == ' ')
        return;
    reader->row.width++;
    GString *cells = reader->batch->cells;
    char *end = buffer_room(cells, length + 1);
    cells->len += length + 1;
    memcpy(end, cell ? cell : "", length + 1);
}

static void keep_row(Reader *reader)
{
    RowBatch *batch = reader->batch;
    const size_t width = reader->row.width;
    g_array_append_val(batch->rows, reader->row);
    const bool may_be_header =
        reader->rows < TABLE_HEAD_ROWS && reader->cells < HEAD_CELLS + 2 * width;
    if (reader->keep_spelling || may_be_header)
        batch->spelled_rows = batch->rows->len;
    batch->count += width;
    reader->cells += width;
    reader->rows++;
    reader->last_width = width;
    reader->row_start = batch->cells->len;
}

static bool check_width(const Reader *reader)
{
    return reader->row.width <= MOST_COLUMNS ||
           fail(reader->err, "line %zu: more than the limit of %s columns", reader->line,
                text_count(MOST_COLUMNS).text);
}

static void on_line_end(int end, void *context)
{
    Reader *reader = context;
    reader->row.line = reader->line;
    reader->failed = reader->failed || !check_width(reader) || !count_inner_lines(reader);
    if (reader->failed)
        return;
    GString *cells = reader->batch->cells;
    reader->line += !(end == '\n' && reader->last_end == '\r' && reader->row.width == 0);
    reader->last_end = end;
    reader->line_bytes = 0;
    if (cells->len - reader->row_start > reader->row.width)
        keep_row(reader);
    g_string_truncate(cells, reader->row_start);
    reader->row.width = 0;
    /* The first batch may settle the decimal mark, so it must reach past a long header. */
    if (cells->len >= BATCH_BYTES && reader->rows > 2) {
        reader->failed = !end_batch(reader);
        begin_batch(reader);
    }
}

static bool within_limits(const Reader *reader, struct csv_parser *parser)
{
    Error *err = reader->err;
    if (reader->failed || !check_width(reader))
        return false;
    if (csv_get_buffer_size(parser) > LONGEST_CELL)
        return fail(err, "line %zu: a cell is longer than the limit of 1 MB; is a quote (\") open?",
                    reader->line);
    if (reader->line_bytes > LONGEST_LINE)
        return fail(err, "line %zu is longer than the limit of 64 MB", reader->line);
    if (reader->line > MOST_LINES + 1)
        return fail(err, "more than the limit of %s lines", text_count(MOST_LINES).text);
    if (reader->cells > MOST_CELLS)
        return fail(err, "more than the limit of %s cells", text_count(MOST_CELLS).text);
    return reader->held <= reader->memory ||
           fail(err,
                "by line %zu the table takes more than the limit of %s MB, a third of the "
                "memory",
                reader->line, text_count(reader->memory >> 20).text);
}

static bool split_text(Reader *reader, struct csv_parser *parser, const char *text, size_t length)
{
    reader->line_bytes += length;
    if (csv_parse(parser, text, length, on_cell, on_line_end, reader) != length)
        return fail(reader->err, "line %zu: %s", reader->line, csv_strerror(csv_error(parser)));
    return within_limits(reader, parser);
}

/* Reads enough lines to find the separator, however wide they are, and splits them. */
static bool split_head(Reader *reader, Input *input, struct csv_parser *parser)
{
    g_autoptr(GString) head = g_string_new(NULL);
    const char *text = NULL;
    size_t length = 0;
    do {
        if (!input_read(input, &text, &length, reader->err))
            return false;
        g_string_append_len(head, text, (gssize)length);
    } while (length > 0 && head->len < SAMPLE_BYTES && !dialect_has_sample(head->str));
    if (!reader->table->separator)
        reader->table->separator = dialect_separator(head->str);
    csv_set_delim(parser, (unsigned char)reader->table->separator);
    for (size_t at = 0; at < head->len; at += BATCH_BYTES)
        if (!split_text(reader, parser, head->str + at, MIN(head->len - at, BATCH_BYTES)))
            return false;
    return true;
}

static bool split_input(Reader *reader, Input *input, struct csv_parser *parser)
{
    if (!split_head(reader, input, parser))
        return false;
    const char *text = NULL;
    size_t length = 0;
    do {
        if (!input_read(input, &text, &length, reader->err) ||
            !split_text(reader, parser, text, length))
            return false;
    } while (length > 0);
    /* Strict mode would refuse 5" inside a cell, so it is on only to find a quote left open. */
    csv_set_opts(parser, (unsigned char)(csv_get_opts(parser) | CSV_STRICT | CSV_STRICT_FINI));
    if (csv_fini(parser, on_cell, on_line_end, reader) != 0)
        return count_inner_lines(reader) && fail_unclosed(reader);
    return !reader->failed && end_batch(reader);
}

/* Not by OpenMP's tasks, with which LLVM's runtime can abort once a thread that made some has
 * ended.
 */
static void convert_batches(Reader *reader)
{
    for (gpointer next = NULL; (next = g_async_queue_pop(reader->waiting)) != reader;)
        reader->held += row_batch_convert(next);
    g_async_queue_push(reader->waiting, reader);
}

static bool read_batches(Reader *reader, Input *input)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL | CSV_EMPTY_IS_NULL);
    begin_batch(reader);
    bool ok = false;
    reader->waiting = g_async_queue_new();
#pragma omp parallel
    {
#pragma omp master
        {
            ok = split_input(reader, input, &parser);
            g_async_queue_push(reader->waiting, reader);
        }
        convert_batches(reader);
    }
    g_async_queue_unref(reader->waiting);
    csv_free(&parser);
    reader->table->encoding = input_encoding(input);
    return ok;
}

static bool collect_rows(Table *table, size_t count, Error *err)
{
    table->rows = NEW_LARGE(TableRow, count, err);
    if (!table->rows)
        return false;
    for (size_t b = 0; b < table->storage->len; b++) {
        const RowBatch *batch = table->storage->pdata[b];
        for (size_t i = 0; i < batch->rows->len; i++) {
            const TableRow *row = &g_array_index(batch->rows, TableRow, i);
            if (row_used_width(row) > 0 || i >= batch->spelled_rows)
                table->rows[table->count++] = *row;
        }
    }
    return table->count > 0 || fail(err, "the file is empty");
}

Table *table_read(const TableOptions *options, Progress *progress, Error *err)
{
    g_autoptr(Table) table = NEW(Table, 1);
    table->name = text_clean(text_equal(options->path, "-") ? "standard input" : options->path);
    table->separator = options->separator;
    table->decimal = options->decimal;
    table->storage = g_ptr_array_new_with_free_func(free_stored);
    Reader reader = { .table = table,
                      .keep_spelling = options->keep_spelling,
                      .memory = memory_allowed(),
                      .line = 1,
                      .err = err };
    g_autoptr(Input) input = input_open(options->path, options->encoding, progress, err);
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

TableRow *table_make_row(Table *table, size_t line, char *const *cells, size_t width)
{
    RowBatch *batch = row_batch_new(0);
    g_ptr_array_add(table->storage, batch);
    for (size_t c = 0; c < width; c++)
        g_string_append_c(g_string_append(batch->cells, cells[c] ? cells[c] : ""), '\0');
    const TableRow row = { .line = line, .width = width };
    g_array_append_val(batch->rows, row);
    batch->spelled_rows = 1;
    batch->numbers = NEW(double, width);
    batch->decimal = table->decimal;
    row_batch_convert(batch);
    return &g_array_index(batch->rows, TableRow, 0);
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
