#include "read/summary_rows.h"

#include "base/text.h"
#include "read/vocabulary.h"

#include <math.h>

enum { FEWEST_SUMMED = 4, LONGEST_BLOCK = 12, COLUMNS_JUDGED = 64, FEWEST_IF_ROUNDED = 4 };

typedef enum { SUM, MEAN, SD, POPULATION_SD, SEM, LEAST, MOST, COUNT, STATISTICS } Statistic;

/* Of the numbers in a column's first rows. */
typedef struct {
    size_t rows, nonzero;
    double n, sum, squares, least, most;
} Sums;

/* The rows that another may sum up. */
typedef struct {
    const TableRow *const *rows;
    size_t count;
    Sums *sums; /* for COLUMNS_JUDGED columns, all 0 at first; a longer body may go on from them */
} Body;

static void extend_sums(Sums *sums, Body body, size_t column)
{
    if (sums->rows == 0)
        *sums = (Sums){ .least = INFINITY, .most = -INFINITY };
    for (; sums->rows < body.count; sums->rows++) {
        const TableRow *row = body.rows[sums->rows];
        const double value = column < row->width ? row->numbers[column] : NAN;
        if (isnan(value))
            continue;
        sums->n++;
        sums->nonzero += value != 0;
        sums->sum += value;
        sums->squares += value * value;
        sums->least = MIN(sums->least, value);
        sums->most = MAX(sums->most, value);
    }
}

/* False if the column has too few different values to tell anything by. */
static bool summarise(Body body, size_t column, double statistics[STATISTICS])
{
    Sums *sums = &body.sums[column];
    extend_sums(sums, body, column);
    const double n = sums->n;
    const double sum = sums->sum;
    const double spread = sqrt(fmax(sums->squares - sum * sum / n, 0));
    statistics[SUM] = sum;
    statistics[MEAN] = sum / n;
    statistics[SD] = spread / sqrt(n - 1);
    statistics[POPULATION_SD] = spread / sqrt(n);
    statistics[SEM] = statistics[SD] / sqrt(n);
    statistics[LEAST] = sums->least;
    statistics[MOST] = sums->most;
    statistics[COUNT] = n;
    return sums->nonzero >= FEWEST_SUMMED && sums->least < sums->most;
}

/* A bit for each Statistic of the body that the row holds in every column. Among enough columns the
 * numbers may be rounded, as a spreadsheet shows them. */
static unsigned statistics_held(const TableRow *row, Body body)
{
    const double rounding = row_numbers(row) >= FEWEST_IF_ROUNDED ? 2e-3 : 0;
    unsigned held = (1U << STATISTICS) - 1;
    size_t judged = 0;
    for (size_t c = 0; c < MIN(row->width, COLUMNS_JUDGED) && held; c++) {
        double statistics[STATISTICS];
        if (isnan(row->numbers[c]) || !summarise(body, c, statistics))
            continue;
        /* Balanced codes such as −1, 0 and 1 sum to zero, so a zero is no sign of a total. */
        judged += row->numbers[c] != 0;
        for (unsigned s = 0; s < STATISTICS; s++) {
            const double size = fabs(statistics[s]);
            const double slack = fmin(fmax(rounding, 1e-6) * size, statistics[SD] / 100);
            if (fabs(row->numbers[c] - statistics[s]) > slack)
                held &= ~(1U << s);
        }
    }
    return judged > 1 ? held : 0;
}

/* Whether the row's name, or its only text, is such a word, and no row of the body has it. */
static bool is_called(const TableRow *row, WordList words, Body body)
{
    size_t texts = 0;
    size_t column = 0;
    for (size_t c = row->spelled; c-- > 0;) {
        if (g_ascii_isalpha(*row_text(row, c)) && !text_equal(row_text(row, c), "NA")) {
            texts++;
            column = c;
        }
    }
    const char *word = row_text(row, column);
    if ((texts != 1 && column > 0) || !vocabulary_has(words, word) || !isnan(row->numbers[column]))
        return false;
    for (size_t r = 0; r < body.count; r++)
        if (text_equal(row_text(body.rows[r], column), word))
            return false;
    return true;
}

static bool is_total_or_mean(unsigned held)
{
    return held & (1U << SUM | 1U << MEAN);
}

/* A name such as MAX may be a gene's, so it cannot begin the block. Nor can a row that only holds
 * the least or the greatest values, as a sample's may, unless it is named so too. */
static bool is_block(Body body, size_t length)
{
    bool has_total_or_mean = false;
    for (size_t i = 0; i < length; i++) {
        const TableRow *row = body.rows[body.count + i];
        const unsigned held = statistics_held(row, body);
        const bool is_named = is_called(row, WORDS_STATISTIC, body);
        if (is_total_or_mean(held) || is_called(row, WORDS_SUMMARY, body))
            has_total_or_mean = true;
        else if (i == 0 ? !(held && is_named) : !(held || is_named))
            return false;
    }
    return has_total_or_mean;
}

size_t summary_rows_at_end(const TableRow *const *rows, size_t count)
{
    Sums sums[COLUMNS_JUDGED] = { 0 };
    for (size_t length = MIN(LONGEST_BLOCK, count ? count - 1 : 0); length > 0; length--)
        if (is_block((Body){ rows, count - length, sums }, length))
            return length;
    return 0;
}

bool summary_row_is_first(const TableRow *const *rows, size_t count)
{
    if (count <= FEWEST_SUMMED)
        return false;
    Sums sums[COLUMNS_JUDGED] = { 0 };
    const Body body = { rows + 1, count - 1, sums };
    return is_total_or_mean(statistics_held(rows[0], body)) ||
           (vocabulary_has(WORDS_SUMMARY, row_text(rows[0], 0)) &&
            is_called(rows[0], WORDS_SUMMARY, body));
}
