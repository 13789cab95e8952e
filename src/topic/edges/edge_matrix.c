#include "topic/edges/edge_matrix.h"

#include "analysis/listing.h"
#include "table/lines.h"

typedef struct {
    Lines lines;
    const Analysis *analysis;
    const bool *listed; /* the rows; NULL for all */
    gsl_matrix *strip;  /* the rows of one row of tiles */
    size_t first, count;
} Rows;

static double entry_of(const Analysis *analysis, const Edge *edge)
{
    const Cut *cut = &analysis->verdict->decision.cut;
    if (edge->from == edge->to) {
        const bool is_one = analysis->settings.measure->within_one &&
                            analysis->cohort->group_count == 1 &&
                            fit_varies(analysis->fit, edge->from);
        return is_one ? 1 : NAN;
    }
    if (analysis->view.show != SHOW_KEPT || cut_keeps(cut, edge))
        return edge->estimate;
    return isnan(edge_strength(edge, cut->ranking)) ? NAN : 0;
}

static void put(const Rows *rows, size_t row, size_t column, double value)
{
    if (row >= rows->first && row < rows->first + rows->count)
        matrix_row(rows->strip, row - rows->first)[column] = value;
}

/* Only tiles above the diagonal exist, so the matrix is symmetric to the bit. */
static void fill_rows(const Rows *rows)
{
    const EdgeSource *source = analysis_source(rows->analysis);
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
#pragma omp for schedule(dynamic)
        for (size_t other = 0; other < source->features; other += rows->strip->size1) {
            tile_fill(tile, source, MIN(rows->first, other), MAX(rows->first, other));
            for (size_t place = 0; place < block_size(&tile->block); place++) {
                const Edge edge = tile_edge(tile, place);
                if (edge.from > edge.to)
                    continue;
                const double entry = entry_of(rows->analysis, &edge);
                put(rows, edge.from, edge.to, entry);
                put(rows, edge.to, edge.from, entry);
            }
        }
    }
}

static bool is_listed(const Rows *rows, size_t row)
{
    return !rows->listed || rows->listed[rows->first + row];
}

static void format_row(const Lines *lines, size_t row, const Record *record)
{
    const Rows *rows = (const Rows *)lines;
    if (!is_listed(rows, row))
        return;
    record_text(record, cohort_feature_name(rows->analysis->cohort, rows->first + row));
    for (size_t column = 0; column < rows->strip->size2; column++)
        record_number(record, matrix_row(rows->strip, row)[column]);
    record_end(record);
}

static bool write_rows(const Rows *rows, Error *err)
{
    size_t listed = 0;
    for (size_t row = 0; row < rows->count; row++)
        listed += is_listed(rows, row);
    if (listed > 0)
        fill_rows(rows);
    return lines_write(&rows->lines, format_row, rows->count, rows->strip->size2, err);
}

static bool write_header(const Rows *rows, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, rows->lines.separator };
    record_text(&record, "feature");
    for (size_t f = 0; f < rows->strip->size2; f++)
        record_text(&record, cohort_feature_name(rows->analysis->cohort, f));
    record_end(&record);
    return output_write(rows->lines.output, text, err);
}

static bool check_show(const Analysis *analysis, Error *err)
{
    const ViewSettings *view = &analysis->view;
    if (view->show == SHOW_TOP)
        return fail_usage(err, "a matrix is no ranked list; use --threshold top:%zu --show kept",
                          view->show_count);
    return view->show != SHOW_KEPT || analysis->verdict->decision.decides ||
           fail_usage(err, "this threshold keeps no set of edges, so a matrix needs --show all");
}

bool edge_matrix_write(const Analysis *analysis, const char *path, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const size_t side = source_tile_side(analysis_source(analysis));
    g_autofree bool *listed = NULL;
    if (!check_show(analysis, err) ||
        !listing_filter(analysis, analysis->view.filter, &listed, err))
        return false;
    g_autoptr(gsl_matrix) strip = matrix_new(side, p, err);
    g_autoptr(Output) output = strip ? output_open(path, &analysis->settings, err) : NULL;
    const char separator = record_separator(analysis->view.format, path);
    Rows rows = { { output, separator, progress }, analysis, listed, strip, 0, 0 };
    progress_begin(progress, "writing", p);
    bool ok = output && write_header(&rows, err);
    for (; ok && rows.first < p; rows.first += side) {
        rows.count = MIN(side, p - rows.first);
        ok = write_rows(&rows, err);
    }
    return ok && output_commit(output, err);
}
