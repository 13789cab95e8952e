/* The estimates as a table, with a row for each feature of the family's "from" set and a column for
 * each of its "to" set. Under --show kept the other edges are 0, and --filter chooses the rows. The
 * diagonal is 1 for one group's correlations, and else NA. Memory is proportional to the number of
 * features. */
#include "topic/view_table.h"

typedef struct {
    const Listing *listing;
    Family family;
    const bool *listed; /* the rows; NULL for all */
    gsl_matrix *strip;  /* the rows of one row of tiles, with a column for every feature */
    size_t first, count;
} Rows;

static double entry_of(const Listing *listing, const Edge *edge)
{
    const Analysis *analysis = listing->analysis;
    const Cut *cut = &analysis->verdict->decision.cut;
    if (edge->from == edge->to) {
        const bool is_one = analysis->settings.measure->within_one &&
                            !design_compares(analysis->network->test->design) &&
                            fit_varies(analysis->fit, edge->from);
        return is_one ? 1 : NAN;
    }
    if (listing->view.show != SHOW_KEPT || cut_keeps(cut, edge))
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
    const EdgeSource *source = analysis_source(rows->listing->analysis);
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
#pragma omp for schedule(dynamic)
        for (size_t other = 0; other < rows->family.features; other += rows->strip->size1) {
            tile_fill(tile, source, MIN(rows->first, other), MAX(rows->first, other));
            for (size_t place = 0; place < block_size(&tile->block); place++) {
                const Edge edge = tile_edge(tile, place);
                if (edge.from > edge.to)
                    continue;
                const double entry = entry_of(rows->listing, &edge);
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

static void format_row(const void *context, size_t row, const Record *record)
{
    const Rows *rows = context;
    if (!is_listed(rows, row))
        return;
    record_text(record, cohort_feature_name(rows->listing->analysis->cohort, rows->first + row));
    for (size_t column = rows->family.to_start; column < rows->family.features; column++)
        record_number(record, matrix_row(rows->strip, row)[column]);
    record_end(record);
}

static bool write_rows(const TableFile *file, const Rows *rows, Error *err)
{
    size_t listed = 0;
    for (size_t row = 0; row < rows->count; row++)
        listed += is_listed(rows, row);
    if (listed > 0)
        fill_rows(rows);
    return table_file_write(file, format_row, rows, rows->count, rows->strip->size2, err);
}

static void add_header(const Rows *rows, const Record *record)
{
    record_text(record, "feature");
    for (size_t f = rows->family.to_start; f < rows->family.features; f++)
        record_text(record, cohort_feature_name(rows->listing->analysis->cohort, f));
    record_end(record);
}

static bool check_show(const Listing *listing, Error *err)
{
    const ViewSettings *view = &listing->view;
    if (view->show == SHOW_TOP)
        return fail_usage(err, "a matrix is no ranked list; use --threshold top:%zu --show kept",
                          view->show_count);
    return view->show != SHOW_KEPT || listing->analysis->verdict->decision.decides ||
           fail_usage(err, "this threshold keeps no set of edges, so a matrix needs --show all");
}

static bool write_matrix(const FigureInput *input, const char *path, Progress *progress, Error *err)
{
    const Listing *listing = input->listing;
    const EdgeSource *source = analysis_source(listing->analysis);
    const size_t side = source_tile_side(source);
    g_autofree bool *listed = NULL;
    if (!check_show(listing, err) ||
        !listing_filter(listing->analysis, listing->view.filter, &listed, err))
        return false;
    g_autoptr(gsl_matrix) strip = matrix_new(side, source->family.features, err);
    g_auto(TableFile) file = { 0 };
    if (!strip || !view_table_open(&file, listing, path, progress, err))
        return false;
    Rows rows = { listing, source->family, listed, strip, 0, 0 };
    progress_begin(progress, "writing", rows.family.from_end);
    add_header(&rows, &file.record);
    for (; rows.first < rows.family.from_end; rows.first += side) {
        rows.count = MIN(side, rows.family.from_end - rows.first);
        if (!write_rows(&file, &rows, err))
            return false;
    }
    return table_file_commit(&file, err);
}

const ViewTable matrix_table = { "matrix", "the matrix of estimates", write_matrix, false };
