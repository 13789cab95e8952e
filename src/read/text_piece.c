#include "read/text_piece.h"

#include "base/buffer.h"
#include "base/numeric.h"

#include <string.h>

static void on_cell(void *cell, size_t length, void *context)
{
    TextPiece *piece = context;
    const char *text = cell ? cell : "";
    if (!cell && piece->punctuation.separator == ' ')
        return;
    if (piece->punctuation.strips_quotes && length >= 2 && text[0] == '"' &&
        text[length - 1] == '"') {
        length -= 2;
        text++;
    }
    char *copy = buffer_room(piece->cells, length + 1);
    piece->cells->len += length + 1;
    piece->rest.bytes += length + 1;
    piece->rest.count++;
    copy[length] = '\0';
    memcpy(copy, text, length);
}

static void on_line_end(int end, void *context)
{
    TextPiece *piece = context;
    piece->rest.end = end;
    g_array_append_val(piece->rows, piece->rest);
    piece->rest = (CellRun){ 0 };
}

static void start_parser(TextPiece *piece)
{
    csv_init(&piece->csv, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&piece->csv, (unsigned char)piece->punctuation.separator);
    if (piece->punctuation.strips_quotes)
        csv_set_quote(&piece->csv, '\0');
}

static void run_task(QueuedTask *task)
{
    text_piece_split((TextPiece *)task);
}

void text_piece_init(TextPiece *piece, Punctuation punctuation)
{
    *piece = (TextPiece){ .task.run = run_task,
                          .punctuation = punctuation,
                          .text = g_string_new(NULL),
                          .cells = g_string_new(NULL),
                          .rows = g_array_new(FALSE, FALSE, sizeof(CellRun)),
                          .ends_with_row = true };
    start_parser(piece);
}

void text_piece_clear(TextPiece *piece)
{
    csv_free(&piece->csv);
    g_string_free(piece->text, TRUE);
    g_string_free(piece->cells, TRUE);
    g_array_unref(piece->rows);
}

static void forget_cells(TextPiece *piece)
{
    g_string_truncate(piece->cells, 0);
    g_array_set_size(piece->rows, 0);
    piece->rest = (CellRun){ 0 };
    piece->failure = NULL;
}

static void parse(TextPiece *piece, const char *text, size_t length)
{
    if (!piece->failure &&
        csv_parse(&piece->csv, text, length, on_cell, on_line_end, piece) != length)
        piece->failure = csv_strerror(csv_error(&piece->csv));
}

/* Whole cells, each with the separator after it, in which no character means anything to libcsv. */
typedef struct {
    const char *start, *end;
} PlainCells;

/* The first such run from `text` on that follows a separator; one that starts at `end` if there is
 * none. The text's NUL may lie beyond `end`. */
static PlainCells find_plain_cells(const char *text, const char *end, char separator)
{
    const char *special = separator == '\t' ? "\"\r\n " : "\"\r\n \t";
    for (size_t span = 0; text < end && separator != ' ';
         text += span + strspn(text + span, special)) {
        span = strcspn(text, special);
        const char *last = MIN(text + span, end);
        const char *first = memchr(text, separator, (size_t)(last - text));
        while (first && *--last != separator)
            continue;
        if (first && last > first)
            return (PlainCells){ first + 1, last + 1 };
    }
    return (PlainCells){ end, end };
}

/* Copies the text with a NUL for each separator, and counts those. The counts are kept in bytes,
 * so that a vector holds many. */
VECTORISED static size_t end_cells(const char *text, size_t length, char separator, char *out)
{
    enum { BLOCK = 192 };
    size_t count = 0;
    for (size_t first = 0; first < length; first += BLOCK) {
        const size_t end = MIN(first + BLOCK, length);
        unsigned char in_block = 0;
#pragma omp simd reduction(+ : in_block)
        for (size_t i = first; i < end; i++) {
            in_block = (unsigned char)(in_block + (text[i] == separator));
            out[i] = (char)(text[i] == separator ? '\0' : text[i]);
        }
        count += in_block;
    }
    return count;
}

static void add_plain_cells(TextPiece *piece, PlainCells run)
{
    const size_t length = (size_t)(run.end - run.start);
    piece->rest.count += end_cells(run.start, length, piece->punctuation.separator,
                                   buffer_room(piece->cells, length));
    piece->cells->len += length;
    piece->rest.bytes += length;
}

/* Parses up to `end`, and returns whether the separator just before that ended a cell, as one
 * between quotes does not. */
static bool parse_to_cell_end(TextPiece *piece, const char *text, const char *end)
{
    parse(piece, text, (size_t)(end - 1 - text));
    const size_t cells = piece->rest.count;
    parse(piece, end - 1, 1);
    return piece->rest.count > cells;
}

/* libcsv takes a character at a time, so it is spared the runs of plain cells, which are nearly all
 * of a table of numbers. It is in the same state after any separator that ends a cell. */
static void parse_around_plain_cells(TextPiece *piece, const char *text, const char *end)
{
    const char separator = piece->punctuation.separator;
    for (PlainCells run = find_plain_cells(text, end, separator); run.start < end;
         run = find_plain_cells(run.end, end, separator)) {
        const bool is_outside_quotes = parse_to_cell_end(piece, text, run.start);
        if (is_outside_quotes)
            add_plain_cells(piece, run);
        text = is_outside_quotes ? run.end : run.start;
    }
    parse(piece, text, (size_t)(end - text));
}

/* The last byte is given by itself, to see whether it ends a row. */
void text_piece_split(TextPiece *piece)
{
    const GString *text = piece->text;
    forget_cells(piece);
    if (text->len == 0)
        return;
    buffer_room(piece->cells, text->len);
    parse_around_plain_cells(piece, text->str, text->str + text->len - 1);
    const size_t rows = piece->rows->len;
    parse(piece, text->str + text->len - 1, 1);
    piece->ends_with_row = piece->rows->len > rows;
}

void text_piece_split_after(TextPiece *piece, TextPiece *before)
{
    csv_free(&piece->csv);
    piece->csv = before->csv;
    piece->ends_with_row = false;
    start_parser(before);
    before->ends_with_row = true;
    text_piece_split(piece);
}

/* Strict mode would refuse 5" inside a cell, so it is on only here, to find a quote left open. */
bool text_piece_finish(TextPiece *piece)
{
    struct csv_parser *csv = &piece->csv;
    forget_cells(piece);
    csv_set_opts(csv, (unsigned char)(csv_get_opts(csv) | CSV_STRICT | CSV_STRICT_FINI));
    return csv_fini(csv, on_cell, on_line_end, piece) == 0;
}
