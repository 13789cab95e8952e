#include "read/layout.h"

#include "base/text.h"
#include "read/join.h"
#include "read/orientation.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

enum { NAMES_SHOWN = 3 };

/* "protein" may also stand over a measurement. */
static bool is_titled_as_ids(const Frame *frame, size_t column)
{
    const char *title = frame_title(frame, column);
    if (!vocabulary_names_ids(title))
        return false;
    const ColumnContents contents = frame_contents(frame, column);
    return contents.texts > contents.numbers || vocabulary_has(WORDS_ID_TITLE, title) ||
           vocabulary_has(WORDS_SAMPLE_TITLE, title) ||
           (column == 0 && contents.fractions == 0 &&
            !text_among(title, "protein proteins lipid lipids") &&
            frame_mostly_distinct(frame, column));
}

/* Dates serve as names only if none repeats: two answers in one minute are not one person's. */
static bool holds_names(const Frame *frame, size_t column)
{
    if (!frame_is_text_column(frame, column) ||
        table_declared(frame->table, column)->why_covariate ||
        vocabulary_has(WORDS_DESIGN, frame_title(frame, column)))
        return false;
    return frame_is_date_column(frame, column)
               ? frame_count_distinct(frame, column, frame->rows) == frame->rows
               : frame_mostly_distinct(frame, column);
}

static size_t find_name_column(const Frame *frame)
{
    const size_t width = frame_width(frame);
    if (frame->format.has_names_first)
        return 0;
    const size_t first = frame_numbers_rows(frame, 0) ? 1 : 0;
    if (first == width)
        return NOT_FOUND;
    const bool is_empty = frame_is_empty_column(frame, first);
    if ((!*frame_title(frame, first) && !is_empty) || holds_names(frame, first) ||
        (is_titled_as_ids(frame, first) &&
         !vocabulary_has(WORDS_DESIGN, frame_title(frame, first))))
        return first;
    for (size_t c = first + 1; c < width; c = frame_next_outer(frame, c)) {
        const char *title = frame_title(frame, c);
        if (text_among(title, "id") || vocabulary_has(WORDS_SAMPLE_TITLE, title) ||
            (is_titled_as_ids(frame, c) && frame_mostly_distinct(frame, c)))
            return c;
    }
    if (is_empty && first + 1 < width && holds_names(frame, first + 1))
        return first + 1;
    /* Names that come last must at least be the only text. */
    for (size_t c = first; c + 1 < width; c = frame_next_outer(frame, c))
        if (frame_is_text_column(frame, c))
            return NOT_FOUND;
    return holds_names(frame, width - 1) ? width - 1 : NOT_FOUND;
}

static Orientation columns_if(bool condition)
{
    return condition ? SAMPLES_IN_COLUMNS : SAMPLES_AUTO;
}

static bool settle(Layout *layout, Orientation orientation, const char *evidence)
{
    layout->orientation = orientation;
    layout->evidence = evidence;
    return orientation != SAMPLES_AUTO;
}

static char *first_names(const Names *names, size_t skipped)
{
    g_autoptr(GPtrArray) first = strings_new();
    for (size_t i = 0; i < names_count(names) && first->len < NAMES_SHOWN; i++)
        if (i != skipped && *names_at(names, i))
            g_ptr_array_add(first, text_shorten(names_at(names, i), 20));
    return text_list(first, NAMES_SHOWN);
}

/* What the table would show if no setting named any of its variables. */
static Orientation orient_unaided(TableSides sides)
{
    const char *evidence = NULL;
    sides.mentioned = NULL;
    return orientation_find(&sides, &evidence);
}

static bool orient_alone(const Frame *frame, const ReadOptions *options, Layout *layout, Error *err)
{
    g_autoptr(Names) row_names =
        layout->name_column == NOT_FOUND ? names_new() : frame_labels(frame, layout->name_column);
    const TableSides sides = { frame, layout->name_column, row_names, options->mentioned };
    layout->orientation = orientation_find(&sides, &layout->evidence);
    layout->is_inferred = layout->orientation != SAMPLES_AUTO;
    if (layout->is_inferred) {
        layout->follows_mentions = orient_unaided(sides) != layout->orientation;
        return true;
    }
    const bool has_names = layout->name_column != NOT_FOUND;
    g_autofree char *down = has_names ? first_names(row_names, NOT_FOUND) : g_strdup("row1, row2");
    g_autofree char *across = first_names(frame->columns, layout->name_column);
    size_t columns = 0;
    for (size_t c = 0; c < frame_width(frame); c++)
        columns += c != layout->name_column && *frame_title(frame, c);
    error_set(err, ERROR_DATA, "samples-in",
              "%s: nothing shows whether the samples are the %s rows (%s, ...) or the %s "
              "columns (%s, ...); say --samples-in rows or --samples-in columns",
              frame->table->name, text_count(frame->rows).text, down, text_count(columns).text,
              across);
    err->answers = "rows\ncolumns";
    return false;
}

/* Square and symmetric, or half filled, with ones down the diagonal or the same names both ways. */
static bool is_association_matrix(const Frame *frame)
{
    const size_t n = frame->rows;
    if (n < 2 || frame_width(frame) < n || frame_width(frame) > n + 2)
        return false;
    const size_t skip = frame_width(frame) - n;
    bool ones = n > 2;
    bool same_names = skip > 0;
    for (size_t i = 0; i < n; i++) {
        const double *row = frame->body[i]->numbers + skip;
        for (size_t j = 0; j < i; j++)
            if (fabs(row[j] - frame->body[j]->numbers[skip + i]) > 1e-6 * fabs(row[j]))
                return false;
        ones &= fabs(row[i] - 1) < 1e-6;
        same_names = same_names &&
                     text_equal(row_text(frame->body[i], skip - 1), frame_title(frame, skip + i));
    }
    return ones || same_names;
}

static bool ask_separator(const Frame *frame, Error *err)
{
    g_autofree char *title = text_shorten(frame_title(frame, 0), 40);
    error_set(err, ERROR_DATA, "separator",
              "%s: there is only one column (%s); name what separates the cells in --separator",
              frame->table->name, title);
    for (const char *mark = "|:~^/"; *mark; mark++)
        if (strchr(title, *mark))
            error_offer(err, (char[]){ *mark, '\0' });
    return false;
}

static bool orient_by_sheet(const Frame *frame, const Frame *sheet, const char *id, Layout *layout,
                            Error *err)
{
    SheetKey key = { .orientation = layout->orientation };
    if (!join_find_key(frame, layout->name_column, sheet, id, &key, err))
        return false;
    layout->key_column = key.column;
    return settle(layout, key.orientation, "their names are in the sheet");
}

bool layout_find(const Frame *frame, const Frame *sheet, const ReadOptions *options, Layout *layout,
                 Error *err)
{
    if (frame_width(frame) == 1 && !isfinite(frame->body[frame->rows - 1]->numbers[0]))
        return ask_separator(frame, err);
    if (is_association_matrix(frame))
        return fail(err,
                    "%s: this is a correlation matrix, or one of covariances or distances; give "
                    "the measurements that it was made from",
                    frame->table->name);
    *layout = (Layout){ .name_column = find_name_column(frame), .key_column = NOT_FOUND };
    if (options->id && names_find(frame->columns, options->id) != NOT_FOUND)
        layout->name_column = names_find(frame->columns, options->id);
    else if (options->id && !sheet &&
             !names_require(frame->columns, options->id, "column", &layout->name_column, err))
        return false;
    const bool names_annotation =
        (options->labels && frame->table->declared->len == 0) || options->sample_columns;
    /* A long table has been turned already. */
    const bool is_fixed =
        frame->format.has_names_first && !format_has_sample_columns(&frame->format);
    const bool is_settled =
        settle(layout, is_fixed ? SAMPLES_AUTO : options->orientation, "--samples-in says so") ||
        settle(layout, frame->format.orientation, frame->format.evidence) ||
        settle(layout, columns_if(names_annotation), "the settings name its columns so");
    if (sheet)
        return orient_by_sheet(frame, sheet, options->id, layout, err);
    const bool ids_are_samples = options->id && !vocabulary_has(WORDS_FEATURE_TITLE, options->id);
    return is_settled ||
           settle(layout, ids_are_samples ? SAMPLES_IN_ROWS : SAMPLES_AUTO,
                  "--id names a column") ||
           orient_alone(frame, options, layout, err);
}
