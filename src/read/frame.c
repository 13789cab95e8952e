#include "read/frame.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/dialect.h"
#include "read/margins.h"
#include "read/summary_rows.h"
#include "read/titles.h"
#include "read/units.h"

#include <math.h>
#include <string.h>

enum { CELLS_SAMPLED = 128, OUTER_COLUMNS = 64, MOST_LEVELS = 100 };

/* An accent may be a character of its own, so that names which look the same would differ. */
static char *clean_name(const char *text)
{
    g_autofree char *clean = text_clean(text);
    return g_str_is_ascii(clean) ? g_steal_pointer(&clean)
                                 : g_utf8_normalize(clean, -1, G_NORMALIZE_NFC);
}

static void list_skipped(const TableRow *row, GPtrArray *skipped)
{
    g_autofree char *clean = text_clean(row_text(row, 0));
    g_autofree char *start = text_shorten(clean, 24);
    strings_add(skipped, "'%s' on line %zu", start, row->line);
}

static void collect_format(Frame *frame)
{
    const KnownFormat *format = &frame->format;
    const size_t made = format->made_rows ? format->made_rows->len : 0;
    frame->body = NEW(const TableRow *, made + frame->table->count);
    for (size_t i = 0; i < made; i++)
        frame->body[frame->rows++] = format->made_rows->pdata[i];
    for (size_t r = format->header + 1; r < format->end; r++)
        frame->body[frame->rows++] = &frame->table->rows[r];
    frame->label_rows = made + format->label_rows;
}

static void drop_first_rows(Frame *frame, size_t count)
{
    frame->rows -= count;
    for (size_t r = 0; r < frame->rows; r++)
        frame->body[r] = frame->body[r + count];
}

static void drop_summaries(Frame *frame, GPtrArray *skipped)
{
    for (size_t i = 0, count = 1; i < TABLE_HEAD_ROWS && frame->rows > 1 && count > 0; i++) {
        count = margins_is_footnote(frame->body[frame->rows - 1], frame->body[0])
                    ? 1
                    : summary_rows_at_end(frame->body, frame->rows);
        frame->rows -= count;
        for (size_t r = 0; r < count; r++)
            list_skipped(frame->body[frame->rows + r], skipped);
    }
    if (summary_row_is_first(frame->body, frame->rows)) {
        list_skipped(frame->body[0], skipped);
        drop_first_rows(frame, 1);
    }
}

/* The body is the rows from `first` on. */
static void collect_body(Frame *frame, const TableRow *header, size_t first, GPtrArray *notes)
{
    const Table *table = frame->table;
    g_autoptr(GPtrArray) skipped = strings_new();
    frame->body = NEW(const TableRow *, table->count);
    for (size_t r = first; r < table->count; r++) {
        if (margins_is_aside(&table->rows[r], header))
            list_skipped(&table->rows[r], skipped);
        else
            frame->body[frame->rows++] = &table->rows[r];
    }
    drop_summaries(frame, skipped);
    g_autofree char *what = g_strdup_printf("of totals or comments skipped in %s", table->name);
    notes_add_names(notes, skipped, "row", what);
}

/* R writes no name above its row names, so nearly every row then has one cell more. */
static bool header_is_short(const Frame *frame, const TableRow *header)
{
    size_t longer = 0;
    bool used = false;
    for (size_t r = 0; r < frame->rows; r++) {
        longer += frame->body[r]->width == header->width + 1;
        used |= row_used_width(frame->body[r]) > row_used_width(header);
    }
    return used && 2 * longer > frame->rows;
}

char *frame_short_name(const char *name)
{
    if (!g_str_has_suffix(name, ".bam") && !g_str_has_suffix(name, ".sam"))
        return g_strdup(name);
    const char *file = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    return g_strndup(file, strlen(file) - strlen(".bam"));
}

/* Paths are shortened unless it is their folders that tell them apart. */
static void shorten_paths(Frame *frame)
{
    g_autoptr(Names) names = names_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        g_autofree char *name = frame_short_name(frame_title(frame, c));
        if (*name && names_exact(names, name) != NOT_FOUND)
            return;
        names_add(names, name);
    }
    names_free(frame->columns);
    frame->columns = g_steal_pointer(&names);
}

/* Columns past the header's last name count too, if the header reaches them and they are used. */
static void name_columns(Frame *frame, const TableRow *header, bool is_short)
{
    size_t width = row_used_width(header) + is_short;
    for (size_t r = 0; r < frame->rows && width < header->width + is_short; r++)
        if (frame->body[r]->width == header->width + is_short)
            width = MAX(width, row_used_width(frame->body[r]));
    frame->columns = names_new();
    bool has_paths = false;
    if (is_short)
        names_add(frame->columns, "");
    for (size_t c = 0; c + is_short < width; c++) {
        const bool is_spelled = *row_text(header, c) || row_is_blank(header, c);
        g_autofree char *name =
            clean_name(is_spelled ? row_text(header, c) : text_exact(header->numbers[c]).text);
        names_add(frame->columns, name);
        has_paths |= g_str_has_suffix(name, "am");
    }
    if (has_paths)
        shorten_paths(frame);
}

static bool check_rows(const Frame *frame, const TableRow *header, Error *err)
{
    const size_t width = frame_width(frame);
    if (frame->rows == 0 || width == 0)
        return fail(err, "there are no rows under the header");
    for (size_t r = 0; r < frame->rows; r++) {
        const TableRow *row = frame->body[r];
        if (row->width < width || row_used_width(row) > width)
            return fail(err,
                        "line %zu: this row has %zu cell%s but the header on line %zu has %zu; "
                        "look for a missing or stray separator, or name it with --separator",
                        row->line, row->width, text_plural(row->width), header->line, width);
    }
    return true;
}

static void drop_units(Frame *frame, GPtrArray *notes)
{
    if (units_fill_first_row(frame)) {
        strings_add(notes, "%s: skipped line %zu, which gives units.", frame->table->name,
                    frame->body[0]->line);
        drop_first_rows(frame, 1);
    }
    units_take_off(frame, notes);
}

static bool find_rectangle(Frame *frame, GPtrArray *notes, Error *err)
{
    if (!format_find(frame->table, &frame->format, err))
        return false;
    const bool is_known = frame->format.evidence != NULL;
    const TableRow *header = NULL;
    if (is_known) {
        header = &frame->table->rows[frame->format.header];
        collect_format(frame);
    } else {
        const Titles titles = titles_find(frame->table, notes);
        header = titles.header;
        collect_body(frame, header, titles.first_row, notes);
    }
    frame->header_line = header->line;
    const bool is_short = header_is_short(frame, header);
    if (!is_known && margins_header_is_data(header, is_short))
        return fail(err, "line %zu: numbers stand where the header should; add a row of names",
                    header->line);
    name_columns(frame, header, is_short);
    if (!check_rows(frame, header, err))
        return false;
    if (!is_known)
        drop_units(frame, notes);
    return true;
}

static void add_na(Frame *frame, const char *list)
{
    g_auto(GStrv) spellings = g_strsplit(list ? list : "", ",", -1);
    for (size_t i = 0; spellings[i]; i++) {
        double number = 0;
        if (text_to_number(g_strstrip(spellings[i]), &number))
            g_array_append_val(frame->na_numbers, number);
        else
            names_add(frame->na, spellings[i]);
    }
}

Frame *frame_read(const TableOptions *options, const char *na, GPtrArray *notes, Progress *progress,
                  Error *err)
{
    g_autoptr(Frame) frame = NEW(Frame, 1);
    frame->na = names_new();
    frame->na_numbers = g_array_new(FALSE, FALSE, sizeof(double));
    add_na(frame, na);
    frame->table = table_read(options, progress, err);
    if (!frame->table)
        return NULL;
    const char *encoding = frame->table->encoding;
    if (encoding && !options->encoding && !text_contains(encoding, "utf"))
        strings_add(notes,
                    "%s: took the text as %s; if letters look wrong, name another with --encoding.",
                    frame->table->name, encoding);
    if (find_rectangle(frame, notes, err))
        return g_steal_pointer(&frame);
    error_prefix(err, frame->table->name);
    return NULL;
}

void frame_free(Frame *frame)
{
    if (!frame)
        return;
    g_clear_pointer(&frame->format.made_rows, g_ptr_array_unref);
    table_free(frame->table);
    names_free(frame->columns);
    names_free(frame->na);
    g_array_unref(frame->na_numbers);
    g_free(frame->body);
    g_free(frame);
}

char *frame_label(const Frame *frame, size_t row, size_t column)
{
    const char *text = row_text(frame->body[row], column);
    const double number = frame->body[row]->numbers[column];
    return *text || isnan(number) ? clean_name(text) : g_strdup(text_exact(number).text);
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

bool frame_spells_missing(const Frame *frame, const char *text)
{
    return dialect_is_missing(text) ||
           (names_count(frame->na) > 0 && names_find(frame->na, text) != NOT_FOUND);
}

bool frame_is_text(const Frame *frame, size_t row, size_t column)
{
    if (!isnan(frame->body[row]->numbers[column]))
        return false;
    const char *text = row_text(frame->body[row], column);
    return !frame_spells_missing(frame, text) && !dialect_is_near_number(text);
}

Contents frame_contents(const Frame *frame, size_t column)
{
    Contents contents = { 0 };
    for (size_t r = frame->label_rows;
         r < frame->rows && contents.texts + contents.numbers < CELLS_SAMPLED; r++) {
        const double number = frame->body[r]->numbers[column];
        contents.texts += frame_is_text(frame, r, column);
        contents.numbers += isnan(number) ? 0 : 1;
        contents.fractions += number - floor(number) > 0;
    }
    return contents;
}

bool frame_is_text_column(const Frame *frame, size_t column)
{
    const Contents contents = frame_contents(frame, column);
    return contents.texts > contents.numbers;
}

bool frame_is_empty_column(const Frame *frame, size_t column)
{
    const Contents contents = frame_contents(frame, column);
    return contents.texts + contents.numbers == 0;
}

bool frame_mostly_distinct(const Frame *frame, size_t column)
{
    g_autoptr(Names) labels = names_new();
    size_t distinct = 0;
    for (size_t r = 0; r < frame->rows && distinct <= MOST_LEVELS; r++) {
        g_autofree char *label = frame_label(frame, r, column);
        names_add(labels, label);
        distinct += names_exact(labels, label) == r;
    }
    return 5 * distinct >= 4 * frame->rows || distinct > MOST_LEVELS;
}

size_t frame_next_outer(const Frame *frame, size_t column)
{
    const size_t width = frame_width(frame);
    return column + 1 == OUTER_COLUMNS && width > (size_t)2 * OUTER_COLUMNS ? width - OUTER_COLUMNS
                                                                            : column + 1;
}

bool frame_counts_rows(const Frame *frame, size_t column)
{
    const double start = frame->body[0]->numbers[column];
    for (size_t r = 0; r < frame->rows; r++)
        if (frame->body[r]->numbers[column] != start + (double)r)
            return false;
    return start == 0 || start == 1;
}

bool frame_numbers_rows(const Frame *frame, size_t column)
{
    const char *title = frame_title(frame, column);
    if (*title && !g_str_has_prefix(title, "Unnamed:"))
        return (text_equal(title, "X") ||
                text_among(title, "V1 ...1 # row rownames index no no. nr obs")) &&
               frame_counts_rows(frame, column);
    /* With no title there may be gaps, left by rows that were taken out. */
    double previous = -1;
    for (size_t r = 0; r < frame->rows; r++) {
        const double number = frame->body[r]->numbers[column];
        const char *text = row_text(frame->body[r], column);
        if (!(number > previous && number <= 10.0 * (double)frame->rows) ||
            number != floor(number) || (text[0] == '0' && text[1]))
            return false;
        previous = number;
    }
    return true;
}
