#include "export/edge_table.h"

#include "base/numeric.h"
#include "export/output.h"
#include "export/record.h"

enum { ROWS_IN_A_CHUNK = 1024, CHUNKS_AT_ONCE = 64 };

typedef struct {
    const Analysis *analysis;
    const Correction *correction;
    const bool *touching;
    char separator;
    Output *output;
    Progress *progress;
} Writer;

static bool has_weights(const Analysis *analysis)
{
    return analysis->verdict->threshold.rule->takes == TAKES_POWER;
}

static bool write_header(const Writer *writer, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, writer->separator };
    record_words(&record, "from to estimate se lower upper p p_adjusted kept");
    if (analysis_source(writer->analysis)->is_contrast)
        record_words(&record, "estimate_0 estimate_1 difference");
    record_words(&record, has_weights(writer->analysis) ? "statistic n weight" : "statistic n");
    if (writer->analysis->bootstrap)
        record_words(&record, "frequency");
    if (!isnan(writer->analysis->settings.margin))
        record_words(&record, "p_equivalent equivalent");
    record_end(&record);
    return output_write(writer->output, text, err);
}

static void format_edge(const Writer *writer, const Edge *edge, GString *text)
{
    const Analysis *analysis = writer->analysis;
    const EdgeReport report = analysis_report(analysis, writer->correction, edge);
    const Record record = { text, writer->separator };
    record_text(&record, cohort_feature_name(analysis->cohort, edge->from));
    record_text(&record, cohort_feature_name(analysis->cohort, edge->to));
    record_number(&record, edge->estimate);
    record_number(&record, report.uncertainty.se);
    record_number(&record, report.uncertainty.lower);
    record_number(&record, report.uncertainty.upper);
    record_number(&record, report.uncertainty.p);
    record_number(&record, report.p_adjusted);
    record_number(&record, report.kept);
    if (analysis_source(analysis)->is_contrast) {
        record_number(&record, edge->part[0]);
        record_number(&record, edge->part[1]);
        record_number(&record, edge->part[1] - edge->part[0]);
    }
    record_number(&record, report.uncertainty.statistic);
    record_number(&record, report.samples);
    if (has_weights(analysis))
        record_number(&record, report.weight);
    if (analysis->bootstrap)
        record_number(&record, report.frequency);
    if (!isnan(analysis->settings.margin)) {
        record_number(&record, report.p_equivalent);
        record_number(&record, isnan(report.p_equivalent)
                                   ? NAN
                                   : (double)(report.p_equivalent <= 1 - analysis->settings.level));
    }
    record_end(&record);
}

/* Formats on all threads, and writes in order. */
static bool write_edges(const Writer *writer, const Edge *edges, size_t count, Error *err)
{
    bool ok = true;
    for (size_t done = 0; ok && done < count; done += (size_t)ROWS_IN_A_CHUNK * CHUNKS_AT_ONCE) {
        GString *chunks[CHUNKS_AT_ONCE];
#pragma omp parallel for schedule(dynamic) if (count > ROWS_IN_A_CHUNK)
        for (size_t c = 0; c < CHUNKS_AT_ONCE; c++) {
            chunks[c] = g_string_new(NULL);
            const size_t first = done + c * ROWS_IN_A_CHUNK;
            for (size_t i = first; i < MIN(first + ROWS_IN_A_CHUNK, count); i++)
                if (!writer->touching || writer->touching[edges[i].from] ||
                    writer->touching[edges[i].to])
                    format_edge(writer, &edges[i], chunks[c]);
        }
        for (size_t c = 0; c < CHUNKS_AT_ONCE; c++) {
            ok = ok && output_write(writer->output, chunks[c], err);
            g_string_free(chunks[c], TRUE);
        }
        progress_advance(writer->progress,
                         MIN(count - done, (size_t)ROWS_IN_A_CHUNK * CHUNKS_AT_ONCE));
        ok = ok && progress_check(writer->progress, err);
    }
    return ok;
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
    progress_begin(writer->progress, "writing", pair_count(source->features));
    bool ok = strip != NULL;
    for (size_t first = 0; ok && first < source->features; first += side)
        ok = write_edges(writer, strip, fill_strip(source, first, strip), err);
    return ok;
}

/* Writes `list`, or streams all edges if it is NULL. */
static bool write_table(const Analysis *analysis, const EdgeList *list, double weakest,
                        const char *path, Progress *progress, Error *err)
{
    g_autofree bool *touching = NULL;
    if (!listing_filter(analysis, &touching, err))
        return false;
    g_autoptr(Output) output = output_open(path, analysis, err);
    g_autoptr(Correction) correction =
        output ? verdict_correction(analysis->verdict, analysis->network, weakest, progress, err)
               : NULL;
    if (!correction)
        return false;
    const Writer writer = { analysis, correction,
                            touching, record_separator(analysis->settings.format, path),
                            output,   progress };
    progress_begin(progress, "writing", list ? list->count : 0);
    return write_header(&writer, err) &&
           (list ? write_edges(&writer, list->edges, list->count, err)
                 : stream_edges(&writer, err)) &&
           output_commit(output, err);
}

bool edge_table_write_listing(const Listing *listing, const char *path, Progress *progress,
                              Error *err)
{
    double weakest = INFINITY;
    for (size_t i = 0; i < listing->list.count; i++)
        weakest = fmin(weakest, listing->list.edges[i].key);
    return write_table(listing->analysis, &listing->list, weakest, path, progress, err);
}

bool edge_table_write(Analysis *analysis, const char *path, Progress *progress, Error *err)
{
    const Settings *settings = &analysis->settings;
    if (settings->show == SHOW_ALL && (settings->sort == SORT_P || settings->sort == SORT_PAIR))
        return write_table(analysis, NULL, 0, path, progress, err);
    g_autoptr(Listing) listing = listing_new(analysis, SIZE_MAX, progress, err);
    return listing && edge_table_write_listing(listing, path, progress, err);
}
