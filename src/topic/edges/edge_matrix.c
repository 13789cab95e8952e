#include "topic/edges/edge_matrix.h"

#include "topic/view_table.h"

enum { MOST_HELD = 1 << 24 }; /* entries */

/* The rows that are being written. */
typedef struct {
    const Listing *listing;
    Family family;
    const Ordering *columns;
    const size_t *features; /* of the rows */
    size_t count;
    gsl_matrix *strip; /* their entries, with a column for every feature */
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

static size_t feature_at(const Ordering *order, size_t start, size_t position)
{
    return order ? order->features[position] : start + position;
}

/* `row_of` has each feature's row of the strip, or NULL. */
static void copy_tile(const Listing *listing, const Tile *tile, double *const *row_of)
{
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        if (edge.from <= edge.to && row_of[edge.from])
            row_of[edge.from][edge.to] = entry_of(listing, &edge);
        if (edge.from < edge.to && row_of[edge.to])
            row_of[edge.to][edge.from] = entry_of(listing, &edge);
    }
}

/* Only tiles above the diagonal exist, so the matrix is symmetric to the bit. */
static void fill_rows(const Rows *rows, const Progress *progress)
{
    const EdgeSource *source = analysis_source(rows->listing->analysis);
    const size_t side = source_tile_side(source);
    const size_t across = (rows->family.features + side - 1) / side;
    g_autofree double **row_of = NEW(double *, rows->family.features);
    g_autofree bool *has_rows = NEW(bool, across);
    for (size_t row = 0; row < rows->count; row++) {
        row_of[rows->features[row]] = matrix_row(rows->strip, row);
        has_rows[rows->features[row] / side] = true;
    }
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
        tile->least_key = rows->listing->view.show == SHOW_KEPT ? 0 : ESTIMATES_ONLY;
#pragma omp for schedule(dynamic) collapse(2)
        for (size_t a = 0; a < across; a++)
            for (size_t b = 0; b < across; b++) {
                if (!has_rows[a] || (has_rows[b] && b < a) || progress_cancelled(progress))
                    continue;
                tile_fill(tile, source, MIN(a, b) * side, MAX(a, b) * side);
                copy_tile(rows->listing, tile, row_of);
            }
    }
}

static void format_row(const void *context, size_t row, const Record *record)
{
    const Rows *rows = context;
    const double *entries = matrix_row(rows->strip, row);
    record_text(record, cohort_feature_name(rows->listing->analysis->cohort, rows->features[row]));
    for (size_t c = 0; c < family_to_count(rows->family); c++)
        record_number(record, entries[feature_at(rows->columns, rows->family.to_start, c)]);
    record_end(record);
}

static void add_header(const Rows *rows, const Record *record)
{
    record_text(record, "feature");
    for (size_t c = 0; c < family_to_count(rows->family); c++)
        record_text(record,
                    cohort_feature_name(rows->listing->analysis->cohort,
                                        feature_at(rows->columns, rows->family.to_start, c)));
    record_end(record);
}

/* The features that --filter chooses, in order; or NULL on failure. */
static GArray *choose_rows(const Listing *listing, const Ordering *order, Error *err)
{
    g_autofree bool *listed = NULL;
    if (!listing_filter(listing->analysis, listing->view.filter, &listed, err))
        return NULL;
    GArray *features = indices_new();
    for (size_t row = 0; row < analysis_source(listing->analysis)->family.from_end; row++) {
        const size_t feature = feature_at(order, 0, row);
        if (!listed || listed[feature])
            g_array_append_val(features, feature);
    }
    return features;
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

bool edge_matrix_write(const Listing *listing, const Ordering *rows, const Ordering *columns,
                       const char *path, Progress *progress, Error *err)
{
    const EdgeSource *source = analysis_source(listing->analysis);
    const size_t p = source->family.features;
    const size_t height =
        rows ? MIN(MAX(MOST_HELD / p, 1), source->family.from_end) : source_tile_side(source);
    g_autoptr(GArray) features = check_show(listing, err) ? choose_rows(listing, rows, err) : NULL;
    g_autoptr(gsl_matrix) strip = features ? matrix_new(height, p, err) : NULL;
    g_auto(TableFile) file = { 0 };
    if (!strip || !view_table_open(&file, listing, path, progress, err))
        return false;
    Rows part = { listing, source->family, columns, .strip = strip };
    progress_begin(progress, "writing", features->len);
    add_header(&part, &file.record);
    for (size_t first = 0; first < features->len; first += height) {
        part.features = &g_array_index(features, size_t, first);
        part.count = MIN(height, features->len - first);
        fill_rows(&part, progress);
        if (!progress_check(progress, err) ||
            !table_file_write(&file, format_row, &part, part.count, p, err))
            return false;
    }
    return table_file_commit(&file, err);
}
