#include "read/stray_rows.h"

#include "read/header.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

enum { LONGEST_GROUP = 500, COLUMNS_JUDGED = 64, LONGEST_FOOT = 12 };

/* The name may stand in either of the first two columns, and may follow a group's: "Ctrl mean". */
static bool is_called(const TableRow *row, WordList words)
{
    for (size_t c = 0; c < 2; c++) {
        const char *name = row_text(row, c);
        const char *space = strrchr(name, ' ');
        if (g_ascii_isalpha(*name) &&
            (vocabulary_has(words, name) || (space && vocabulary_has(words, space))))
            return true;
    }
    return false;
}

/* Whether most numbers of row `end` are, within 1%, the sums or means of those from `first` on. */
static bool sums_up(const Frame *frame, size_t first, size_t end)
{
    size_t judged = 0;
    size_t agreeing = 0;
    for (size_t c = 0; c < MIN(frame_width(frame), COLUMNS_JUDGED); c++) {
        double sum = 0;
        double count = 0;
        for (size_t r = first; r < end; r++) {
            const double value = frame->body[r]->numbers[c];
            sum += isnan(value) ? 0 : value;
            count += isnan(value) ? 0 : 1;
        }
        const double value = frame->body[end]->numbers[c];
        if (isnan(value) || count < 2 || sum == 0)
            continue;
        judged++;
        agreeing += fmin(fabs(value - sum), fabs(value * count - sum)) <= fabs(sum) / 100;
    }
    return agreeing > 1 && 2 * agreeing > judged;
}

/* Each is called a total or a mean, and is that of the rows since the last. Rows such as SD may
 * follow it. Returns the first, or NULL. */
static const TableRow *list_subtotals(const Frame *frame, GString *lines)
{
    const TableRow *found = NULL;
    for (size_t r = 0, first = 0; r < frame->rows && r <= first + LONGEST_GROUP; r++) {
        const TableRow *row = frame->body[r];
        const bool follows = found && r == first;
        if (!is_called(row, WORDS_SUMMARY) && !(follows && is_called(row, WORDS_STATISTIC)))
            continue;
        if (!follows && !sums_up(frame, first, r))
            break; /* The word is a label, as "average" is among ratings. */
        g_string_append_printf(lines, ",%zu", row->line);
        found = found ? found : row;
        first = r + 1;
    }
    return found;
}

static bool spans_lines(const TableRow *row)
{
    for (size_t c = 0; c < row->spelled; c++)
        if (strpbrk(row_text(row, c), "\r\n"))
            return true;
    return false;
}

/* The first row that has a blank line above it, or the number of rows. */
static size_t first_after_gap(const Frame *frame)
{
    const TableRow *const *rows = frame->body;
    size_t r = 1;
    while (r < frame->rows && (rows[r]->line <= rows[r - 1]->line + 1 || spans_lines(rows[r - 1]) ||
                               spans_lines(rows[r])))
        r++;
    return r;
}

static bool name_has_digit(const TableRow *row)
{
    return strpbrk(row_text(row, 0), "0123456789") || !isnan(row->numbers[0]);
}

static bool is_named_unlike_those_above(const Frame *frame, size_t row)
{
    const TableRow *own = frame->body[row];
    bool are_numbered = true;
    for (size_t r = 0; r < row && are_numbered; r++)
        are_numbered = name_has_digit(frame->body[r]);
    return (are_numbered && !name_has_digit(own)) || row_is_comment(own) ||
           vocabulary_has(WORDS_STATISTIC, row_text(own, 0));
}

/* A few last rows with numbers, under the table's only blank line. Returns the first, or NULL. */
static const TableRow *list_foot(const Frame *frame, GString *lines)
{
    const size_t first = first_after_gap(frame);
    const size_t length = frame->rows - first;
    if (length == 0 || length > LONGEST_FOOT || 2 * length > first ||
        !(is_named_unlike_those_above(frame, first) || sums_up(frame, 0, first)))
        return NULL;
    size_t numbers = 0;
    for (size_t r = first; r < frame->rows; r++)
        numbers += row_numbers(frame->body[r]);
    if (numbers == 0)
        return NULL;
    g_string_append_printf(lines, ",%zu-", frame->body[first]->line);
    return frame->body[first];
}

bool stray_rows_check(const Frame *frame, Error *err)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    const TableRow *subtotal = list_subtotals(frame, lines);
    const TableRow *foot = list_foot(frame, lines);
    if (!subtotal && !foot)
        return true;
    error_set(err, ERROR_DATA, "skip",
              "line %zu: %s; say --skip %s to leave such rows out, or --skip none if they are data",
              (subtotal ? subtotal : foot)->line,
              subtotal ? "this row sums up those above it"
                       : "the rows from here on stand apart from the table, as notes do",
              lines->str + 1);
    error_offer(err, lines->str + 1);
    error_offer(err, "none");
    return false;
}
