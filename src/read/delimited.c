#include "read/delimited.h"

#include "base/input.h"

#include <csv.h>

enum { SAMPLE_BYTES = 1 << 23, STEP_BYTES = 1 << 16 };

typedef struct {
    TableBuilder *builder;
    Input *input;
    struct csv_parser csv;
    size_t line;        /* on which the row that is being split starts */
    int last_end;       /* the character that ended the line before */
    bool strips_quotes; /* because libcsv is not told of them */
    bool failed;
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

static void on_cell(void *cell, size_t length, void *context)
{
    Splitter *splitter = context;
    char *text = cell;
    if (!text && splitter->builder->table->separator == ' ')
        return;
    splitter->failed = splitter->failed || !check_next_cell(splitter, length);
    if (splitter->strips_quotes && text && length >= 2 && text[0] == '"' &&
        text[length - 1] == '"') {
        length -= 2;
        (++text)[length] = '\0';
    }
    builder_add(splitter->builder, text ? text : "", length);
}

static void on_line_end(int end, void *context)
{
    Splitter *splitter = context;
    const size_t first_line = splitter->line;
    const bool ends_cr_lf =
        end == '\n' && splitter->last_end == '\r' && splitter->builder->width == 0;
    splitter->failed = splitter->failed || !pass_inner_lines(splitter) ||
                       !builder_end_row(splitter->builder, first_line);
    splitter->line += !ends_cr_lf;
    splitter->last_end = end;
}

/* libcsv's buffer grows by small steps, so one that is well past the limit holds a cell that is. */
static bool split_text(Splitter *splitter, const char *text, size_t length)
{
    struct csv_parser *csv = &splitter->csv;
    for (size_t at = 0; at < length; at += STEP_BYTES) {
        const size_t step = MIN(length - at, STEP_BYTES);
        if (csv_parse(csv, text + at, step, on_cell, on_line_end, splitter) != step)
            return fail(splitter->builder->err, "line %zu: %s", splitter->line,
                        csv_strerror(csv_error(csv)));
        const size_t buffered = csv_get_buffer_size(csv);
        if (splitter->failed || !builder_check(splitter->builder, splitter->line) ||
            !check_next_cell(splitter, buffered - MIN(buffered, STEP_BYTES)))
            return false;
    }
    return true;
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

static void choose_dialect(Splitter *splitter, const char *head)
{
    const char named = splitter->builder->options->separator;
    const char separator = (char)(named ? named : dialect_separator(head));
    splitter->builder->table->separator = separator;
    csv_set_delim(&splitter->csv, (unsigned char)separator);
    /* GEO puts quotes round its cells, but does not double those inside them. */
    splitter->strips_quotes = separator == '\t' && g_str_has_prefix(head, "!Series_");
    if (splitter->strips_quotes)
        csv_set_quote(&splitter->csv, '\0');
}

/* Strict mode would refuse 5" inside a cell, so it is on only here, to find a quote left open. */
static bool split_last_row(Splitter *splitter)
{
    struct csv_parser *csv = &splitter->csv;
    csv_set_opts(csv, (unsigned char)(csv_get_opts(csv) | CSV_STRICT | CSV_STRICT_FINI));
    if (csv_fini(csv, on_cell, on_line_end, splitter) != 0)
        return fail_unclosed(splitter, line_of_next_cell(splitter));
    return !splitter->failed;
}

static bool split_input(Splitter *splitter)
{
    g_autoptr(GString) head = g_string_new(NULL);
    if (!read_head(splitter, head))
        return false;
    choose_dialect(splitter, head->str);
    const char *text = head->str;
    for (size_t length = head->len; length > 0;)
        if (!split_text(splitter, text, length) ||
            !input_read(splitter->input, &text, &length, splitter->builder->err))
            return false;
    return split_last_row(splitter);
}

bool delimited_parse(TableBuilder *builder)
{
    const TableOptions *options = builder->options;
    g_autoptr(Input) input =
        input_open(options->path, options->encoding, builder->progress, builder->err);
    if (!input)
        return false;
    Splitter splitter = { .builder = builder, .input = input, .line = 1 };
    csv_init(&splitter.csv, CSV_REPALL_NL | CSV_APPEND_NULL | CSV_EMPTY_IS_NULL);
    const bool ok = split_input(&splitter);
    csv_free(&splitter.csv);
    builder->table->encoding = input_encoding(input);
    return ok;
}
