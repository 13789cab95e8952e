#include "read/margins.h"

#include "base/text.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

static bool is_marked(const TableRow *row)
{
    const char *first = row_text(row, 0);
    return *first == '#' || *first == '!' || g_str_has_prefix(first, "```") ||
           g_str_has_suffix(first, ":");
}

bool margins_repeats_a_cell(const TableRow *row)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t c = 0; c < row->spelled; c++)
        if (row->texts[c] && !g_hash_table_add(seen, row->texts[c]))
            return true;
    return false;
}

/* Whether `next` is the header, and `row` a title or merged cells that group its names. */
static bool is_over_header(const TableRow *row, const TableRow *next)
{
    if (row_numbers(next) > 0 || row_numbers(next + 1) == 0 || margins_repeats_a_cell(next))
        return false;
    return row_filled(next) > row_filled(row) + row_is_blank(row, 0) ||
           row_used_width(row) > MAX(next[0].width, next[1].width) ||
           (row_filled(next) >= row_filled(row) && margins_repeats_a_cell(row));
}

/* The most cells that one of the rows fills. A long title that spaces split does not count. */
static size_t fullest_row(const TableRow *rows, size_t count)
{
    size_t widest_data = 0;
    for (size_t r = 0; r < count; r++)
        if (row_numbers(&rows[r]) > 0)
            widest_data = MAX(widest_data, rows[r].width);
    size_t fullest = 0;
    for (size_t r = 0; r < count; r++)
        if (!is_marked(&rows[r]) && (widest_data == 0 || row_filled(&rows[r]) <= widest_data))
            fullest = MAX(fullest, row_filled(&rows[r]));
    return fullest;
}

/* The header is the first row that is as full as the data. A marked row counts only if the row
 * after it is data, as in "#gene s1 s2". */
size_t margins_header(const Table *table)
{
    size_t first = 0;
    while (first + 1 < table->count && is_marked(&table->rows[first + 1]) &&
           is_marked(&table->rows[first]))
        first++;
    const size_t head = MIN(table->count, first + TABLE_HEAD_ROWS);
    const size_t fullest = fullest_row(table->rows + first, head - first);
    for (size_t r = first; r + 1 < head; r++) {
        const TableRow *row = &table->rows[r];
        const TableRow *next = row + 1;
        const size_t filled = row_filled(row);
        const bool above_data = next->width == row->width && filled >= fullest &&
                                (row_numbers(next) > 0 || 2 * row_filled(next) <= filled);
        const bool is_full =
            2 * filled > fullest || (row_is_blank(row, 0) && filled + 1 == fullest);
        if (is_full && (!is_marked(row) || above_data) &&
            !(r + 2 < head && is_over_header(row, next)))
            return r;
    }
    return is_marked(&table->rows[first]) && first + 1 < head ? first + 1 : first;
}

bool margins_is_aside(const TableRow *row, const TableRow *header)
{
    const char *first = row_text(row, 0);
    if (g_str_has_prefix(first, "__") || g_str_has_prefix(first, "N_"))
        return vocabulary_has(WORDS_SUMMARY, first);
    return is_marked(row) && (row->width == 1 || 2 * row->width <= header->width + 1);
}

bool margins_is_footnote(const TableRow *row, const TableRow *first_row)
{
    const char *first = row_text(row, 0);
    return row_used_width(row) == 1 && first_row->width > 1 &&
           (is_marked(row) || strstr(first, ": ") || strchr(first, ' ') != strrchr(first, ' '));
}

bool margins_header_is_data(const TableRow *header, bool is_short)
{
    if (is_short || row_is_blank(header, 0) || vocabulary_names_ids(row_text(header, 0)))
        return false;
    bool fractions = false;
    bool rising = true;
    for (size_t c = 0; c < header->width; c++) {
        fractions |= header->numbers[c] - floor(header->numbers[c]) > 0;
        rising &= c == 0 || !(header->numbers[c] <= header->numbers[c - 1]);
    }
    const size_t numbers = row_numbers(header);
    const size_t filled = row_filled(header);
    return (fractions && 2 * numbers >= filled) || (numbers == filled && !rising) ||
           (numbers + 1 >= filled && margins_repeats_a_cell(header));
}
