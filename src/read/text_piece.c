#include "read/text_piece.h"

#include "base/buffer.h"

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

/* The last byte is given by itself, to see whether it ends a row. */
void text_piece_split(TextPiece *piece)
{
    const GString *text = piece->text;
    forget_cells(piece);
    if (text->len == 0)
        return;
    buffer_room(piece->cells, text->len);
    parse(piece, text->str, text->len - 1);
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
