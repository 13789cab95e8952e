#include "read/table_builder.h"

#include "base/memory.h"
#include "base/numeric.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_LINES = 10000000, MOST_CELLS = 1000000000 };
enum { BATCH_BYTES = 1 << 16, HEAD_CELLS = 1 << 13, LARGEST_BLOCK = 1 << 21 };

/* A third of the memory that there is, since the dataset and the cohort are copies. */
static size_t memory_allowed(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = MIN(bytes, limit.rlim_cur);
    return bytes / 3;
}

bool table_check_size(size_t cells, size_t bytes, Error *err)
{
    if (cells > MOST_CELLS)
        return fail(err, "more than the limit of %s cells", text_count(MOST_CELLS).text);
    const size_t allowed = memory_allowed();
    return bytes <= allowed ||
           fail(err, "the table takes more than the limit of %s MB, a third of the memory",
                text_count(allowed >> 20).text);
}

bool builder_check_cell(const TableBuilder *builder, size_t line, size_t length)
{
    return length <= TABLE_LONGEST_CELL ||
           fail(builder->err, "line %zu: a cell is longer than the limit of 1 MB%s", line,
                builder->table->separator ? "; is a quote (\") open?" : "");
}

bool builder_check_line(const TableBuilder *builder, size_t line, size_t length)
{
    return length <= TABLE_LONGEST_LINE ||
           fail(builder->err, "line %zu is longer than the limit of 64 MB", line);
}

bool builder_check(const TableBuilder *builder, size_t line)
{
    if (builder->width > TABLE_MOST_COLUMNS)
        return fail(builder->err, "line %zu: more than the limit of %s columns", line,
                    text_count(TABLE_MOST_COLUMNS).text);
    if (!builder_check_line(builder, line, builder->batch->cells->len - builder->row_start))
        return false;
    return line <= MOST_LINES + 1 ||
           fail(builder->err, "more than the limit of %s lines", text_count(MOST_LINES).text);
}

const char *builder_row(const TableBuilder *builder, size_t *bytes)
{
    *bytes = builder->batch->cells->len - builder->row_start;
    return builder->batch->cells->str + builder->row_start;
}

void builder_add_cells(TableBuilder *builder, const char *cells, size_t bytes, size_t count)
{
    g_string_append_len(builder->batch->cells, cells, (gssize)bytes);
    builder->width += count;
}

bool builder_add_text(TableBuilder *builder, size_t line, const char *text)
{
    const size_t length = strlen(text);
    builder_add_cells(builder, text, length + 1, 1);
    return builder_check_cell(builder, line, length) && builder_check(builder, line);
}

bool builder_add_number(TableBuilder *builder, size_t line, Numeral number)
{
    if (dialect_has_decimal_comma(builder->table->decimal))
        g_strdelimit(number.text, ".", ',');
    return builder_add_text(builder, line, number.text);
}

static void free_batch(gpointer batch)
{
    row_batch_free(batch);
}

static void begin_batch(TableBuilder *builder)
{
    builder->batch = row_batch_new(BATCH_BYTES + BATCH_BYTES / 2, &builder->held);
    g_ptr_array_add(builder->table->batches, builder->batch);
    builder->row_start = 0;
}

static bool find_decimal_mark(const TableBuilder *builder)
{
    Table *table = builder->table;
    return table->decimal != DECIMAL_AUTO || !table->separator ||
           dialect_decimal_mark(builder->batch->cells->str, builder->batch->cells->len,
                                table->separator, &table->decimal, builder->err);
}

/* Batches share blocks, which soon grow large enough for the system's large pages. */
static double *room_for_numbers(TableBuilder *builder, size_t count)
{
    if (count > builder->room_left || !builder->room) {
        const size_t size = MAX(count, MIN(16 * (builder->cells - count), LARGEST_BLOCK));
        builder->room = NEW_LARGE(double, size, builder->err);
        if (!builder->room)
            return NULL;
        builder->room_left = size;
        g_ptr_array_add(builder->table->blocks, builder->room);
    }
    builder->room += count;
    builder->room_left -= count;
    return builder->room - count;
}

static bool end_batch(TableBuilder *builder)
{
    RowBatch *batch = builder->batch;
    if (!find_decimal_mark(builder))
        return false;
    batch->numbers = room_for_numbers(builder, batch->count);
    if (!batch->numbers)
        return false;
    builder->held += batch->count * sizeof(double) + 2 * sizeof(TableRow) * batch->rows->len;
    batch->decimal = builder->table->decimal;
    tasks_add(builder->tasks, &batch->task);
    return table_check_size(builder->cells, builder->held, builder->err) &&
           progress_check(builder->progress, builder->err);
}

static void keep_row(TableBuilder *builder, size_t line)
{
    RowBatch *batch = builder->batch;
    const TableRow row = { .line = line, .width = builder->width };
    g_array_append_val(batch->rows, row);
    const bool may_be_header =
        builder->rows < TABLE_HEAD_ROWS && builder->cells < HEAD_CELLS + 2 * row.width;
    if (builder->options->keep_spelling || may_be_header)
        batch->spelled_rows = batch->rows->len;
    batch->count += row.width;
    builder->cells += row.width;
    builder->rows++;
    builder->last_width = row.width;
    builder->row_start = batch->cells->len;
}

bool builder_end_row(TableBuilder *builder, size_t line)
{
    if (!builder_check(builder, line))
        return false;
    GString *cells = builder->batch->cells;
    if (cells->len - builder->row_start > builder->width && line >= builder->options->first_line &&
        !line_ranges_have(builder->options->skipped, line))
        keep_row(builder, line);
    g_string_truncate(cells, builder->row_start);
    builder->width = 0;
    /* The first batch may settle the decimal mark, so it must reach past a long header. */
    if (cells->len < BATCH_BYTES || builder->rows <= 2)
        return true;
    const bool ok = end_batch(builder);
    begin_batch(builder);
    return ok;
}

static bool parse_and_convert(TableParser *parse, TableBuilder *builder)
{
    bool ok = false;
    begin_batch(builder);
#pragma omp parallel
    {
#pragma omp master
        {
            ok = parse(builder) && end_batch(builder);
            tasks_close(builder->tasks);
        }
        tasks_serve(builder->tasks);
    }
    return ok;
}

static bool collect_rows(const TableBuilder *builder)
{
    Table *table = builder->table;
    table->rows = NEW_LARGE(TableRow, builder->rows, builder->err);
    if (!table->rows)
        return false;
    for (size_t b = 0; b < table->batches->len; b++) {
        const RowBatch *batch = table->batches->pdata[b];
        for (size_t i = 0; i < batch->rows->len; i++) {
            const TableRow *row = &g_array_index(batch->rows, TableRow, i);
            if (i >= batch->spelled_rows || row_used_width(row) > 0)
                table->rows[table->count++] = *row;
        }
    }
    const TableOptions *options = builder->options;
    const bool leaves_out = options->first_line > 1 || (options->skipped && options->skipped->len);
    return table->count > 0 || fail(builder->err, leaves_out ? "--header and --skip leave no rows"
                                                             : "the file is empty");
}

static void widen_row(Table *table, TableRow *row, size_t width)
{
    double *numbers = NEW(double, width);
    g_ptr_array_add(table->blocks, numbers);
    vector_fill(numbers, width, NAN);
    row->numbers = memcpy(numbers, row->numbers, row->width * sizeof(double));
    row->width = width;
}

static bool widen_rows(const TableBuilder *builder)
{
    Table *table = builder->table;
    size_t width = 0;
    for (size_t r = 0; r < table->count; r++)
        width = MAX(width, table->rows[r].width);
    const size_t cells = table->count * width;
    if (!table_check_size(cells,
                          builder->held + (cells - MIN(cells, builder->cells)) * sizeof(double),
                          builder->err))
        return false;
    for (size_t r = 0; r < table->count; r++)
        if (table->rows[r].width < width)
            widen_row(table, &table->rows[r], width);
    for (size_t i = 0; i < builder->merged->len; i++)
        table_fill_merged(table, g_array_index(builder->merged, MergedCells, i));
    return true;
}

Table *table_build(TableParser *parse, const TableOptions *options, Progress *progress, Error *err)
{
    g_autoptr(Table) table =
        table_new(text_equal(options->path, "-") ? "standard input" : options->path);
    table->decimal = options->decimal;
    g_ptr_array_set_free_func(table->batches, free_batch);
    g_autoptr(GArray) merged = g_array_new(FALSE, FALSE, sizeof(MergedCells));
    g_auto(TaskQueue) tasks;
    tasks_init(&tasks);
    TableBuilder builder = { .options = options,
                             .table = table,
                             .merged = merged,
                             .tasks = &tasks,
                             .progress = progress,
                             .err = err };
    if (parse_and_convert(parse, &builder) && collect_rows(&builder) &&
        (table->separator || widen_rows(&builder)))
        return g_steal_pointer(&table);
    error_prefix(err, table->name);
    return NULL;
}
