#include "read/pair_layout.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/dialect.h"

#include <math.h>

/* A third column is no rival to the two best if it has fewer than a tenth of their names. */
enum { RIVAL_SHARE = 10 };

static const char *const end_headings[] = {
    "from source node1 node_1 #node1 gene1 protein1 var1 regulator",
    "to target node2 node_2 gene2 protein2 var2",
};

/* In order of precedence: corrlens's own table has both "kept" and "weight". */
static const char *const flag_headings[] = { "kept", "truth true known gold present edge",
                                             "weight value" };

const char *pair_layout_heading(const PairLayout *layout, size_t column)
{
    return layout->header && column >= layout->shift
               ? row_text(layout->header, column - layout->shift)
               : "";
}

double pair_cell_weight(const TableRow *row, size_t column)
{
    if (column < row->width && !isnan(row->numbers[column]))
        return row->numbers[column];
    const char *cell = row_text(row, column);
    if (text_among(cell, "true yes false no"))
        return text_among(cell, "true yes");
    return dialect_number(cell, DECIMAL_COMMA);
}

static bool is_name(const Names *names, const TableRow *row, size_t column)
{
    return names_find(names, row_text(row, column)) != NOT_FOUND;
}

static size_t headed_column(const PairLayout *layout, const char *headings)
{
    for (size_t c = 0; layout->header && c < layout->header->width; c++)
        if (text_among(row_text(layout->header, c), headings))
            return c + layout->shift;
    return NOT_FOUND;
}

static PairLayout headed_by(const Table *table, size_t row)
{
    const TableRow *header = &table->rows[row];
    const bool is_short = row + 1 < table->count && header[1].width == header->width + 1;
    return (PairLayout){ .header = header, .shift = is_short, .first = row + 1, .flag = NOT_FOUND };
}

static bool has_only_weights(const TableRow *row, size_t from)
{
    for (size_t c = from; c < row->width; c++)
        if (isnan(pair_cell_weight(row, c)) && !dialect_is_missing(row_text(row, c)))
            return false;
    return true;
}

static bool is_heading(const PairLayout *layout, const char *text)
{
    for (size_t c = 0; c < layout->header->width; c++)
        if (text_equal(row_text(layout->header, c), text))
            return true;
    return false;
}

/* Names may be numbers, and then a list has weights below names too. But its first column does
 * not repeat its first row. */
static bool find_matrix(const Table *table, size_t top, const Names *names, PairLayout *out)
{
    *out = headed_by(table, top);
    const TableRow *header = out->header;
    size_t named = 0;
    size_t worded = 0;
    for (size_t c = 0; c < header->width; c++) {
        named += is_name(names, header, c);
        worded += is_name(names, header, c) && isnan(header->numbers[c]);
    }
    if (named < 2 || out->first == table->count)
        return false;
    bool mirrors = table->count - out->first + 1 >= header->width && header[1].width > 2;
    bool labelled = false;
    for (size_t r = out->first; r < table->count; r++) {
        const TableRow *row = &table->rows[r];
        if (!has_only_weights(row, 1))
            return false;
        labelled |= isnan(pair_cell_weight(row, 0));
        mirrors = mirrors && is_heading(out, row_text(row, 0));
    }
    out->has_row_names = labelled || mirrors || out->shift;
    out->is_matrix = (worded >= 2 || mirrors) &&
                     (out->has_row_names || table->count - out->first == header->width);
    return out->is_matrix;
}

static bool find_headed_ends(const Table *table, size_t top, const Names *names, PairLayout *out)
{
    for (size_t row = 0; row <= top; row++) {
        *out = headed_by(table, row);
        for (size_t e = 0; e < 2; e++)
            out->ends[e] = headed_column(out, end_headings[e]);
        if (out->ends[0] == NOT_FOUND || out->ends[1] == NOT_FOUND)
            continue;
        /* They may hold another kind of ID, with the names beside them. */
        for (size_t r = out->first; r < table->count; r++)
            if (is_name(names, &table->rows[r], out->ends[0]))
                return true;
    }
    return false;
}

static size_t widest_row(const Table *table, size_t top)
{
    size_t width = 2;
    for (size_t r = top; r < table->count; r++)
        width = MAX(width, table->rows[r].width);
    return width;
}

static size_t take_most(size_t *hits, size_t width, size_t *count)
{
    size_t best = 0;
    for (size_t c = 1; c < width; c++)
        best = hits[c] > hits[best] ? c : best;
    *count = hits[best];
    hits[best] = 0;
    return best;
}

static bool find_named_ends(const Table *table, size_t top, const Names *names, PairLayout *out,
                            Error *err)
{
    const size_t width = widest_row(table, top);
    g_autofree size_t *hits = NEW(size_t, width);
    for (const TableRow *row = &table->rows[top]; row < table->rows + table->count; row++)
        for (size_t c = 0; !pair_row_is_comment(row, names) && c < row->width; c++)
            hits[c] += is_name(names, row, c);
    size_t counts[3];
    size_t best[3];
    for (size_t i = 0; i < 3; i++)
        best[i] = take_most(hits, width, &counts[i]);
    if (counts[1] == 0)
        return fail_asking(err, "reference",
                           "no two columns hold names of the features, such as %s; each line "
                           "should name the two ends of an edge",
                           names_at(names, names_count(names) - 1));
    if (counts[2] * RIVAL_SHARE >= counts[1])
        return fail(err,
                    "columns %zu, %zu and %zu all hold names of features; head the two ends of an "
                    "edge 'from' and 'to'",
                    best[0] + 1, best[1] + 1, best[2] + 1);
    *out = headed_by(table, top);
    if (is_name(names, out->header, best[0]) || is_name(names, out->header, best[1]) ||
        row_numbers(out->header) > 0 || out->header->width + out->shift <= MAX(best[0], best[1]))
        *out = (PairLayout){ .first = top };
    out->ends[0] = MIN(best[0], best[1]);
    out->ends[1] = MAX(best[0], best[1]);
    return true;
}

/* With no header, a lone number after the names is a weight, as in the DREAM gold standards. */
static size_t find_flag(const Table *table, const Names *names, const PairLayout *layout)
{
    for (size_t i = 0; i < G_N_ELEMENTS(flag_headings); i++) {
        const size_t column = headed_column(layout, flag_headings[i]);
        const TableRow *last = &table->rows[table->count - 1];
        if (column != NOT_FOUND && (i == 0 || !isnan(pair_cell_weight(last, column))))
            return column;
    }
    const size_t next = layout->ends[1] + 1;
    bool is_weight = !layout->header;
    for (const TableRow *row = &table->rows[layout->first]; row < table->rows + table->count; row++)
        is_weight &= pair_row_is_comment(row, names) ||
                     (row_used_width(row) == next + 1 && !isnan(pair_cell_weight(row, next)));
    return is_weight ? next : NOT_FOUND;
}

bool pair_layout_find(const Table *table, const Names *names, PairLayout *out, Error *err)
{
    size_t top = 0;
    while (top + 1 < table->count && pair_row_is_comment(&table->rows[top], names))
        top++;
    if (find_matrix(table, top, names, out))
        return true;
    if (!find_headed_ends(table, top, names, out) && !find_named_ends(table, top, names, out, err))
        return false;
    out->flag = find_flag(table, names, out);
    return true;
}
