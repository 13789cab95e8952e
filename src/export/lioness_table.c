#include "export/lioness_table.h"

#include "analysis/listing.h"
#include "export/output.h"
#include "export/record.h"

enum { PIECES_AT_ONCE = 64 };

typedef struct {
    const Cohort *cohort;
    const Pseudo *pseudo;
    const bool *listed; /* the features that --filter matches; NULL for all */
    char separator;
    Output *output;
    Progress *progress;
    size_t sample, from, to;     /* those that are fixed */
    const EdgeList *largest;     /* of one sample's edges */
    const gsl_matrix *strengths; /* samples × features */
} Writer;

/* Writes any number of lines. */
typedef void Piece(const Writer *writer, size_t index, const Record *record);

/* Formats on all threads, and writes in order. */
static bool write_pieces(const Writer *writer, Piece *piece, size_t count, Error *err)
{
    bool ok = true;
    progress_begin(writer->progress, "writing", count);
    for (size_t done = 0; ok && done < count; done += PIECES_AT_ONCE) {
        const size_t batch = MIN(count - done, PIECES_AT_ONCE);
        GString *texts[PIECES_AT_ONCE];
        for (size_t i = 0; i < batch; i++)
            texts[i] = g_string_new(NULL);
#pragma omp parallel for schedule(dynamic)
        for (size_t i = 0; i < batch; i++)
            piece(writer, done + i, &(Record){ texts[i], writer->separator });
        for (size_t i = 0; i < batch; i++) {
            ok = ok && output_write(writer->output, texts[i], err);
            g_string_free(texts[i], TRUE);
        }
        progress_advance(writer->progress, batch);
        ok = ok && progress_check(writer->progress, err);
    }
    return ok;
}

static bool is_listed(const Writer *writer, size_t feature)
{
    return !writer->listed || writer->listed[feature];
}

static void value_header(const Writer *writer, size_t index G_GNUC_UNUSED, const Record *record)
{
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

static void sample_of_edge(const Writer *writer, size_t index, const Record *record)
{
    value_line(writer, writer->sample + index, writer->from, writer->to, record);
}

static void edges_of_feature(const Writer *writer, size_t from, const Record *record)
{
    for (size_t to = from + 1; to < cohort_features(writer->cohort); to++)
        if (is_listed(writer, from) || is_listed(writer, to))
            value_line(writer, writer->sample, from, to, record);
}

static void ranked_edge(const Writer *writer, size_t rank, const Record *record)
{
    const Edge *edge = &writer->largest->edges[rank];
    value_line(writer, writer->sample, edge->from, edge->to, record);
}

static bool write_values(const Writer *writer, Piece *piece, size_t count, Error *err)
{
    return write_pieces(writer, value_header, 1, err) && write_pieces(writer, piece, count, err);
}

static bool write_largest(Writer writer, size_t count, Error *err)
{
    g_autoptr(EdgeSource) source = lioness_network(writer.pseudo->lioness, writer.sample);
    const Selection selection = { .ranking = BY_KEY, .most = count, .touching = writer.listed };
    EdgeList largest = { 0 };
    writer.largest = &largest;
    const bool ok = strongest_find(source, &selection, NULL, &largest, writer.progress, err) &&
                    write_values(&writer, ranked_edge, largest.count, err);
    g_free(largest.edges);
    return ok;
}

static void strength_header(const Writer *writer, size_t index G_GNUC_UNUSED, const Record *record)
{
    record_text(record, "feature");
    for (size_t i = 0; i < writer->pseudo->lioness->samples; i++)
        record_text(record, cohort_sample_name(writer->cohort, writer->pseudo->members[i].sample));
    record_end(record);
}

static void strength_line(const Writer *writer, size_t feature, const Record *record)
{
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
        lioness_strengths(writer.pseudo->lioness, writer.progress, err);
    writer.strengths = strengths;
    return strengths && write_pieces(&writer, strength_header, 1, err) &&
           write_pieces(&writer, strength_line, strengths->size2, err);
}

static bool write_table(Writer writer, const Analysis *analysis, Error *err)
{
    const Settings *settings = &analysis->settings;
    const char *pair = settings->text[SET_PAIR];
    const char *id = settings->text[SET_SAMPLE];
    if (settings->show == SHOW_KEPT)
        return fail_usage(err, "pseudo-values have no test, so none is kept; --sample ID with "
                               "--show top:N lists the largest");
    if (settings->show == SHOW_TOP && (pair || !id))
        return fail_usage(err, "--show top:N ranks one sample's edges, so it needs --sample ID "
                               "and no --pair");
    if (id && !pseudo_find_sample(writer.pseudo, writer.cohort, id, &writer.sample, err))
        return false;
    if (pair)
        return analysis_find_pair(analysis, pair, &writer.from, &writer.to, err) &&
               write_values(&writer, sample_of_edge, id ? 1 : writer.pseudo->lioness->samples, err);
    if (!id)
        return write_strengths(writer, err);
    return settings->show == SHOW_TOP
               ? write_largest(writer, settings->show_count, err)
               : write_values(&writer, edges_of_feature, cohort_features(writer.cohort), err);
}

bool lioness_table_write(const Analysis *analysis, const Pseudo *pseudo, const char *path,
                         Progress *progress, Error *err)
{
    g_autofree bool *listed = NULL;
    if (!listing_filter(analysis, &listed, err))
        return false;
    g_autoptr(Output) output = output_open(path, analysis, err);
    const Writer writer = { .cohort = analysis->cohort,
                            .pseudo = pseudo,
                            .listed = listed,
                            .separator = record_separator(analysis->settings.format, path),
                            .output = output,
                            .progress = progress };
    return output && write_table(writer, analysis, err) && output_commit(output, err);
}
