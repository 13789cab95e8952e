#include "read/titles.h"

#include "base/text.h"
#include "read/margins.h"

#include <math.h>
#include <string.h>

enum { FEWEST_ROWS = 5, SHORTEST_AXIS = 5, MOST_LEVELS = 4 };

static const TableRow *make_header(Table *table, size_t line, const GPtrArray *titles)
{
    return table_make_row(table, line, (char *const *)titles->pdata, titles->len);
}

static bool is_all_numbers(const TableRow *row)
{
    return row_numbers(row) > 0 && row_numbers(row) == row_filled(row);
}

/* "# a,b" or "# a b" over nothing but numbers; else NULL. "# of cells" is a title as it stands. */
static const TableRow *uncomment(Table *table, const TableRow *row)
{
    const char *first = row_text(row, 0);
    const size_t skip = table->separator == ' ' && text_equal(first, "#") ? 1 : 0;
    const bool is_marked = g_str_has_prefix(first, "# ") && !g_str_has_prefix(first, "# of ");
    if (!(skip || is_marked) || row->width != row[1].width + skip || row_numbers(row) > 0 ||
        row_numbers(row + 1) != row[1].width)
        return NULL;
    g_autoptr(GPtrArray) titles = strings_new();
    for (size_t c = skip; c < row->width; c++)
        strings_add(titles, "%s", row_text(row, c) + (c == 0 ? strlen("# ") : 0));
    return make_header(table, row->line, titles);
}

/* Whether the number is no further from those under it than they are from each other. */
static bool is_like_those_below(const TableRow *row, size_t below, size_t column)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t r = 1; r <= below; r++) {
        least = fmin(least, column < row[r].width ? row[r].numbers[column] : NAN);
        most = fmax(most, column < row[r].width ? row[r].numbers[column] : NAN);
    }
    const double value = row->numbers[column];
    return !(fmax(least - value, value - most) > most - least);
}

static size_t count_rises(const TableRow *row)
{
    size_t rises = 0;
    for (size_t c = 1; c < row->width; c++)
        rises += row->numbers[c] > row->numbers[c - 1];
    return rises;
}

/* Times and wavelengths are in order, as the measurements under them are not. */
static bool is_axis(const TableRow *row)
{
    const size_t rises = count_rises(row);
    return row->width >= SHORTEST_AXIS && (rises == 0 || rises + 1 == row->width) &&
           (count_rises(row + 1) != rises || count_rises(row + 2) != rises) &&
           !margins_repeats_a_cell(row);
}

/* As pandas numbers columns that have no names. */
static bool counts_up(const TableRow *row)
{
    for (size_t c = 1; c < row->width; c++)
        if (row->numbers[c] != row->numbers[c - 1] + 1)
            return false;
    return row->numbers[0] == floor(row->numbers[0]);
}

/* Numbers can be titles too, but then they count up, form an axis or are unlike the data. */
static bool is_bare_matrix(const TableRow *row, size_t below)
{
    if (below < FEWEST_ROWS || !is_all_numbers(row) || row_is_blank(row, 0) ||
        row->width != row[1].width)
        return false;
    size_t alike = 0;
    for (size_t c = 0; c < row->width; c++)
        alike += is_like_those_below(row, MIN(below, TABLE_HEAD_ROWS), c);
    return !counts_up(row) && !is_axis(row) && 10 * alike >= 9 * row->width;
}

static const TableRow *number_columns(Table *table, const TableRow *row)
{
    g_autoptr(GPtrArray) titles = strings_new();
    for (size_t c = 0; c < row->width; c++)
        strings_add(titles, "V%zu", c + 1);
    return make_header(table, row->line, titles);
}

/* pandas writes a row for each level of the titles, and then one with only the title of the row
 * names. The first level repeats, as a header of one level should not. 0 for any other header. */
static size_t count_levels(const TableRow *header, size_t below)
{
    if (!margins_repeats_a_cell(header))
        return 0;
    for (size_t r = 1; r < MIN(below, MOST_LEVELS + 1) && header[r].width == header->width; r++) {
        if (row_used_width(&header[r]) == 1)
            return r > 1 && header[r - 1].spelled == header->width ? r : 0;
        if (row_filled(&header[r]) + 1 < header->width)
            break;
    }
    return 0;
}

static const TableRow *join_levels(Table *table, const TableRow *header, size_t levels)
{
    g_autoptr(GPtrArray) titles = strings_new();
    strings_add(titles, "%s", row_text(&header[levels], 0));
    for (size_t c = 1; c < header->width; c++) {
        GString *title = g_string_new(row_text(header, c));
        for (size_t level = 1; level < levels; level++)
            g_string_append_printf(title, "_%s", row_text(&header[level], c));
        g_ptr_array_add(titles, g_string_free(title, FALSE));
    }
    return make_header(table, header->line, titles);
}

Titles titles_find(Table *table, GPtrArray *notes)
{
    size_t at = margins_header(table);
    if (at > 0 && uncomment(table, &table->rows[at - 1]))
        at--;
    const TableRow *row = &table->rows[at];
    const size_t below = table->count - at - 1;
    if (is_bare_matrix(row, below)) {
        strings_add(notes, "%s: there is no header, so the columns are named V1, V2 and so on.",
                    table->name);
        return (Titles){ number_columns(table, row), at };
    }
    if (at > 0)
        strings_add(notes, "%s: took line %zu as the header and skipped what is above it.",
                    table->name, row->line);
    const size_t levels = count_levels(row, below);
    if (levels > 0) {
        strings_add(notes, "%s: joined the %zu levels of the header into one name for each column.",
                    table->name, levels);
        return (Titles){ join_levels(table, row, levels), at + levels + 1 };
    }
    const TableRow *plain = below > 0 ? uncomment(table, row) : NULL;
    return (Titles){ plain ? plain : row, at + 1 };
}
