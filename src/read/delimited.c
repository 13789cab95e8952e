/* The file is cut into pieces at line breaks, and the threads split several pieces at once. Their
 * rows are then taken in order. A cut inside a quoted cell shows only at that point, and the piece
 * after it is split again. */
#include "read/delimited.h"

#include "base/input.h"
#include "read/text_piece.h"

#include <string.h>

enum { SAMPLE_BYTES = 1 << 23, LONGEST_PIECE = 1 << 21, PIECES = 8, BUFFER_SLACK = 1 << 16 };

typedef struct {
    TableBuilder *builder;
    Input *input;
    GString *uncut; /* text that has been read, and is in no piece yet */
    bool has_read_all, read_failed;
    TextPiece pieces[PIECES]; /* used in turn */
    size_t cut, taken;        /* how many pieces so far */
    size_t line;              /* on which the row that is being taken starts */
    size_t unended;           /* bytes of the pieces taken since one had the end of a row */
    int last_end;             /* the character that ended the line before */
} Splitter;

static size_t count_line_breaks(const char *text, size_t length)
{
    size_t breaks = 0;
    for (size_t i = 0; i < length; i++)
        breaks += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    return breaks;
}

/* The line on which the next cell starts, since those before it may have several lines. */
static size_t line_of_next_cell(const Splitter *splitter)
{
    size_t bytes = 0;
    const char *cells = builder_row(splitter->builder, &bytes);
    return splitter->line + count_line_breaks(cells, bytes);
}

static bool fail_unclosed(const Splitter *splitter, size_t line)
{
    return fail(splitter->builder->err, "line %zu: a quote (\") opens here and is never closed",
                line);
}

/* A cell of several lines that holds a row's worth of separators began with a stray quote. The
 * commas of prose, which have a space and a word after them, do not count. */
static bool swallows_a_row(const TableBuilder *builder, const char *cell)
{
    size_t separators = 0;
    for (const char *at = cell; (at = strchr(at, builder->table->separator)) != NULL; at++)
        separators += at[1] != ' ' || !g_unichar_isalpha(g_utf8_get_char(at + 2));
    return strpbrk(cell, "\r\n") && builder->last_width > 1 && separators > 1 &&
           separators + 1 >= builder->last_width;
}

/* Moves on by the line breaks inside the cells of the row, which seldom has any. */
static bool pass_inner_lines(Splitter *splitter)
{
    size_t bytes = 0;
    const char *cell = builder_row(splitter->builder, &bytes);
    if (!memchr(cell, '\n', bytes) && !memchr(cell, '\r', bytes))
        return true;
    for (const char *end = cell + bytes; cell < end; cell += strlen(cell) + 1) {
        if (swallows_a_row(splitter->builder, cell))
            return fail_unclosed(splitter, splitter->line);
        splitter->line += count_line_breaks(cell, strlen(cell));
    }
    return true;
}

static bool check_next_cell(const Splitter *splitter, size_t length)
{
    return length <= TABLE_LONGEST_CELL ||
           builder_check_cell(splitter->builder, line_of_next_cell(splitter), length);
}

/* A run is added whole unless it is so long that a cell of it could pass the limit. */
static bool take_cells(const Splitter *splitter, const char *cells, CellRun run)
{
    while (run.bytes > TABLE_LONGEST_CELL) {
        const size_t length = strlen(cells);
        if (!check_next_cell(splitter, length))
            return false;
        builder_add_cells(splitter->builder, cells, length + 1, 1);
        cells += length + 1;
        run.bytes -= length + 1;
        run.count--;
    }
    builder_add_cells(splitter->builder, cells, run.bytes, run.count);
    return true;
}

static bool end_row(Splitter *splitter, int end)
{
    const size_t first_line = splitter->line;
    const bool ends_cr_lf =
        end == '\n' && splitter->last_end == '\r' && splitter->builder->width == 0;
    if (!pass_inner_lines(splitter) || !builder_end_row(splitter->builder, first_line))
        return false;
    splitter->line += !ends_cr_lf;
    splitter->last_end = end;
    return true;
}

static bool take_rows(Splitter *splitter, const TextPiece *piece)
{
    const char *cells = piece->cells->str;
    for (size_t r = 0; r < piece->rows->len; r++) {
        const CellRun row = g_array_index(piece->rows, CellRun, r);
        if (!take_cells(splitter, cells, row) || !end_row(splitter, row.end))
            return false;
        cells += row.bytes;
    }
    return take_cells(splitter, cells, piece->rest);
}

static TextPiece *last_taken(Splitter *splitter)
{
    return &splitter->pieces[(splitter->taken + PIECES - 1) % PIECES];
}

/* libcsv's buffer grows by small steps, so one that is well past the limit holds a cell that is. */
static bool take_piece(Splitter *splitter)
{
    TextPiece *before = last_taken(splitter);
    TextPiece *piece = &splitter->pieces[splitter->taken++ % PIECES];
    tasks_await(splitter->builder->tasks, &piece->task);
    if (!before->ends_with_row)
        text_piece_split_after(piece, before);
    if (!take_rows(splitter, piece))
        return false;
    if (piece->failure)
        return fail(splitter->builder->err, "line %zu: %s", splitter->line, piece->failure);
    const size_t buffered = csv_get_buffer_size(&piece->csv);
    splitter->unended = piece->rows->len > 0 ? 0 : splitter->unended + piece->text->len;
    return builder_check(splitter->builder, splitter->line) &&
           builder_check_line(splitter->builder, splitter->line, splitter->unended) &&
           check_next_cell(splitter, buffered - MIN(buffered, BUFFER_SLACK));
}

/* The length of the text up to and with its last line break; 0 if it has none. */
static size_t whole_lines(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] != '\n' && text[length - 1] != '\r')
        length--;
    return length;
}

/* Reads on until there is a line break to cut at. What follows that is left in `uncut`. */
static void fill_piece(Splitter *splitter, GString *piece)
{
    g_string_append_len(g_string_truncate(piece, 0), splitter->uncut->str,
                        (gssize)splitter->uncut->len);
    g_string_truncate(splitter->uncut, 0);
    size_t lines = 0;
    do {
        const char *text = NULL;
        size_t length = 0;
        splitter->read_failed =
            !input_read(splitter->input, &text, &length, splitter->builder->err);
        splitter->has_read_all = splitter->read_failed || length == 0;
        if (splitter->has_read_all)
            return;
        lines = whole_lines(text, length);
        const size_t cut = lines > 0 ? lines : length;
        g_string_append_len(piece, text, (gssize)cut);
        g_string_append_len(splitter->uncut, text + cut, (gssize)(length - cut));
    } while (lines == 0 && piece->len < LONGEST_PIECE);
}

/* The piece that was taken last is not used again yet, as the next may have to continue it. */
static void cut_pieces(Splitter *splitter)
{
    while (!splitter->has_read_all && splitter->cut - splitter->taken < PIECES - 1) {
        TextPiece *piece = &splitter->pieces[splitter->cut++ % PIECES];
        fill_piece(splitter, piece->text);
        tasks_add(splitter->builder->tasks, &piece->task);
    }
}

/* A failure to read counts only after the rows before it, so the first fault is the one reported.
 */
static bool take_pieces(Splitter *splitter)
{
    for (cut_pieces(splitter); splitter->taken < splitter->cut; cut_pieces(splitter))
        if (!take_piece(splitter))
            return false;
    if (splitter->read_failed)
        return false;
    return text_piece_finish(last_taken(splitter))
               ? take_rows(splitter, last_taken(splitter))
               : fail_unclosed(splitter, line_of_next_cell(splitter));
}

/* Passes over the first lines while the options leave them out, without parsing them, so that they
 * can neither hide the separator nor open a quote. Returns how many bytes it has passed. */
static size_t pass_first_lines(Splitter *splitter, const char *text, size_t length)
{
    const TableOptions *options = splitter->builder->options;
    size_t at = 0;
    while (at < length && (splitter->line < options->first_line ||
                           line_ranges_have(options->skipped, splitter->line))) {
        splitter->line += text[at] == '\r' || (text[at] == '\n' && splitter->last_end != '\r');
        splitter->last_end = (unsigned char)text[at++];
    }
    return at;
}

/* Enough lines to find the separator, however wide they are. */
static bool read_head(Splitter *splitter, GString *head)
{
    const char *text = NULL;
    size_t length = 0;
    do {
        if (!input_read(splitter->input, &text, &length, splitter->builder->err))
            return false;
        const size_t passed = head->len == 0 ? pass_first_lines(splitter, text, length) : 0;
        g_string_append_len(head, text + passed, (gssize)(length - passed));
    } while (length > 0 && head->len < SAMPLE_BYTES && !dialect_has_sample(head->str));
    return true;
}

static Punctuation choose_punctuation(const TableOptions *options, const char *head)
{
    const char separator =
        (char)(options->separator ? options->separator : dialect_separator(head));
    /* GEO puts quotes round its cells, but does not double those inside them. */
    return (Punctuation){ separator, separator == '\t' && g_str_has_prefix(head, "!Series_") };
}

static bool split_input(Splitter *splitter)
{
    TableBuilder *builder = splitter->builder;
    const Punctuation punctuation = choose_punctuation(builder->options, splitter->uncut->str);
    builder->table->separator = punctuation.separator;
    for (size_t i = 0; i < PIECES; i++)
        text_piece_init(&splitter->pieces[i], punctuation);
    const bool ok = take_pieces(splitter);
    for (size_t i = 0; i < PIECES; i++) {
        tasks_await(builder->tasks, &splitter->pieces[i].task);
        text_piece_clear(&splitter->pieces[i]);
    }
    return ok;
}

bool delimited_parse(TableBuilder *builder)
{
    const TableOptions *options = builder->options;
    g_autoptr(Input) input =
        input_open(options->path, options->encoding, builder->progress, builder->err);
    if (!input)
        return false;
    g_autoptr(GString) uncut = g_string_new(NULL);
    Splitter splitter = { .builder = builder, .input = input, .uncut = uncut, .line = 1 };
    const bool ok = read_head(&splitter, uncut) && split_input(&splitter);
    builder->table->encoding = input_encoding(input);
    return ok;
}
