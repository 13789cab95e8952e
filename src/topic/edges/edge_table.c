#include "topic/edges/edge_table.h"

#include "base/numeric.h"
#include "topic/edges/edge_matrix.h"
#include "topic/edges/graphml.h"
#include "topic/view_table.h"

typedef struct {
    const TableFile *file;
    const Analysis *analysis;
    const Correction *correction;
    const bool *touching; /* the features that --filter matches; NULL for all */
    const Cut *cut;       /* that an edge must pass; may be NULL */
    bool is_graph;
    bool drops_isolated;
    const Edge *edges; /* those being written */
} EdgeWriter;

static bool is_written(const EdgeWriter *writer, const Edge *edge)
{
    return (!writer->touching || writer->touching[edge->from] || writer->touching[edge->to]) &&
           (!writer->cut || cut_keeps(writer->cut, edge)) &&
           !(writer->is_graph && isnan(edge->estimate));
}

static void format_edge(const void *context, size_t item, const Record *record)
{
    const EdgeWriter *writer = context;
    if (!is_written(writer, &writer->edges[item]))
        return;
    const EdgeRow row = edge_row(writer->analysis, writer->correction, &writer->edges[item]);
    if (writer->is_graph)
        graphml_edge(record->text, &writer->file->columns, &row);
    else
        columns_record(&writer->file->columns, &row, record);
}

static bool write_edges(EdgeWriter writer, const Edge *edges, size_t count, Error *err)
{
    writer.edges = edges;
    return table_file_write(writer.file, format_edge, &writer, count, writer.file->columns.count,
                            err);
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

static bool stream_edges(const EdgeWriter *writer, Error *err)
{
    const EdgeSource *source = analysis_source(writer->analysis);
    const size_t side = source_tile_side(source);
    g_autofree Edge *strip = NEW_LARGE(Edge, family_pairs_before(source->family, side), err);
    progress_begin(writer->file->progress, "writing", family_size(source->family));
    bool ok = strip != NULL;
    for (size_t first = 0; ok && first < source->family.from_end; first += side)
        ok = write_edges(*writer, strip, fill_strip(source, first, strip), err);
    return ok;
}

/* The key of the weakest edge that will be written, from which adjusted p-values must be exact. */
static double weakest_key(const EdgeList *list, const Cut *cut)
{
    if (!list)
        return cut && cut->ranking == BY_KEY ? cut->least : 0;
    double weakest = INFINITY;
    for (size_t i = 0; i < list->count; i++)
        weakest = fmin(weakest, list->edges[i].key);
    return weakest;
}

Correction *edge_table_correction(const Listing *listing, Progress *progress, Error *err)
{
    const Analysis *analysis = listing->analysis;
    return analysis_correction(analysis, weakest_key(&listing->list, NULL), progress, err);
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
static bool *find_linked(const EdgeWriter *writer, const EdgeList *list, Error *err)
{
    g_autofree bool *linked = NEW(bool, cohort_features(writer->analysis->cohort));
    Links links = { { note_ends }, writer, linked };
    for (size_t i = 0; list && i < list->count; i++)
        note_ends(&links.visitor, &list->edges[i]);
    return list || analysis_visit(writer->analysis, &links.visitor, writer->file->progress, err)
               ? g_steal_pointer(&linked)
               : NULL;
}

static bool begin_graph(const EdgeWriter *writer, const EdgeList *list, Error *err)
{
    const TableFile *file = writer->file;
    g_autofree bool *linked = writer->drops_isolated ? find_linked(writer, list, err) : NULL;
    return (linked || !writer->drops_isolated) &&
           graphml_begin(file->record.text, writer->analysis, &file->columns, linked,
                         file->progress, err);
}

/* Writes `list`, or streams all edges if it is NULL. */
static bool write_rows(const EdgeWriter *writer, const EdgeList *list, Error *err)
{
    const TableFile *file = writer->file;
    if (writer->is_graph && !begin_graph(writer, list, err))
        return false;
    progress_begin(file->progress, "writing", list ? list->count : 0);
    if (!writer->is_graph)
        table_file_add(file, NULL);
    if (!(list ? write_edges(*writer, list->edges, list->count, err) : stream_edges(writer, err)))
        return false;
    if (writer->is_graph)
        graphml_end(file->record.text);
    return table_file_commit(file, err);
}

static bool write_table(const Listing *listing, const EdgeList *list, const char *path,
                        Progress *progress, Error *err)
{
    const Analysis *analysis = listing->analysis;
    const Decision *decision = &analysis->verdict->decision;
    const bool is_graph = record_format(listing->view.format, path) == FORMAT_GRAPHML;
    const Cut *cut = is_graph && !list && decision->decides ? &decision->cut : NULL;
    g_autofree bool *touching = NULL;
    g_auto(TableFile) file = { .columns = edge_columns(analysis, MEDIUM_FILE) };
    if (!listing_filter(analysis, listing->view.filter, &touching, err) ||
        !view_table_open(&file, listing, path, progress, err))
        return false;
    g_autoptr(Correction) correction =
        analysis_correction(analysis, weakest_key(list, cut), progress, err);
    const EdgeWriter writer = { &file,
                                analysis,
                                correction,
                                touching,
                                cut,
                                .is_graph = is_graph,
                                .drops_isolated = listing->view.drops_isolated };
    return correction && write_rows(&writer, list, err);
}

bool edge_table_write_listing(const Listing *listing, const char *path, Progress *progress,
                              Error *err)
{
    return write_table(listing, &listing->list, path, progress, err);
}

bool edge_table_write_all(Listing *listing, const char *path, Progress *progress, Error *err)
{
    const ViewSettings *view = &listing->view;
    const TableFormat format = record_format(view->format, path);
    if (format == FORMAT_MATRIX)
        return edge_matrix_write(listing, NULL, NULL, path, progress, err);
    const bool is_ranked =
        format != FORMAT_GRAPHML && view->sort != SORT_P && view->sort != SORT_PAIR;
    if (view->show == SHOW_ALL && !is_ranked)
        return write_table(listing, NULL, path, progress, err);
    g_autoptr(Listing) whole =
        listing_new(listing->analysis, &(Settings){ .view = *view }, SIZE_MAX, progress, err);
    return whole && edge_table_write_listing(whole, path, progress, err);
}
