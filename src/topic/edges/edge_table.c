#include "topic/edges/edge_table.h"

#include "base/numeric.h"
#include "table/lines.h"
#include "topic/edges/edge_matrix.h"
#include "topic/edges/graphml.h"

enum { FIELDS_OF_AN_EDGE = 12 }; /* about */

typedef struct {
    Lines lines;
    const Analysis *analysis;
    const Correction *correction;
    const bool *touching;
    const Cut *cut; /* that an edge must pass; may be NULL */
    bool is_graph;
    const Edge *edges; /* those being written */
} Writer;

static bool write_header(const Writer *writer, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    EdgeFields fields;
    edge_fields(writer->analysis, &(EdgeReport){ 0 }, &fields);
    if (writer->is_graph) {
        graphml_begin(text, writer->analysis, &fields);
    } else {
        const Record record = { text, writer->lines.separator };
        record_words(&record, "from to");
        for (size_t i = 0; i < fields.count; i++)
            record_text(&record, fields.names[i]);
        record_end(&record);
    }
    return output_write(writer->lines.output, text, err);
}

static bool write_footer(const Writer *writer, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (writer->is_graph)
        graphml_end(text);
    return output_write(writer->lines.output, text, err);
}

static bool is_written(const Writer *writer, const Edge *edge)
{
    return (!writer->touching || writer->touching[edge->from] || writer->touching[edge->to]) &&
           (!writer->cut || cut_keeps(writer->cut, edge)) &&
           !(writer->is_graph && isnan(edge->estimate));
}

static void format_edge(const Lines *lines, size_t item, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    const Edge *edge = &writer->edges[item];
    if (!is_written(writer, edge))
        return;
    const Analysis *analysis = writer->analysis;
    const EdgeReport report = analysis_report(analysis, writer->correction, edge);
    EdgeFields fields;
    edge_fields(analysis, &report, &fields);
    if (writer->is_graph) {
        graphml_edge(record->text, edge, &fields);
        return;
    }
    record_text(record, cohort_feature_name(analysis->cohort, edge->from));
    record_text(record, cohort_feature_name(analysis->cohort, edge->to));
    for (size_t i = 0; i < fields.count; i++)
        record_number(record, fields.values[i]);
    record_end(record);
}

static bool write_edges(Writer writer, const Edge *edges, size_t count, Error *err)
{
    writer.edges = edges;
    return lines_write(&writer.lines, format_edge, count, FIELDS_OF_AN_EDGE, err);
}

/* The edges of one row of tiles, in pair order. Returns their number. */
static size_t fill_strip(const EdgeSource *source, size_t first, Edge *edges)
{
    const size_t p = source->features;
    const size_t side = source_tile_side(source);
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
#pragma omp for schedule(dynamic)
        for (size_t column = first; column < p; column += side) {
            tile_fill(tile, source, first, column);
            for (size_t place = 0; place < block_size(&tile->block); place++) {
                const Edge edge = tile_edge(tile, place);
                if (edge.from < edge.to)
                    edges[pair_index(p, edge.from, edge.to) - pair_index(p, first, first + 1)] =
                        edge;
            }
        }
    }
    return pair_count(p - first) - pair_count(p - MIN(first + side, p));
}

static bool stream_edges(const Writer *writer, Error *err)
{
    const EdgeSource *source = analysis_source(writer->analysis);
    const size_t side = source_tile_side(source);
    g_autofree Edge *strip = NEW_LARGE(Edge, side * source->features, err);
    progress_begin(writer->lines.progress, "writing", pair_count(source->features));
    bool ok = strip != NULL;
    for (size_t first = 0; ok && first < source->features; first += side)
        ok = write_edges(*writer, strip, fill_strip(source, first, strip), err);
    return ok;
}

/* The least key that the list holds; or without one, that the cut keeps. */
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
    return verdict_correction(analysis->verdict, analysis->network, analysis->scan,
                              weakest_key(&listing->list, NULL), progress, err);
}

/* Writes `list`, or streams all edges if it is NULL. */
static bool write_table(const Analysis *analysis, const EdgeList *list, const char *path,
                        Progress *progress, Error *err)
{
    const TableFormat format = record_format(analysis->view.format, path);
    const Decision *decision = &analysis->verdict->decision;
    const bool is_graph = format == FORMAT_GRAPHML;
    const Cut *cut = is_graph && !list && decision->decides ? &decision->cut : NULL;
    g_autofree bool *touching = NULL;
    if (!listing_filter(analysis, analysis->view.filter, &touching, err))
        return false;
    g_autoptr(Output) output = output_open(path, &analysis->settings, err);
    g_autoptr(Correction) correction =
        output ? verdict_correction(analysis->verdict, analysis->network, analysis->scan,
                                    weakest_key(list, cut), progress, err)
               : NULL;
    if (!correction)
        return false;
    const Writer writer = { .lines = { output, record_separator(format, path), progress },
                            .analysis = analysis,
                            .correction = correction,
                            .touching = touching,
                            .cut = cut,
                            .is_graph = is_graph };
    progress_begin(progress, "writing", list ? list->count : 0);
    return write_header(&writer, err) &&
           (list ? write_edges(writer, list->edges, list->count, err)
                 : stream_edges(&writer, err)) &&
           write_footer(&writer, err) && output_commit(output, err);
}

bool edge_table_write_listing(const Listing *listing, const char *path, Progress *progress,
                              Error *err)
{
    return write_table(listing->analysis, &listing->list, path, progress, err);
}

bool edge_table_write(Analysis *analysis, const char *path, Progress *progress, Error *err)
{
    const ViewSettings *view = &analysis->view;
    const TableFormat format = record_format(view->format, path);
    if (format == FORMAT_MATRIX)
        return edge_matrix_write(analysis, path, progress, err);
    const bool is_ranked =
        format != FORMAT_GRAPHML && view->sort != SORT_P && view->sort != SORT_PAIR;
    if (view->show == SHOW_ALL && !is_ranked)
        return write_table(analysis, NULL, path, progress, err);
    g_autoptr(Listing) listing =
        listing_new(analysis, &(Settings){ .view = *view }, SIZE_MAX, progress, err);
    return listing && edge_table_write_listing(listing, path, progress, err);
}
