#include "data/frame.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/dialect.h"

#include <math.h>
#include <string.h>

static size_t filled_cells(const TableRow *row)
{
    size_t filled = 0;
    for (size_t c = 0; c < row->width; c++)
        filled += !row_is_blank(row, c);
    return filled;
}

/* The row's width without the blank cells at its end. */
static size_t used_width(const TableRow *row)
{
    size_t width = row->width;
    while (width > 0 && row_is_blank(row, width - 1))
        width--;
    return width;
}

static bool is_marked_comment(const TableRow *row)
{
    const char first = row_text(row, 0)[0];
    return first == '#' || first == '!';
}

/* The header is the first row that is as full as the data. A marked row counts only if the row
 * after it is data, as in "#gene s1 s2". */
static size_t find_header(const Table *table)
{
    const size_t head = MIN(table->count, TABLE_HEAD_ROWS);
    size_t fullest = 0;
    for (size_t r = 0; r < head; r++)
        if (!is_marked_comment(&table->rows[r]))
            fullest = MAX(fullest, filled_cells(&table->rows[r]));
    for (size_t r = 0; r + 1 < head; r++) {
        const TableRow *row = &table->rows[r];
        const TableRow *next = row + 1;
        const bool above_data = next->width == row->width && !is_marked_comment(next) &&
                                !isnan(next->numbers[next->width - 1]);
        const size_t filled = filled_cells(row);
        const bool is_full =
            2 * filled > fullest || (row_is_blank(row, 0) && filled + 1 == fullest);
        if (is_full && (!is_marked_comment(row) || above_data))
            return r;
    }
    return 0;
}

static bool holds_measurements(const TableRow *row)
{
    size_t numbers = 0;
    bool fractions = false;
    for (size_t c = 0; c < row->width; c++) {
        numbers += isnan(row->numbers[c]) ? 0 : 1;
        fractions |= row->numbers[c] - floor(row->numbers[c]) > 0;
    }
    return fractions && numbers + 1 >= filled_cells(row);
}

static bool is_summary(const TableRow *row)
{
    return text_among(row_text(row, 0), "total totals sum mean average");
}

static void collect_body(Frame *frame, size_t header, GPtrArray *notes)
{
    const Table *table = frame->table;
    frame->body = NEW(const TableRow *, table->count);
    for (size_t r = header + 1; r < table->count; r++) {
        const TableRow *row = &table->rows[r];
        if (r + 1 == table->count && is_summary(row))
            strings_add(notes, "%s: skipped the '%s' row on line %zu.", table->name,
                        row_text(row, 0), row->line);
        else if (!is_marked_comment(row) || 2 * row->width > table->rows[header].width + 1)
            frame->body[frame->rows++] = row;
    }
    if (header > 0)
        strings_add(notes, "%s: took line %zu as the header and skipped what is above it.",
                    table->name, frame->header_line);
}

/* R writes no name above its row names, so nearly every row then has one cell more. */
static bool header_is_short(const Frame *frame, const TableRow *header)
{
    size_t longer = 0;
    bool used = false;
    for (size_t r = 0; r < frame->rows; r++) {
        longer += frame->body[r]->width == header->width + 1;
        used |= !row_is_blank(frame->body[r], header->width);
    }
    return used && 2 * longer > frame->rows;
}

static void name_columns(Frame *frame, const TableRow *header)
{
    frame->columns = names_new();
    if (header_is_short(frame, header))
        names_add(frame->columns, "");
    for (size_t c = 0, width = used_width(header); c < width; c++) {
        g_autofree char *name = text_clean(row_text(header, c));
        names_add(frame->columns, name);
    }
}

static bool check_rows(const Frame *frame, const TableRow *header, Error *err)
{
    const char *file = frame->table->name;
    const size_t width = frame_width(frame);
    if (frame->rows == 0)
        return fail(err, "%s: there are no rows under the header", file);
    if (holds_measurements(header))
        return fail(err, "%s: line %zu: numbers stand where the header should; add a row of names",
                    file, header->line);
    for (size_t r = 0; r < frame->rows; r++) {
        const TableRow *row = frame->body[r];
        if (row->width < width || used_width(row) > width)
            return fail(err,
                        "%s: line %zu: this row has %zu cell%s but the header on line %zu has %zu; "
                        "look for a missing or stray separator",
                        file, row->line, row->width, text_plural(row->width), header->line, width);
    }
    return true;
}

Frame *frame_read(const char *path, bool keep_spelling, GPtrArray *notes, Progress *progress,
                  Error *err)
{
    g_autoptr(Frame) frame = NEW(Frame, 1);
    frame->table = table_read(path, keep_spelling, progress, err);
    if (!frame->table)
        return NULL;
    const size_t header_row = find_header(frame->table);
    const TableRow *header = &frame->table->rows[header_row];
    frame->header_line = header->line;
    collect_body(frame, header_row, notes);
    name_columns(frame, header);
    return check_rows(frame, header, err) ? g_steal_pointer(&frame) : NULL;
}

void frame_free(Frame *frame)
{
    if (!frame)
        return;
    table_free(frame->table);
    names_free(frame->columns);
    g_free(frame->body);
    g_free(frame);
}

char *frame_label(const Frame *frame, size_t row, size_t column)
{
    const char *text = row_text(frame->body[row], column);
    const double number = frame->body[row]->numbers[column];
    return *text || isnan(number) ? text_clean(text) : g_strdup(text_exact(number).text);
}

Names *frame_labels(const Frame *frame, size_t column)
{
    Names *labels = names_new();
    for (size_t r = 0; r < frame->rows; r++) {
        g_autofree char *label = frame_label(frame, r, column);
        names_add(labels, label);
    }
    return labels;
}

bool frame_is_text(const Frame *frame, size_t row, size_t column)
{
    if (!isnan(frame->body[row]->numbers[column]))
        return false;
    const char *text = row_text(frame->body[row], column);
    return !dialect_is_missing(text) && !dialect_is_near_number(text);
}

bool frame_is_text_column(const Frame *frame, size_t column)
{
    size_t texts = 0;
    size_t numbers = 0;
    for (size_t r = 0; r < frame->rows && r < TABLE_HEAD_ROWS; r++) {
        texts += frame_is_text(frame, r, column);
        numbers += isnan(frame->body[r]->numbers[column]) ? 0 : 1;
    }
    return texts > numbers;
}

bool frame_numbers_rows(const Frame *frame, size_t column)
{
    const char *name = names_at(frame->columns, column);
    if (*name && !text_among(name, "X V1 ...1 # row rownames index no no.") &&
        !g_str_has_prefix(name, "Unnamed:"))
        return false;
    double previous = -1;
    for (size_t r = 0; r < frame->rows; r++) {
        const double number = frame->body[r]->numbers[column];
        /* Only a column with no name may have gaps, left by rows that were taken out. */
        const bool follows = *name ? number == previous + 1 || (r == 0 && number == 1)
                                   : number > previous && number <= 10.0 * (double)frame->rows;
        if (!follows || number != floor(number))
            return false;
        previous = number;
    }
    return true;
}
