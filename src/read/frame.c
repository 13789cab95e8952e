#include "read/frame.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { CELLS_SAMPLED = 128, OUTER_COLUMNS = 64, MOST_LEVELS = 100 };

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

Frame *frame_new(Table *table, const char *na)
{
    Frame *frame = NEW(Frame, 1);
    frame->table = table;
    frame->columns = names_new();
    frame->na = names_new();
    frame->na_numbers = g_array_new(FALSE, FALSE, sizeof(double));
    add_na(frame, na);
    return frame;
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

void frame_drop_first_rows(Frame *frame, size_t count)
{
    frame->rows -= count;
    for (size_t r = 0; r < frame->rows; r++)
        frame->body[r] = frame->body[r + count];
}

void frame_take_label_row(Frame *frame)
{
    for (size_t c = 0; c < frame_width(frame); c++)
        if (frame_is_text(frame, 0, c) &&
            !text_equal(row_text(frame->body[0], c), frame_title(frame, c)))
            table_declare(frame->table, c)->label =
                table_keep_text(frame->table, row_text(frame->body[0], c));
    frame_drop_first_rows(frame, 1);
}

char *frame_label(const Frame *frame, size_t row, size_t column)
{
    return row_label(frame->body[row], column);
}

Names *frame_labels(const Frame *frame, size_t column)
{
    Names *labels = names_new();
    for (size_t r = 0; r < frame->rows; r++) {
        g_autofree char *made = NULL;
        names_add(labels, row_label_in(frame->body[r], column, &made));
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

ColumnContents frame_contents(const Frame *frame, size_t column)
{
    ColumnContents contents = { 0 };
    for (size_t r = frame->covariate_rows;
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
    const ColumnContents contents = frame_contents(frame, column);
    return contents.texts > contents.numbers;
}

bool frame_is_empty_column(const Frame *frame, size_t column)
{
    const ColumnContents contents = frame_contents(frame, column);
    return contents.texts + contents.numbers == 0;
}

bool frame_is_date_column(const Frame *frame, size_t column)
{
    size_t r = 0;
    while (r + 1 < MIN(frame->rows, CELLS_SAMPLED) && row_is_blank(frame->body[r], column))
        r++;
    return dialect_is_date(row_text(frame->body[r], column));
}

size_t frame_count_distinct(const Frame *frame, size_t column, size_t most)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t r = 0; r < frame->rows && g_hash_table_size(seen) <= most; r++)
        g_hash_table_add(seen, frame_label(frame, r, column));
    return g_hash_table_size(seen);
}

bool frame_mostly_distinct(const Frame *frame, size_t column)
{
    const size_t distinct = frame_count_distinct(frame, column, MOST_LEVELS);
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

char *frame_short_name(const char *name)
{
    if (!g_str_has_suffix(name, ".bam") && !g_str_has_suffix(name, ".sam"))
        return g_strdup(name);
    const char *file = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    return g_strndup(file, strlen(file) - strlen(".bam"));
}
