#include "read/header.h"

#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_ROWS = 5,
    SHORTEST_AXIS = 5,
    MOST_LEVELS = 4,
    MOST_TEXT_ROWS = 8,
    LINES_OFFERED = 12,
    COLUMNS_JUDGED = 1000
};

bool row_is_comment(const TableRow *row)
{
    const char *first = row_text(row, 0);
    return *first == '#' || *first == '!' || g_str_has_prefix(first, "```") ||
           g_str_has_suffix(first, ":");
}

/* Whether a better header follows, so that `row` is a title, or merged cells that group the names.
 * There are `below` rows under it. */
static bool is_over_header(const TableRow *row, size_t below)
{
    size_t texts = 0;
    while (texts < MIN(below, MOST_TEXT_ROWS) && row_numbers(row + texts + 1) == 0)
        texts++;
    if (texts == below || texts == MOST_TEXT_ROWS)
        return false;
    for (const TableRow *next = row + 1; next <= row + texts; next++)
        if (!row_repeats_a_cell(next) &&
            (row_filled(next) > row_filled(row) + row_is_blank(row, 0) ||
             row_used_width(row) > MAX(next[0].width, next[1].width) ||
             (texts == 1 && row_filled(next) >= row_filled(row) && row_repeats_a_cell(row))))
            return true;
    return false;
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
        if (!row_is_comment(&rows[r]) && (widest_data == 0 || row_filled(&rows[r]) <= widest_data))
            fullest = MAX(fullest, row_filled(&rows[r]));
    return fullest;
}

/* The header is the first row that is as full as the data. A comment counts only if the row
 * after it is data, as in "#gene s1 s2". */
static size_t first_full_row(const Table *table)
{
    size_t first = 0;
    while (first + 1 < table->count && row_is_comment(&table->rows[first + 1]) &&
           row_is_comment(&table->rows[first]))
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
        if (is_full && (!row_is_comment(row) || above_data) && !is_over_header(row, head - r - 1))
            return r;
    }
    return row_is_comment(&table->rows[first]) && first + 1 < head ? first + 1 : first;
}

static const TableRow *make_header(Table *table, size_t line, const GPtrArray *titles)
{
    return table_make_row(table, line, (char *const *)titles->pdata, titles->len, titles->len);
}

/* "# a,b" or "# a b" over nothing but numbers; else NULL. "# of cells" is a title as it stands. */
static const TableRow *uncomment(Table *table, const TableRow *row)
{
    const char *first = row_text(row, 0);
    const size_t skip = table->separator == ' ' && text_equal(first, "#") ? 1 : 0;
    const bool has_hash = g_str_has_prefix(first, "# ") && !g_str_has_prefix(first, "# of ");
    if (!(skip || has_hash) || row->width != row[1].width + skip || row_numbers(row) > 0 ||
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
           !row_repeats_a_cell(row);
}

/* As pandas numbers columns that have no names. */
static bool counts_up(const TableRow *row)
{
    for (size_t c = 1; c < row->width; c++)
        if (row->numbers[c] != row->numbers[c - 1] + 1)
            return false;
    return row->numbers[0] == floor(row->numbers[0]);
}

static bool recurs_below(const TableRow *row, size_t below, size_t column)
{
    for (size_t r = 1; r <= below; r++)
        if (text_equal(row_text(row + r, column), row_text(row, column)))
            return true;
    return false;
}

typedef enum { ROW_OF_TITLES, ROW_OF_DATA, ROW_IN_DOUBT } FirstRow;

/* Numbers can be titles, as years and doses are, but those are in order or have no repeats. */
static bool has_unlikely_titles(const TableRow *row)
{
    bool fractions = false;
    for (size_t c = 0; c < row->width; c++)
        fractions |= row->numbers[c] - floor(row->numbers[c]) > 0;
    const size_t numbers = row_numbers(row);
    const size_t filled = row_filled(row);
    return fractions || (numbers == filled && count_rises(row) + 1 < filled) ||
           (numbers + 1 >= filled && row_repeats_a_cell(row));
}

/* A row is data if its numbers are like those below, and any text in it is a label that recurs. */
static FirstRow judge_first_row(const TableRow *row, size_t below)
{
    if (2 * row_numbers(row) < row_filled(row) || row_is_blank(row, 0) ||
        vocabulary_names_ids(row_text(row, 0)) || (below > 0 && row[1].width == row->width + 1))
        return ROW_OF_TITLES;
    size_t alike = 0;
    size_t new_texts = 0;
    for (size_t c = 0; c < row->width; c++) {
        alike += is_like_those_below(row, below, c);
        new_texts += isnan(row->numbers[c]) && !dialect_is_missing(row_text(row, c)) &&
                     !recurs_below(row, below, c);
    }
    if (below >= FEWEST_ROWS && 10 * alike >= 9 * row->width && !counts_up(row) && !is_axis(row))
        return new_texts == 0 && row->width == row[1].width ? ROW_OF_DATA : ROW_IN_DOUBT;
    return has_unlikely_titles(row) ? ROW_IN_DOUBT : ROW_OF_TITLES;
}

static Header number_columns(Table *table, size_t first_row)
{
    g_autoptr(GPtrArray) titles = strings_new();
    for (size_t c = 0; c < table->rows[first_row].width; c++)
        strings_add(titles, "V%zu", c + 1);
    return (Header){ make_header(table, table->rows[first_row].line, titles), first_row };
}

Header header_made_up(Table *table)
{
    return number_columns(table, first_full_row(table));
}

static bool starts_row_numbers(const TableRow *row, size_t below)
{
    return below > 0 && (row[0].numbers[0] == 0 || row[0].numbers[0] == 1) &&
           row[1].numbers[0] == row[0].numbers[0] + 1;
}

/* pandas writes a row for each level of the titles, each under the level's name. Then comes a row
 * with only the title of the row names, or else the numbered rows. The first level repeats, as a
 * header of one level should not. Returns the number of all those rows, or 1 for a plain header. */
static size_t count_header_rows(const TableRow *header, size_t below)
{
    if (!row_repeats_a_cell(header))
        return 1;
    for (size_t r = 1; r < MIN(below, MOST_LEVELS + 1) && header[r].width == header->width; r++) {
        if (row_used_width(&header[r]) == 1)
            return r > 1 && header[r - 1].spelled == header->width ? r + 1 : 1;
        if (!isnan(header[r].numbers[0]))
            return starts_row_numbers(&header[r], below - r) ? r : 1;
        if (row_filled(&header[r]) + 1 < header->width)
            break;
    }
    return 1;
}

/* A merged cell is stored at its left end, so a blank over a title repeats what is before it. */
static char *join_titles(const TableRow *rows, size_t count, size_t column)
{
    GString *title = g_string_new(NULL);
    for (size_t r = 0; r < count; r++) {
        size_t c = column;
        while (r + 1 < count && c > 1 && row_is_blank(&rows[r], c) &&
               !row_is_blank(&rows[r + 1], c))
            c--;
        g_autofree char *part = row_label(&rows[r], c);
        g_string_append_printf(title, "%s%s", title->len && *part ? "_" : "", part);
    }
    return g_string_free(title, FALSE);
}

/* Of the first column's cells only the last can be its title, as the others name the levels. */
static Header join_levels(Table *table, size_t first, size_t count)
{
    const TableRow *rows = &table->rows[first];
    const size_t end = first + count;
    size_t width = 0;
    size_t corner = 0;
    for (size_t r = 0; r < count; r++) {
        width = MAX(width, rows[r].width);
        corner = row_is_blank(&rows[r], 0) ? corner : r;
    }
    const bool is_numbered = end < table->count && rows[count].numbers[0] == 0 &&
                             starts_row_numbers(&rows[count], table->count - end - 1);
    g_autoptr(GPtrArray) titles = strings_new();
    strings_add(titles, "%s", is_numbered ? "" : row_text(&rows[corner], 0));
    for (size_t c = 1; c < width; c++)
        g_ptr_array_add(titles, join_titles(rows, count, c));
    return (Header){ make_header(table, rows->line, titles), end };
}

Header header_through(Table *table, size_t last_line)
{
    size_t count = 1;
    while (count < table->count && table->rows[count].line <= last_line)
        count++;
    return count > 1 ? join_levels(table, 0, count) : (Header){ table->rows, 1 };
}

void header_offer_lines(const Table *table, Error *err)
{
    for (size_t r = 0; r < MIN(table->count, LINES_OFFERED); r++)
        error_offer(err, text_exact((double)table->rows[r].line).text);
    error_offer(err, "none");
}

static bool ask_about_first_row(const TableRow *row, Error *err)
{
    error_set(err, ERROR_DATA, "header",
              "line %zu: numbers stand where the header should; say --header none if they are "
              "data, or --header %zu if they are names",
              row->line, row->line);
    error_offer(err, "none");
    error_offer(err, text_exact((double)row->line).text);
    return false;
}

/* Whether the titles repeat, and merged cells in the row above tell them apart. */
static bool is_under_groups(const TableRow *row)
{
    if (row[-1].line + 1 != row->line || row_is_comment(row - 1) || !row_repeats_a_cell(row))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t c = 1; c < MIN(row->width, COLUMNS_JUDGED); c++)
        if (!row_is_blank(row, c) && !g_hash_table_add(seen, join_titles(row - 1, 2, c)))
            return false;
    return row_filled(row - 1) > 1;
}

static bool ask_about_groups(const TableRow *row, Error *err)
{
    g_autofree char *both = g_strdup_printf("%zu-%zu", row[-1].line, row->line);
    error_set(err, ERROR_DATA, "header",
              "line %zu: the names repeat, and the line above may group them; say --header %s to "
              "join the two, or --header %zu",
              row->line, both, row->line);
    error_offer(err, both);
    error_offer(err, text_exact((double)row->line).text);
    return false;
}

bool header_find(Table *table, bool may_ask, Header *header, GPtrArray *notes, Error *err)
{
    size_t at = first_full_row(table);
    if (at > 0 && uncomment(table, &table->rows[at - 1]))
        at--;
    const TableRow *row = &table->rows[at];
    const size_t below = MIN(table->count - at - 1, TABLE_HEAD_ROWS);
    const size_t rows = count_header_rows(row, below);
    const FirstRow first = rows > 1 ? ROW_OF_TITLES : judge_first_row(row, below);
    if (at > 0)
        strings_add(notes, "%s: took line %zu as the %s and skipped what is above it.", table->name,
                    row->line, first == ROW_OF_DATA ? "first row" : "header");
    if (first == ROW_OF_DATA) {
        strings_add(notes, "%s: there is no header, so the columns are named V1, V2 and so on.",
                    table->name);
        *header = number_columns(table, at);
    } else if (rows > 1) {
        strings_add(notes, "%s: joined the %zu rows of the header into one name for each column.",
                    table->name, rows);
        *header = join_levels(table, at, rows);
    } else {
        const TableRow *plain = below > 0 ? uncomment(table, row) : NULL;
        *header = (Header){ plain ? plain : row, at + 1 };
    }
    if (may_ask && at > 0 && rows == 1 && first != ROW_OF_DATA && is_under_groups(row))
        return ask_about_groups(row, err);
    return first != ROW_IN_DOUBT || ask_about_first_row(row, err);
}
