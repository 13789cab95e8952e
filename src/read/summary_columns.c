#include "read/summary_columns.h"

#include "base/memory.h"

#include <math.h>

enum {
    FEWEST_ROWS = 8,
    ROWS_PROBED = 32,
    ROWS_CONFIRMED = 256,
    MANY_COLUMNS = 100,
    MOST_WITH_GAPS = 1000
};
static const double slack = 1e-5;

/* The columns from `start` up to `end`, summed and divided by `divisor`. */
typedef struct {
    size_t start, end;
    double divisor;
} Run;

static double value_at(const Frame *frame, size_t row, size_t column)
{
    const double value = frame->body[row]->numbers[column];
    return isnan(value) ? 0 : value;
}

static size_t spread_row(const Frame *frame, size_t k, size_t count)
{
    return frame->covariate_rows + index_spread(k, count, frame->rows - frame->covariate_rows);
}

static bool lacks(const Frame *frame, size_t row, size_t column)
{
    return column != NOT_FOUND && isnan(frame->body[row]->numbers[column]);
}

/* A weighted sum down each column, its fingerprint, accumulated across them. A column that is the
 * sum of others has the sum of their fingerprints, so one subtraction tries a run. It leaves out
 * the rows that lack the column `needed`, which may be NOT_FOUND. */
static double *accumulate_prints(const Frame *frame, size_t needed)
{
    double *prints = NEW(double, frame_width(frame) + 1);
    for (size_t k = 0; k < ROWS_PROBED; k++) {
        const size_t row = spread_row(frame, k, ROWS_PROBED);
        const double weight = 2 + sin((double)(k * k));
        for (size_t c = 0; !lacks(frame, row, needed) && c < frame_width(frame); c++)
            prints[c + 1] += weight * value_at(frame, row, c);
    }
    for (size_t c = 0; c < frame_width(frame); c++)
        prints[c + 1] += prints[c];
    return prints;
}

/* A column that may sum up others, and the fingerprints to try it by. */
typedef struct {
    size_t column;
    size_t needed; /* the same if its gaps are passed over; NOT_FOUND if they count as 0 */
    const double *prints;
} Candidate;

/* Sparse columns agree by chance, and a copy of one column sums up nothing. Columns near one large
 * value all look like each other's mean, so the misses must be small beside the changes too. */
static bool is_confirmed(const Frame *frame, Candidate candidate, Run run)
{
    const size_t column = candidate.column;
    const size_t count = MIN(frame->rows - frame->covariate_rows, ROWS_CONFIRMED);
    size_t judged = 0;
    size_t telling = 0;
    double misses = 0;
    double changes = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t row = spread_row(frame, k, count);
        if (lacks(frame, row, candidate.needed))
            continue;
        judged++;
        const double value = value_at(frame, row, column);
        double sum = 0;
        double size = 0;
        bool is_copied = false;
        for (size_t c = run.start; c < run.end; c++) {
            sum += value_at(frame, row, c);
            size += fabs(value_at(frame, row, c));
            changes += fabs(value_at(frame, row, c) - value_at(frame, frame->covariate_rows, c));
            is_copied |= value_at(frame, row, c) == value;
        }
        if (fabs(sum - value * run.divisor) > slack * size)
            return false;
        misses += fabs(sum - value * run.divisor);
        telling += !is_copied && value != value_at(frame, frame->covariate_rows, column);
    }
    return judged >= FEWEST_ROWS && 4 * telling >= count && misses <= changes / 100;
}

/* A run starts and ends among the `outer` columns, and lies to one side of the candidate. */
static bool sums_up_a_run(const Frame *frame, const GArray *outer, Candidate candidate)
{
    const size_t column = candidate.column;
    const double *prints = candidate.prints;
    const double print = prints[column + 1] - prints[column];
    size_t tries = ROWS_PROBED; /* a table of copies would match everywhere */
    for (size_t s = 0; s < outer->len && print != 0; s++) {
        const size_t start = indices_at(outer, s);
        const size_t limit = start <= column ? column : frame_width(frame);
        for (size_t e = s + 1; e < outer->len && indices_at(outer, e) < limit; e++) {
            const size_t last = indices_at(outer, e);
            const double sum = prints[last + 1] - prints[start];
            const bool is_sum = fabs(sum - print) <= slack * fabs(sum);
            const Run run = { start, last + 1, is_sum ? 1 : (double)(last + 1 - start) };
            if (fabs(sum - print * run.divisor) > slack * fabs(sum))
                continue;
            if (is_confirmed(frame, candidate, run))
                return true;
            if (--tries == 0)
                return false;
        }
    }
    return false;
}

/* A score is often left empty where one of its items is. */
static bool sums_up_around_gaps(const Frame *frame, const GArray *outer, size_t column)
{
    bool has_gaps = false;
    for (size_t k = 0; k < ROWS_CONFIRMED; k++)
        has_gaps |= lacks(frame, spread_row(frame, k, ROWS_CONFIRMED), column);
    g_autofree double *prints = has_gaps ? accumulate_prints(frame, column) : NULL;
    return prints && sums_up_a_run(frame, outer, (Candidate){ column, column, prints });
}

bool *summary_columns_find(const Frame *frame, bool allows_gaps)
{
    bool *is_summary = NEW(bool, frame_width(frame));
    if (frame->rows < frame->covariate_rows + FEWEST_ROWS)
        return is_summary;
    g_autofree double *prints = accumulate_prints(frame, NOT_FOUND);
    allows_gaps &= frame_width(frame) <= MOST_WITH_GAPS;
    g_autoptr(GArray) outer = indices_new();
    for (size_t c = 0; c < frame_width(frame); c = frame_next_outer(frame, c))
        g_array_append_val(outer, c);
#pragma omp parallel for schedule(dynamic, 8) if (outer->len > MANY_COLUMNS)
    for (size_t k = 0; k < outer->len; k++) {
        const size_t c = indices_at(outer, k);
        is_summary[c] = sums_up_a_run(frame, outer, (Candidate){ c, NOT_FOUND, prints }) ||
                        (allows_gaps && sums_up_around_gaps(frame, outer, c));
    }
    return is_summary;
}
