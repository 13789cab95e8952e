#include "topic/lioness/lioness_table.h"

#include "topic/view_table.h"

typedef struct {
    const char *from, *to, *sample, *group;
    double value, whole, without;
} ValueRow;

typedef struct {
    TableFile *file;
    const Cohort *cohort;
    const PseudoValues *pseudo;
    const bool *listed;          /* the features that --filter matches; NULL for all */
    size_t sample, from, to;     /* as --sample and --pair name them */
    const EdgeList *largest;     /* of one sample's edges */
    const gsl_matrix *strengths; /* samples × features */
} Writer;

static bool is_listed(const Writer *writer, size_t feature)
{
    return !writer->listed || writer->listed[feature];
}

static void value_line(const Writer *writer, size_t sample, size_t from, size_t to,
                       const Record *record)
{
    const Lioness *lioness = writer->pseudo->lioness;
    const PooledSample *member = &writer->pseudo->members[sample];
    const double whole = lioness_whole(lioness, from, to);
    const ValueRow row = { cohort_feature_name(writer->cohort, from),
                           cohort_feature_name(writer->cohort, to),
                           cohort_sample_name(writer->cohort, member->sample),
                           writer->cohort->groups[member->group].label,
                           lioness_value(lioness, sample, from, to, whole),
                           whole,
                           lioness_without(lioness, sample, from, to, whole) };
    columns_record(&writer->file->columns, &row, record);
}

static void sample_of_edge(const void *context, size_t index, const Record *record)
{
    const Writer *writer = context;
    value_line(writer, writer->sample + index, writer->from, writer->to, record);
}

static void edges_of_feature(const void *context, size_t from, const Record *record)
{
    const Writer *writer = context;
    const Family family = family_of(writer->cohort);
    for (size_t to = family_first_to(family, from); to < family.features; to++)
        if (is_listed(writer, from) || is_listed(writer, to))
            value_line(writer, writer->sample, from, to, record);
}

static void ranked_edge(const void *context, size_t rank, const Record *record)
{
    const Writer *writer = context;
    const Edge *edge = &writer->largest->edges[rank];
    value_line(writer, writer->sample, edge->from, edge->to, record);
}

/* Each of the `count` items has up to `values` lines. */
static bool write_values(const Writer *writer, ItemFormat *format, size_t count, size_t values,
                         Error *err)
{
    const Column columns[] = {
        { "from", .value = MEMBER(ValueRow, from) },
        { "to", .value = MEMBER(ValueRow, to) },
        { "sample", .value = MEMBER(ValueRow, sample) },
        { "group", MEMBER(ValueRow, group),
          .is_absent = !design_compares(design_of(writer->cohort)) },
        { "pseudo_value", .value = MEMBER(ValueRow, value) },
        { "estimate", .value = MEMBER(ValueRow, whole) },
        { "without", .value = MEMBER(ValueRow, without) },
    };
    table_file_begin(writer->file, columns, G_N_ELEMENTS(columns));
    progress_begin(writer->file->progress, "writing", count);
    return table_file_write(writer->file, format, writer, count, values * G_N_ELEMENTS(columns),
                            err);
}

static bool write_largest(Writer writer, size_t count, Error *err)
{
    g_autoptr(EdgeSource) source = lioness_network(writer.pseudo->lioness, writer.sample);
    const Selection selection = { .ranking = BY_KEY, .most = count, .touching = writer.listed };
    EdgeList largest = { 0 };
    writer.largest = &largest;
    const bool ok =
        strongest_find(source, &selection, NULL, &largest, writer.file->progress, err) &&
        write_values(&writer, ranked_edge, largest.count, 1, err);
    g_free(largest.edges);
    return ok;
}

static void strength_header(const Writer *writer, const Record *record)
{
    record_text(record, "feature");
    for (size_t i = 0; i < writer->pseudo->lioness->samples; i++)
        record_text(record, cohort_sample_name(writer->cohort, writer->pseudo->members[i].sample));
    record_end(record);
}

static void strength_line(const void *context, size_t feature, const Record *record)
{
    const Writer *writer = context;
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
        lioness_strengths(writer.pseudo->lioness, writer.file->progress, err);
    writer.strengths = strengths;
    if (!strengths)
        return false;
    strength_header(&writer, &writer.file->record);
    progress_begin(writer.file->progress, "writing", strengths->size2);
    return table_file_write(writer.file, strength_line, &writer, strengths->size2, strengths->size1,
                            err);
}

static bool write_table(Writer writer, const Listing *listing, Error *err)
{
    const ViewSettings *view = &listing->view;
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
        return analysis_find_pair(listing->analysis, pair, &writer.from, &writer.to, err) &&
               write_values(&writer, sample_of_edge, id ? 1 : writer.pseudo->lioness->samples, 1,
                            err);
    if (!id)
        return write_strengths(writer, err);
    const size_t p = cohort_features(writer.cohort);
    return view->show == SHOW_TOP ? write_largest(writer, view->show_count, err)
                                  : write_values(&writer, edges_of_feature, p, p, err);
}

bool lioness_table_write(const Listing *listing, const PseudoValues *pseudo, const char *path,
                         Progress *progress, Error *err)
{
    g_autofree bool *listed = NULL;
    g_auto(TableFile) file = { 0 };
    if (!listing_filter(listing->analysis, listing->view.filter, &listed, err) ||
        !view_table_open(&file, listing, path, progress, err))
        return false;
    const Writer writer = { &file, listing->analysis->cohort, pseudo, .listed = listed };
    return write_table(writer, listing, err) && table_file_commit(&file, err);
}
