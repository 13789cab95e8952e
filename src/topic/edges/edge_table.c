#include "topic/edges/edge_table.h"

#include "analysis/edge_batch.h"
#include "topic/edges/edge_matrix.h"
#include "topic/edges/graphml.h"
#include "topic/view_table.h"

/* The edges come from `list`, or from `batch`; with neither, all of them stream in pair order. */
typedef struct {
    const TableFile *file;
    const Analysis *analysis;
    const EdgeList *list;
    EdgeBatch *batch;
    Correction *correction;
    const bool *touching; /* the features that --filter matches; NULL for all */
    const Cut *cut;       /* that an edge must pass; may be NULL */
    bool is_graph;
    bool drops_isolated;
} EdgeWriter;

static bool is_written(const EdgeWriter *writer, const Edge *edge)
{
    return (!writer->touching || writer->touching[edge->from] || writer->touching[edge->to]) &&
           (!writer->cut || cut_keeps(writer->cut, edge)) &&
           (!writer->batch || !isnan(edge_strength(edge, writer->batch->selection.ranking))) &&
           !(writer->is_graph && isnan(edge->estimate));
}

static void format_edge(const void *context, size_t item, const Record *record)
{
    const EdgeWriter *writer = context;
    const Edge edge =
        writer->batch ? edge_batch_at(writer->batch, item) : writer->list->edges[item];
    if (!is_written(writer, &edge))
        return;
    const EdgeRow row = edge_row(writer->analysis, writer->correction, &edge);
    if (writer->is_graph)
        graphml_edge(record->text, &writer->file->columns, &row);
    else
        columns_record(&writer->file->columns, &row, record);
}

static bool write_edges(const EdgeWriter *writer, Error *err)
{
    const size_t count = writer->batch ? writer->batch->count : writer->list->count;
    return table_file_write(writer->file, format_edge, writer, count, writer->file->columns.count,
                            err);
}

/* Makes the adjusted p-values exact from the key `weakest` up, unless that has been done. */
static bool adjust(EdgeWriter *writer, double weakest, Error *err)
{
    if (!writer->correction)
        writer->correction =
            analysis_correction(writer->analysis, weakest, writer->file->progress, err);
    return writer->correction != NULL;
}

/* The edges of one row of tiles, in pair order. Returns their number. */
static size_t fill_strip(const EdgeSource *source, size_t first, Edge *edges)
{
    const Family family = source->family;
    const size_t side = source_tile_side(source);
    const size_t before = family_pairs_before(family, first);
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
#pragma omp for schedule(dynamic)
        for (size_t column = first; column < family.features; column += side) {
            tile_fill(tile, source, first, column);
            for (size_t place = 0; place < block_size(&tile->block); place++) {
                const Edge edge = tile_edge(tile, place);
                if (family_has(family, edge.from, edge.to))
                    edges[family_index(family, edge.from, edge.to) - before] = edge;
            }
        }
    }
    return family_pairs_before(family, first + side) - before;
}

static bool stream_edges(EdgeWriter *writer, Error *err)
{
    const Cut *cut = writer->cut;
    if (!adjust(writer, cut && cut->ranking == BY_KEY ? cut->least : 0, err))
        return false;
    const EdgeSource *source = analysis_source(writer->analysis);
    const size_t side = source_tile_side(source);
    g_autofree Edge *strip = NEW_LARGE(Edge, family_pairs_before(source->family, side), err);
    progress_begin(writer->file->progress, "writing", family_size(source->family));
    bool ok = strip != NULL;
    for (size_t first = 0; ok && first < source->family.from_end; first += side) {
        EdgeWriter part = *writer;
        part.list = &(EdgeList){ strip, fill_strip(source, first, strip) };
        ok = write_edges(&part, err);
    }
    return ok;
}

static double weakest_key(const EdgeList *list)
{
    double weakest = INFINITY;
    for (size_t i = 0; i < list->count; i++)
        weakest = fmin(weakest, list->edges[i].key);
    return weakest;
}

Correction *edge_table_correction(const Listing *listing, Progress *progress, Error *err)
{
    return analysis_correction(listing->analysis, weakest_key(&listing->list), progress, err);
}

static bool write_list(EdgeWriter *writer, Error *err)
{
    if (!adjust(writer, weakest_key(writer->list), err))
        return false;
    progress_begin(writer->file->progress, "writing", writer->list->count);
    return write_edges(writer, err);
}

/* Adjusting takes much memory for a while. If the weakest key is known from the start, it is done
 * before there is a batch to hold. */
static bool write_batches(EdgeWriter *writer, Error *err)
{
    EdgeBatch *batch = writer->batch;
    bool ok = isinf(batch->weakest_key) || adjust(writer, batch->weakest_key, err);
    while (ok && !batch->is_last) {
        ok = edge_batch_next(batch, writer->file->progress, err) &&
             adjust(writer, batch->weakest_key, err);
        progress_begin(writer->file->progress, "writing", batch->count);
        ok = ok && write_edges(writer, err);
    }
    return ok;
}

typedef struct {
    EdgeVisitor visitor;
    const EdgeWriter *writer;
    bool *linked;
} Links;

static void note_ends(EdgeVisitor *visitor, const Edge *edge)
{
    const Links *links = (const Links *)visitor;
    if (!is_written(links->writer, edge))
        return;
#pragma omp atomic write
    links->linked[edge->from] = true;
#pragma omp atomic write
    links->linked[edge->to] = true;
}

/* Flags the features that are an end of an edge that will be written. */
static bool *find_linked(const EdgeWriter *writer, Error *err)
{
    const EdgeList *list = writer->list;
    g_autofree bool *linked = NEW(bool, cohort_features(writer->analysis->cohort));
    Links links = { { note_ends }, writer, linked };
    for (size_t i = 0; list && i < list->count; i++)
        note_ends(&links.visitor, &list->edges[i]);
    return list || analysis_visit(writer->analysis, &links.visitor, writer->file->progress, err)
               ? g_steal_pointer(&linked)
               : NULL;
}

static bool begin_graph(const EdgeWriter *writer, Error *err)
{
    const TableFile *file = writer->file;
    g_autofree bool *linked = writer->drops_isolated ? find_linked(writer, err) : NULL;
    return (linked || !writer->drops_isolated) &&
           graphml_begin(file->record.text, writer->analysis, &file->columns, linked,
                         file->progress, err);
}

static bool write_rows(EdgeWriter *writer, Error *err)
{
    const TableFile *file = writer->file;
    if (!writer->is_graph)
        table_file_add(file, NULL);
    else if (!begin_graph(writer, err))
        return false;
    if (!(writer->list ? write_list : (writer->batch ? write_batches : stream_edges))(writer, err))
        return false;
    if (writer->is_graph)
        graphml_end(file->record.text);
    return table_file_commit(file, err);
}

/* `writer` says where the edges come from, and which of them are written. */
static bool write_table(EdgeWriter writer, const Listing *listing, const char *path,
                        Progress *progress, Error *err)
{
    g_auto(TableFile) file = { .columns = edge_columns(listing->analysis, MEDIUM_FILE) };
    writer.file = &file;
    writer.analysis = listing->analysis;
    writer.is_graph = record_format(listing->view.format, path) == FORMAT_GRAPHML;
    writer.drops_isolated = listing->view.drops_isolated;
    const bool ok =
        view_table_open(&file, listing, path, progress, err) && write_rows(&writer, err);
    g_clear_pointer(&writer.correction, correction_unref);
    return ok;
}

bool edge_table_write_listing(const Listing *listing, const char *path, Progress *progress,
                              Error *err)
{
    return write_table((EdgeWriter){ .list = &listing->list }, listing, path, progress, err);
}

bool edge_table_write_all(Listing *listing, const char *path, Progress *progress, Error *err)
{
    const ViewSettings *view = &listing->view;
    const TableFormat format = record_format(view->format, path);
    if (format == FORMAT_MATRIX)
        return edge_matrix_write(listing, NULL, NULL, path, progress, err);
    g_autofree bool *touching = NULL;
    Selection selection;
    if (!listing_filter(listing->analysis, view->filter, &touching, err) ||
        !listing_selection(listing, touching, &selection, err))
        return false;
    EdgeWriter writer = { .touching = touching, .cut = selection.cut };
    const Decision *decision = &listing->analysis->verdict->decision;
    const bool is_graph = format == FORMAT_GRAPHML;
    if (view->show == SHOW_ALL && (is_graph || view->sort == SORT_P || view->sort == SORT_PAIR)) {
        writer.cut = is_graph && decision->decides ? &decision->cut : NULL;
        return write_table(writer, listing, path, progress, err);
    }
    if (view->show != SHOW_TOP && selection.most > MOST_EDGES_LISTED) {
        g_auto(EdgeBatch) batch =
            edge_batch_begin(listing->analysis, selection, view->sort, EDGE_BATCH_BYTES);
        writer.batch = &batch;
        return write_table(writer, listing, path, progress, err);
    }
    g_autoptr(Listing) whole =
        listing_new(listing->analysis, &(Settings){ .view = *view }, SIZE_MAX, progress, err);
    return whole && edge_table_write_listing(whole, path, progress, err);
}
