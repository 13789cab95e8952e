#include "topic/lioness/lioness_table.h"

#include "analysis/listing.h"
#include "table/lines.h"

enum { FIELDS_OF_A_VALUE = 7 };

typedef struct {
    Lines lines;
    const Cohort *cohort;
    const Pseudo *pseudo;
    const bool *listed;          /* the features that --filter matches; NULL for all */
    size_t sample, from, to;     /* those that are fixed */
    const EdgeList *largest;     /* of one sample's edges */
    const gsl_matrix *strengths; /* samples × features */
} Writer;

static bool write_lines(const Writer *writer, LinesFormat *header, LinesFormat *format,
                        size_t count, size_t fields, Error *err)
{
    progress_begin(writer->lines.progress, "writing", 1 + count);
    return lines_write(&writer->lines, header, 1, fields, err) &&
           lines_write(&writer->lines, format, count, fields, err);
}

static bool is_listed(const Writer *writer, size_t feature)
{
    return !writer->listed || writer->listed[feature];
}

static void value_header(const Lines *lines, size_t index G_GNUC_UNUSED, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    record_words(record, "from to sample");
    if (writer->cohort->group_count > 1)
        record_text(record, "group");
    record_words(record, "pseudo_value estimate without");
    record_end(record);
}

static void value_line(const Writer *writer, size_t sample, size_t from, size_t to,
                       const Record *record)
{
    const Lioness *lioness = writer->pseudo->lioness;
    const Member *member = &writer->pseudo->members[sample];
    const double whole = lioness_whole(lioness, from, to);
    record_text(record, cohort_feature_name(writer->cohort, from));
    record_text(record, cohort_feature_name(writer->cohort, to));
    record_text(record, cohort_sample_name(writer->cohort, member->sample));
    if (writer->cohort->group_count > 1)
        record_text(record, writer->cohort->groups[member->group].label);
    record_number(record, lioness_value(lioness, sample, from, to, whole));
    record_number(record, whole);
    record_number(record, lioness_without(lioness, sample, from, to, whole));
    record_end(record);
}

static void sample_of_edge(const Lines *lines, size_t index, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    value_line(writer, writer->sample + index, writer->from, writer->to, record);
}

static void edges_of_feature(const Lines *lines, size_t from, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    for (size_t to = from + 1; to < cohort_features(writer->cohort); to++)
        if (is_listed(writer, from) || is_listed(writer, to))
            value_line(writer, writer->sample, from, to, record);
}

static void ranked_edge(const Lines *lines, size_t rank, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    const Edge *edge = &writer->largest->edges[rank];
    value_line(writer, writer->sample, edge->from, edge->to, record);
}

/* Each of the `count` items has up to `values` lines. */
static bool write_values(const Writer *writer, LinesFormat *format, size_t count, size_t values,
                         Error *err)
{
    return write_lines(writer, value_header, format, count, values * FIELDS_OF_A_VALUE, err);
}

static bool write_largest(Writer writer, size_t count, Error *err)
{
    g_autoptr(EdgeSource) source = lioness_network(writer.pseudo->lioness, writer.sample);
    const Selection selection = { .ranking = BY_KEY, .most = count, .touching = writer.listed };
    EdgeList largest = { 0 };
    writer.largest = &largest;
    const bool ok =
        strongest_find(source, &selection, NULL, &largest, writer.lines.progress, err) &&
        write_values(&writer, ranked_edge, largest.count, 1, err);
    g_free(largest.edges);
    return ok;
}

static void strength_header(const Lines *lines, size_t index G_GNUC_UNUSED, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    record_text(record, "feature");
    for (size_t i = 0; i < writer->pseudo->lioness->samples; i++)
        record_text(record, cohort_sample_name(writer->cohort, writer->pseudo->members[i].sample));
    record_end(record);
}

static void strength_line(const Lines *lines, size_t feature, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    if (!is_listed(writer, feature))
        return;
    record_text(record, cohort_feature_name(writer->cohort, feature));
    for (size_t i = 0; i < writer->strengths->size1; i++)
        record_number(record, matrix_row(writer->strengths, i)[feature]);
    record_end(record);
}

static bool write_strengths(Writer writer, Error *err)
{
    g_autoptr(gsl_matrix) strengths =
        lioness_strengths(writer.pseudo->lioness, writer.lines.progress, err);
    writer.strengths = strengths;
    return strengths && write_lines(&writer, strength_header, strength_line, strengths->size2,
                                    strengths->size1, err);
}

static bool write_table(Writer writer, const Analysis *analysis, Error *err)
{
    const ViewSettings *view = &analysis->view;
    const char *pair = view->pair;
    const char *id = view->sample;
    if (view->show == SHOW_KEPT)
        return fail_usage(err, "pseudo-values have no test, so none is kept; --sample ID with "
                               "--show top:N lists the largest");
    if (view->show == SHOW_TOP && (pair || !id))
        return fail_usage(err, "--show top:N ranks one sample's edges, so it needs --sample ID "
                               "and no --pair");
    if (id && !pseudo_find_sample(writer.pseudo, writer.cohort, id, &writer.sample, err))
        return false;
    if (pair)
        return analysis_find_pair(analysis, pair, &writer.from, &writer.to, err) &&
               write_values(&writer, sample_of_edge, id ? 1 : writer.pseudo->lioness->samples, 1,
                            err);
    if (!id)
        return write_strengths(writer, err);
    const size_t p = cohort_features(writer.cohort);
    return view->show == SHOW_TOP ? write_largest(writer, view->show_count, err)
                                  : write_values(&writer, edges_of_feature, p, p, err);
}

bool lioness_table_write(const Analysis *analysis, const Pseudo *pseudo, const char *path,
                         Progress *progress, Error *err)
{
    g_autofree bool *listed = NULL;
    if (!listing_filter(analysis, analysis->view.filter, &listed, err))
        return false;
    g_autoptr(Output) output = output_open(path, &analysis->settings, err);
    const char separator = record_separator(analysis->view.format, path);
    const Writer writer = { .lines = { output, separator, progress },
                            .cohort = analysis->cohort,
                            .pseudo = pseudo,
                            .listed = listed };
    return output && write_table(writer, analysis, err) && output_commit(output, err);
}
