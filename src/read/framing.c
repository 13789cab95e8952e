#include "read/framing.h"

#include "base/memory.h"
#include "read/header.h"
#include "read/list_offer.h"
#include "read/stray_rows.h"
#include "read/summary_rows.h"
#include "read/survey.h"
#include "read/units.h"
#include "read/vocabulary.h"

#include <string.h>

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
    for (size_t r = format->first_row; r < format->end; r++)
        frame->body[frame->rows++] = &frame->table->rows[r];
    frame->covariate_rows = made + format->covariate_rows;
}

/* Read counters add tallies such as __no_feature under the genes. */
static bool is_comment_or_tally(const TableRow *row, const TableRow *header)
{
    const char *first = row_text(row, 0);
    if ((first[0] == '_' || first[0] == 'N') && first[1] == '_')
        return vocabulary_has(WORDS_SUMMARY, first);
    return (row->width == 1 || 2 * row->width <= header->width + 1) && row_is_comment(row);
}

static bool is_footnote(const TableRow *row, const TableRow *first_row)
{
    const char *first = row_text(row, 0);
    if (row_is_blank(row, 0) && !row_is_blank(first_row, 0) && row_numbers(first_row) > 0)
        return row_numbers(row) == 0 && 2 * row_filled(row) <= row_filled(first_row);
    return row_used_width(row) == 1 && first_row->width > 1 &&
           (row_is_comment(row) || strstr(first, ": ") ||
            strchr(first, ' ') != strrchr(first, ' '));
}

static void drop_summaries(Frame *frame, GPtrArray *skipped)
{
    for (size_t i = 0, count = 1; i < TABLE_HEAD_ROWS && frame->rows > 1 && count > 0; i++) {
        count = is_footnote(frame->body[frame->rows - 1], frame->body[0])
                    ? 1
                    : summary_rows_at_end(frame->body, frame->rows);
        frame->rows -= count;
        for (size_t r = 0; r < count; r++)
            list_skipped(frame->body[frame->rows + r], skipped);
    }
    if (summary_row_is_first(frame->body, frame->rows)) {
        list_skipped(frame->body[0], skipped);
        frame_drop_first_rows(frame, 1);
    }
}

/* The body is the rows from `first` on. */
static void collect_body(Frame *frame, const TableRow *header, size_t first, GPtrArray *notes)
{
    const Table *table = frame->table;
    g_autoptr(GPtrArray) skipped = strings_new();
    frame->body = NEW(const TableRow *, table->count);
    for (size_t r = first; r < table->count; r++) {
        if (is_comment_or_tally(&table->rows[r], header))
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
    const size_t named = row_used_width(header);
    size_t longer = 0;
    bool used = false;
    for (size_t r = 0; r < frame->rows; r++) {
        longer += frame->body[r]->width == header->width + 1;
        used |= frame->body[r]->width > named && row_used_width(frame->body[r]) > named;
    }
    return used && 2 * longer > frame->rows;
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
    bool has_paths = false;
    if (is_short)
        names_add(frame->columns, "");
    for (size_t c = 0; c + is_short < width; c++) {
        g_autofree char *name = row_label(header, c);
        names_add(frame->columns, name);
        has_paths |= g_str_has_suffix(name, "am");
    }
    if (has_paths)
        shorten_paths(frame);
}

static bool fits_header(const Frame *frame, size_t row)
{
    const size_t width = frame_width(frame);
    const TableRow *own = frame->body[row];
    return own->width == width || (own->width > width && row_used_width(own) <= width);
}

/* Leaving out all that follows is offered only where hardly any of it fits. */
static bool ask_about_ragged_row(const Frame *frame, size_t first, const char *skip, Error *err)
{
    const TableRow *row = frame->body[first];
    error_set(err, ERROR_DATA, frame->is_sheet ? NULL : "header",
              "line %zu: this row has %zu cell%s but the header on line %zu has %zu; look for a "
              "missing or stray separator%s",
              row->line, row->width, text_plural(row->width), frame->header_line,
              frame_width(frame),
              frame->is_sheet
                  ? ""
                  : ", or name the --separator, the line of the --header, or lines to --skip");
    size_t fitting = 0;
    for (size_t r = first; r < frame->rows; r++)
        fitting += fits_header(frame, r);
    g_autofree char *lines = g_strdup_printf("%zu%s", row->line, fitting == 0 ? "-" : "");
    if (first > 0 || 2 * fitting > frame->rows)
        list_offer(err, "skip", skip, lines);
    header_offer_lines(frame->table, err);
    return false;
}

static bool check_rows(const Frame *frame, const FrameOptions *options, Error *err)
{
    if (frame->rows == 0 || frame_width(frame) == 0)
        return fail(err, "there are no rows under the header");
    for (size_t r = 0; r < frame->rows; r++)
        if (!fits_header(frame, r))
            return ask_about_ragged_row(frame, r, options->skip, err);
    return true;
}

static void drop_units(Frame *frame, GPtrArray *notes)
{
    if (units_fill_first_row(frame)) {
        strings_add(notes, "%s: skipped line %zu, which gives units.", frame->table->name,
                    frame->body[0]->line);
        frame_drop_first_rows(frame, 1);
    }
    units_take_off(frame, notes);
}

static bool fit_rows(Frame *frame, const TableRow *titles, const FrameOptions *options, Error *err)
{
    frame->header_line = titles->line;
    name_columns(frame, titles, header_is_short(frame, titles));
    return check_rows(frame, options, err);
}

static bool choose_header(Table *table, const FrameOptions *options, Header *header,
                          GPtrArray *notes, Error *err)
{
    if (options->has_no_header)
        *header = header_made_up(table);
    else if (options->header.first == 0)
        return header_find(table, !options->is_sheet, header, notes, err) ||
               (options->is_sheet &&
                fail(err, "line %zu: numbers stand where the header should; add a row of names",
                     header->titles->line));
    else if (table->rows[0].line <= options->header.last)
        *header = header_through(table, options->header.last);
    else
        return fail(err, "line %zu, which --header names, is empty or skipped",
                    options->header.first);
    return true;
}

static bool find_rectangle(Frame *frame, const FrameOptions *options, GPtrArray *notes, Error *err)
{
    Table *table = frame->table;
    if (!options->has_no_header && options->header.first == 0 &&
        !format_find(table, &frame->format, err))
        return false;
    if (frame->format.evidence) {
        collect_format(frame);
        if (!fit_rows(frame, &table->rows[frame->format.header], options, err))
            return false;
        survey_recognise(frame);
        return true;
    }
    Header header;
    if (!choose_header(table, options, &header, notes, err))
        return false;
    collect_body(frame, header.titles, header.first_row, notes);
    if (!fit_rows(frame, header.titles, options, err))
        return false;
    survey_recognise(frame);
    drop_units(frame, notes);
    return options->has_skip || options->is_sheet || table->package || stray_rows_check(frame, err);
}

Frame *frame_find(Table *table, const FrameOptions *options, GPtrArray *notes, Error *err)
{
    g_autoptr(Frame) frame = frame_new(table, options->na);
    frame->is_sheet = options->is_sheet;
    if (!table->package)
        table_drop_empty_columns(table);
    if (find_rectangle(frame, options, notes, err))
        return g_steal_pointer(&frame);
    error_prefix(err, table->name);
    table_show_corner(table, err);
    return NULL;
}
